//! A program in any language as one more solver. This is no sandbox: it runs with the user's rights.

mod process;
mod reply;
mod session;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use tilelab_core::{Board, Info, Limits, Prepared, Promise, Search, Solver, Stop};
use tilelab_notation::MoveStyle;

pub use process::stop_all_programs;
use session::Session;

use tilelab_check::{Error, printable};

/// An outside program.
///
/// It is started once, reads a line per board (`ROWS COLS`, the start's tiles, the goal's tiles) and
/// answers with a line. If the command holds `{file}` or `{board}` it is started once per board.
pub struct Program {
    name: String,
    words: Arc<[String]>,
    style: MoveStyle,
    /// The process lives only while the program is prepared for some goal.
    session: Mutex<Weak<Mutex<Session>>>,
}

impl Program {
    /// `command` is split into words as a shell would, and run without one.
    pub fn new(command: &str, style: MoveStyle) -> Result<Program, Error> {
        let words = shell_words::split(command).map_err(|cause| {
            Error::Input(format!("cannot split the command {command:?}: {cause}"))
        })?;
        if words.is_empty() {
            return Err(Error::Input("the command is empty".into()));
        }
        Ok(Program {
            name: printable(command),
            words: words.into(),
            style,
            session: Mutex::default(),
        })
    }

    /// The program as a heuristic: it answers each board with an estimate of its distance.
    pub fn estimator(
        &self,
        goal: &Board,
        limits: &Limits,
    ) -> impl FnMut(&Board) -> Result<f64, Stop> + use<> {
        let (mut session, goal, limits) = (Session::new(&self.words), goal.clone(), limits.clone());
        move |board| session.ask(board, &goal, &limits, reply::estimate)
    }
}

impl Solver for Program {
    fn info(&self) -> Info {
        let mut info = Info::new(&self.name, Promise::AnyAnswer, "an outside program");
        info.is_outside = true;
        info.unrepeatable()
    }

    fn prepare(&self, goal: &Board, _: &mut Search) -> Result<Prepared, Stop> {
        let mut shared = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        let session =
            shared.upgrade().unwrap_or_else(|| Arc::new(Mutex::new(Session::new(&self.words))));
        *shared = Arc::downgrade(&session);
        let style = self.style;
        Ok(Prepared::new(goal, move |start, goal, search| {
            let mut session = session.lock().unwrap_or_else(PoisonError::into_inner);
            session.ask(start, goal, search.limits(), |line| reply::answer(line, start, style))
        }))
    }
}
