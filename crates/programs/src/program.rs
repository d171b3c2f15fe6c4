//! An outside program as a [`Solver`].

use std::{
    env,
    io::{self, Read},
    path::{self, Path},
    sync::{Arc, Weak},
};

use itertools::Itertools;
use parking_lot::Mutex;
use tilelab_core::{
    Answer, Board, Error, Info, Limit, Limits, Prepared, Promise, Puzzle, Search, Solver, Stop,
};
use tilelab_files::{printable, shell_command};

use crate::{
    build::build,
    launch::Launch,
    reply::estimate,
    session::{Question, Session, answer_easiest_board},
    sources::preference,
    style::Style,
    template::split,
};

const CANDIDATES_TRIED: usize = 4;

pub struct Program {
    info: Info,
    launch: Arc<Launch>,
    /// The process lives only while the program is prepared for some goal.
    session: Mutex<Weak<Mutex<Session>>>,
}

impl Program {
    /// A command, which is split into words as a shell would, and run without one. If it holds
    /// `{file}` or `{board}`, it is started for each board.
    pub fn of_command(command: &str, style: &Style) -> Result<Program, Error> {
        let (mut words, mut launch) = (split(command)?, Launch::new(style)?);
        if style.needs_source {
            return Err(Error::Input("this style needs a program's source, not a command".into()));
        } else if words.is_empty() {
            return Err(Error::Input("the command is empty".into()));
        }
        // An answer file must not replace one of the user's, so such a command runs elsewhere.
        let runs_elsewhere = style.answer_file.is_some();
        for word in words.iter_mut().filter(|word| runs_elsewhere && Path::new(word).exists()) {
            *word = path::absolute(&word).map_err(Error::file(&word))?.to_string_lossy().into();
        }
        (launch.workspace.is_entered, launch.by_hand) = (runs_elsewhere, words.clone());
        Ok(Program::new("--exec", command, launch.with(Ok(words))?))
    }

    /// Builds a source file or folder, which is left as it is. One that does not build fails every board.
    pub fn build(source: &Path, style: &Style, limits: &Limits) -> Result<Program, Error> {
        source.symlink_metadata().map_err(Error::file(source))?;
        Ok(Program::new("--program", &source.to_string_lossy(), likeliest(source, style, limits)?))
    }

    fn new(option: &str, name: &str, launch: Arc<Launch>) -> Program {
        let style = &launch.style;
        let promise = if style.takes_any_path() { Promise::SomePath } else { Promise::AnyAnswer };
        let mut info = Info::new(printable(name), promise, "an outside program").unrepeatable();
        info.is_outside = true;
        info.requirement = style.requirement().unwrap_or_default();
        info.selection = [vec![option.into(), printable(name)], style.selection()].concat();
        Program { info, launch, session: Mutex::default() }
    }

    /// The same under another name, if one is given, by which results and baselines know it.
    pub fn named(mut self, name: &Option<String>) -> Program {
        self.info.name = name.as_deref().map_or(self.info.name, printable);
        self
    }

    /// The same, named after the `source` that it is a copy of.
    pub fn copied_from(self, source: &Path) -> Program {
        Program::new("--program", &source.to_string_lossy(), self.launch)
    }

    /// Why its results so far may not be the program's doing alone, such as a result near a limit.
    pub fn caveats(&self) -> Vec<String> {
        self.launch.caveats.lock().iter().cloned().collect()
    }

    /// Why it may not be to blame if it has failed a board. It is an error if the disk is full indeed.
    pub fn excuses(&self) -> Result<Vec<String>, Error> {
        let Launch { sources, workspace, .. } = &*self.launch;
        let (mut excuses, symptoms) = (sources.suspicions.clone(), workspace.symptoms.lock());
        if symptoms.was_denied && workspace.is_confined() {
            excuses.push("the confinement denied it something outside its own folders".into());
        }
        if symptoms.had_no_space {
            let probe = || io::copy(&mut io::repeat(1).take(16 << 20), &mut tempfile::tempfile()?);
            probe().map_err(Error::file(env::temp_dir()))?;
            excuses.push("it says that the disk was full".into());
        }
        Ok(excuses)
    }

