//! Building a source file or folder once, in a scratch folder.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use tilelab_check::{Error, printable};
use tilelab_core::Cancel;

use crate::{
    mishap::Mishap,
    process::{Patience, Process, Surroundings},
    style::{Language, Style, regex},
    submission::{self, Sources},
    template::{self, Values},
};

const BUILD_TIME: Duration = Duration::from_secs(120);
const ERROR_LINES_SHOWN: usize = 30;
/// Hidden, so that no file of a submission can have this name.
const DRIVER_FOLDER: &str = ".drivers";

/// The command that runs the program, or the errors of one that does not build.
///
/// # Errors
/// If the fault is not the program's: a compiler or a library is missing, or the style is wrong.
pub(crate) fn build(
    source: &Path,
    scratch: &Path,
    style: &Style,
    surroundings: &Surroundings,
) -> Result<Result<Vec<String>, String>, Error> {
    let keys = &style.keys;
    let prefer: Vec<String> =
        keys.prefer.iter().cloned().chain(["main".into(), "solver".into()]).collect();
    let files = match submission::copy(source, scratch) {
        Ok(files) => files,
        Err(fault) => return Ok(Err(fault)),
    };
    let unknown = Language::default();
    let (language, sources) = match submission::language_of(&files, style) {
        Ok(language) => (language, submission::arrange(&files, scratch, language, &prefer)?),
        // A style with a command of its own can run any language.
        Err(_) if keys.run.is_some() && !files.is_empty() => {
            (&unknown, Ok(Sources { main: Some(files[0].clone()), others: files[1..].into() }))
        }
        Err(fault) => return Ok(Err(fault)),
    };
    let sources = match sources {
        Ok(sources) => sources,
        Err(fault) => return Ok(Err(fault)),
    };
    let drivers = write_drivers(language, scratch, style)?;
    let mut values = keys.variables.clone();
    let text = |path: &Path| Path::new(".").join(path).to_string_lossy().into_owned();
    values.extend(
        [
            (
                "main",
                sources
                    .main
                    .as_deref()
                    .or(sources.others.first().map(|it| &**it))
                    .map(text)
                    .unwrap_or_default(),
            ),
            (
                "executable",
                scratch
                    .join(format!(".program{}", std::env::consts::EXE_SUFFIX))
                    .to_string_lossy()
                    .into(),
            ),
            (
                "driver_name",
                drivers
                    .last()
                    .and_then(|it| it.file_stem())
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
            ),
            ("prefer", prefer.join(",")),
            ("separator", if cfg!(windows) { ";" } else { ":" }.into()),
            // The rest of the limit is for a virtual machine's own needs.
            ("heap_mib", (surroundings.most_memory / 4 * 3 / (1 << 20)).to_string()),
        ]
        .map(|(name, value): (&str, String)| (name.into(), value)),
    );
    let command = |template: &str| -> Result<Vec<String>, Error> {
        let values = with_tools(template, language, values.clone(), source)?;
        let expand = |word: &String| match word.as_str() {
            "{sources}" => sources.others.iter().map(|file| text(file)).collect(),
            "{drivers}" => drivers.iter().map(|file| text(file)).collect(),
            _ => vec![template::fill(word, |name| values.get(name).cloned())],
        };
        Ok(template::split(template)?.iter().flat_map(expand).collect())
    };
    // A style's own command for running is not meant to follow the language's for building.
    let build =
        keys.build.as_deref().unwrap_or(if keys.run.is_some() { "" } else { &language.build });
    let (build, run) = (command(build)?, command(keys.run.as_ref().unwrap_or(&language.run))?);
    if let Some(errors) = compile(&build, surroundings)? {
        for need in &keys.needs {
            if regex(&need.error)?.is_match(&errors) {
                return Err(Error::Input(format!(
                    "{} cannot be built here: {}",
                    source.display(),
                    need.advice
                )));
            }
        }
        return Ok(Err(errors));
    }
    // On Windows, a relative path to a program is not taken from the folder that it runs in.
    let found =
        which::which_in(run.first().map_or("", String::as_str), std::env::var_os("PATH"), scratch);
    let program = found.map_err(|_| {
        missing(run.first().map_or("the style's run command", String::as_str), source)
    })?;
    Ok(Ok([&[program.to_string_lossy().into()], &run[1..]].concat()))
}

fn write_drivers(
    language: &Language,
    scratch: &Path,
    style: &Style,
) -> Result<Vec<PathBuf>, Error> {
    fs::create_dir(scratch.join(DRIVER_FOLDER)).map_err(Error::file(scratch))?;
    let write = |name: &String| {
        let file = Path::new(DRIVER_FOLDER).join(Path::new(name).file_name().unwrap_or_default());
        fs::write(scratch.join(&file), style.driver(name)?).map_err(Error::file(scratch))?;
        Ok(file)
    };
    language.drivers.iter().map(write).collect()
}

/// Adds the first that is installed of each tool that `command` uses.
fn with_tools(
    command: &str,
    language: &Language,
    mut values: Values,
    source: &Path,
) -> Result<Values, Error> {
    for (tool, usual) in
        template::placeholders(command).filter_map(|name| language.tools.get_key_value(name))
    {
        let names = values.get(tool).map_or(&usual[..], std::slice::from_ref);
        let found = names
            .iter()
            .find_map(|name| which::which(name).ok())
            .ok_or_else(|| missing(&names.join(" or "), source))?;
        values.insert(tool.clone(), found.to_string_lossy().into());
    }
    Ok(values)
}

fn missing(tool: &str, source: &Path) -> Error {
    Error::Input(format!(
        "{} needs {tool}, which was not found: install it, or add it to PATH",
        source.display()
    ))
}

/// The compiler's complaints, if it fails.
fn compile(command: &[String], surroundings: &Surroundings) -> Result<Option<String>, Error> {
    if command.is_empty() {
        return Ok(None);
    }
    // A compiler may need more memory than the program is allowed.
    let surroundings = Surroundings::new(surroundings.folder.clone());
    let mut compiler = Process::start(command, "", true, &surroundings)
        .map_err(|mishap| Error::Input(format!("the compiler {}", mishap.message())))?;
    compiler.close_input();
    let patience = Patience {
        time: BUILD_TIME,
        start_up: None,
        most_output: 16 << 20,
        cancel: &Cancel::default(),
    };
    let ending = match compiler.collect(&patience, |_| false) {
        Err(Mishap::Exit(Some(status))) if status.success() => return Ok(None),
        Err(Mishap::Exit(Some(_))) if !compiler.unread.is_empty() => None,
        other => other.err().map(|mishap| format!("the compiler {}", mishap.message())),
    };
    let output = String::from_utf8_lossy(&compiler.unread);
    let lines = output
        .lines()
        .take(ERROR_LINES_SHOWN)
        .map(|line| printable(&line[..line.floor_char_boundary(300)]));
    Ok(Some(lines.chain(ending).collect::<Vec<_>>().join("\n")))
}