    /// What it is given for a board at this `distance`, and an `example` of an answer, each with its label.
    pub fn invocation(&self, puzzle: &Puzzle, distance: Option<usize>) -> Vec<(&str, String)> {
        self.launch.invocation(puzzle, distance)
    }

    /// A `command` that runs this program, as its author would give it. The author of isolated work
    /// is somebody else, in the folder of that work on another machine.
    pub fn for_author(&self, command: &str) -> String {
        let Launch { sources, style, .. } = &*self.launch;
        let source = match &sources.files[..] {
            _ if style.isolation.is_none() => return command.into(),
            [only] => only.to_string_lossy().into(),
            _ => ".".into(),
        };
        let theirs = [vec!["--program".into(), source], style.portable_selection()].concat();
        command.replace(&shell_command(&self.info.selection), &shell_command(theirs))
    }

    /// The program as a heuristic: it answers each board with an estimate of its distance.
    pub fn estimator(
        &self,
        goal: &Board,
        limits: &Limits,
    ) -> impl FnMut(&Board) -> Result<f64, Stop> {
        let mut session = Session::new(&self.launch);
        move |start| session.ask(Question { start, goal, limits }, estimate)
    }
}

impl Solver for Program {
    fn info(&self) -> Info {
        self.info.clone()
    }

    fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
        let mut shared = self.session.lock();
        let session = shared.upgrade().unwrap_or(Arc::new(Session::new(&self.launch).into()));
        *shared = Arc::downgrade(&session);
        Ok(Prepared::new(goal, move |start, goal, search| {
            let mut session = session.lock();
            let answer = session.answer(Question { start, goal, limits: search.limits() });
            search.report(session.reported);
            answer
        }))
    }
}

/// Of several files that could be the one to run, builds the likeliest that answers an easy board.
fn likeliest(source: &Path, style: &Style, limits: &Limits) -> Result<Arc<Launch>, Error> {
    let first = build(source, style, 0, &limits.cancel)?;
    let (candidates, mut working) = (&first.sources.candidates, vec![Arc::clone(&first)]);
    if candidates.len() < 2 {
        return Ok(first);
    }
    for index in 1..candidates.len().min(CANDIDATES_TRIED) {
        working.push(build(source, style, index, &limits.cancel)?);
    }
    // A skeleton that was handed out crashes, or says that there is no path or that it is empty.
    let is_real = |answer: Answer| answer != Answer::Unsolvable && answer.length() != Some(0);
    // Files that will be refused for their names are not run: one may be a README.
    let is_preferred = preference(&candidates[0], style).is_some();
    working.retain(|launch| match is_preferred || style.isolation.is_some() {
        true => answer_easiest_board(launch, limits).is_ok_and(is_real),
        false => launch.command.is_ok(),
    });
    if limits.cancel.is_cancelled() {
        return Err(Limit::Cancelled.into());
    }
    let launch = working.first().unwrap_or(&first);
    if working.len() != 1 || !is_preferred {
        let main = launch.sources.main.clone().unwrap_or_default();
        let (main, all) = (main.display(), candidates.iter().map(|it| it.display()).join(", "));
        // An author can choose, or must first see the compiler's errors. A class is marked regardless.
        if style.isolation.is_none() && launch.command.is_ok() {
            let names = style.prefer.iter().unique_by(|name| name.to_lowercase()).join(" or ");
            return Err(Error::Input(format!(
                "the file to run could be any of {all}: give that file instead of the folder, or let it alone be named {names}"
            )));
        }
        launch.warn(format!("the file to run had to be guessed: {main}, out of {all}"), limits);
    }
    Ok(Arc::clone(launch))
}
