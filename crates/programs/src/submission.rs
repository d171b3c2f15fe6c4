//! A copy of somebody's source in a scratch folder, made ready for its compiler.
//!
//! An `Err` of text here is the fault of the submission, and is reported as its build error.

use std::{
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;
use tilelab_check::Error;
use walkdir::WalkDir;

use crate::style::{Language, Style, regex};

const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 20_000;

/// The source files of one language, with paths that are relative to the scratch folder.
pub(crate) struct Sources {
    /// The one to run, in a language that has such a thing.
    pub(crate) main: Option<PathBuf>,
    /// The others that go with it.
    pub(crate) others: Vec<PathBuf>,
}

/// Hidden files, and what archivers and interpreters leave behind.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Copies a file or a folder's files into `scratch`, and lists them. Links inside a folder are
/// left out, since they could lead to somebody else's work.
pub(crate) fn copy(source: &Path, scratch: &Path) -> Result<Vec<PathBuf>, String> {
    let top = if source.is_dir() { source } else { source.parent().unwrap_or(source) };
    let (mut files, mut bytes) = (Vec::new(), 0);
    let walk = WalkDir::new(source).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
    }) {
        let entry = entry.map_err(|error| format!("it cannot be read: {error}"))?;
        if !entry.path().is_file() || (entry.depth() > 0 && entry.path_is_symlink()) {
            continue;
        }
        bytes += entry.path().metadata().map_or(0, |file| file.len());
        if bytes > MOST_BYTES || files.len() >= MOST_FILES {
            return Err(format!("it has more than {} MiB or {MOST_FILES} files", MOST_BYTES >> 20));
        }
        let name = entry.path().strip_prefix(top).unwrap_or(entry.path()).to_owned();
        let copy = scratch.join(&name);
        let copied = fs::create_dir_all(copy.parent().unwrap_or(scratch))
            .and_then(|()| fs::copy(entry.path(), &copy));
        copied.map_err(|error| format!("{} cannot be copied: {error}", name.display()))?;
        files.push(name);
    }
    Ok(files)
}

fn is_source(file: &Path, language: &Language) -> bool {
    let is_library = file.components().any(|part| part.as_os_str() == "node_modules");
    !is_library
        && file
            .extension()
            .is_some_and(|ending| language.endings.iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// The language that most of the files are in, among those that the style takes.
pub(crate) fn language_of<'a>(files: &[PathBuf], style: &'a Style) -> Result<&'a Language, String> {
    let keys = &style.keys;
    let taken = || {
        keys.languages
            .iter()
            .filter(|(name, _)| keys.only.is_empty() || keys.only.contains(name))
            .map(|(_, language)| language)
    };
    let sources =
        |language: &&Language| files.iter().filter(|file| is_source(file, language)).count();
    taken().max_by_key(sources).filter(|language| sources(language) > 0).ok_or_else(|| {
        let endings: Vec<&str> =
            taken().flat_map(|language| &language.endings).map(String::as_str).collect();
        format!("there is no source file, whose name would end in .{}", endings.join(", ."))
    })
}

/// Names the copies as the compiler needs them, adds the style's prelude, and finds the one to run.
pub(crate) fn arrange(
    files: &[PathBuf],
    scratch: &Path,
    language: &Language,
    prefer: &[String],
) -> Result<Result<Sources, String>, Error> {
    let compiled = |pattern: &Option<String>| pattern.as_deref().map(regex).transpose();
    let (skip, rename, after) = (
        compiled(&language.skip)?,
        compiled(&language.rename)?,
        compiled(&language.prelude_after)?,
    );
    let mut sources: Vec<(PathBuf, String)> = Vec::new();
    for file in files.iter().filter(|file| is_source(file, language)) {
        let (mut file, copy) = (file.clone(), scratch.join(file));
        let mut text =
            tilelab_notation::decode(&fs::read(&copy).map_err(Error::file(&copy))?).into_owned();
        if skip.as_ref().is_some_and(|skip| skip.is_match(&text)) {
            continue;
        }
        if rename.is_some() || !language.prelude.is_empty() {
            if let Some(name) = rename.as_ref().and_then(|rename| rename.captures(&text)?.get(1)) {
                let renamed =
                    file.with_file_name(name.as_str()).with_extension(&language.endings[0]);
                file = if files.contains(&renamed) { file } else { renamed };
            }
            // The prelude takes no line of its own, so the lines in errors are the student's.
            text.insert_str(
                after.as_ref().and_then(|after| after.find(&text)).map_or(0, |found| found.end()),
                &language.prelude,
            );
            fs::remove_file(&copy)
                .and_then(|()| fs::write(scratch.join(&file), &text))
                .map_err(Error::file(&copy))?;
        }
        sources.push((file, text));
    }
    Ok(match compiled(&language.entry)? {
        Some(entry) => choose_main(&sources, &entry, prefer, !language.drivers.is_empty()),
        None => {
            Ok(Sources { main: None, others: sources.into_iter().map(|source| source.0).collect() })
        }
    })
}

/// A file that `is_called` by a driver must match `entry`. A script need not, so its name counts for more.
fn choose_main(
    sources: &[(PathBuf, String)],
    entry: &Regex,
    prefer: &[String],
    is_called: bool,
) -> Result<Sources, String> {
    let stem = |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let is_named_by_another = |file: &Path, name: &str| {
        sources.iter().any(|(other, text)| other != file && text.contains(name))
    };
    let has_entry = |source: &(PathBuf, String)| entry.is_match(&source.1);
    let mut candidates: Vec<&(PathBuf, String)> = sources.iter().collect();
    // Each test narrows the choice, unless nothing would pass it.
    let mut narrow = |passes: &dyn Fn(&(PathBuf, String)) -> bool| {
        if candidates.iter().any(|source| passes(source)) {
            candidates.retain(|source| passes(source));
        }
    };
    narrow(&|source| {
        has_entry(source) || prefer.iter().any(|name| stem(&source.0).eq_ignore_ascii_case(name))
    });
    if is_called {
        narrow(&has_entry);
    }
    prefer.iter().for_each(|name| narrow(&|(file, _)| stem(file).eq_ignore_ascii_case(name)));
    narrow(&|(file, _)| !is_named_by_another(file, &stem(file)));
    let [(main, _)] = candidates[..] else {
        let names: Vec<String> =
            candidates.iter().map(|(file, _)| file.display().to_string()).collect();
        return Err(format!(
            "any of {} could be the one to run: name it {}",
            names.join(", "),
            prefer[0]
        ));
    };
    // A file that another includes, or that has an entry of its own, cannot be compiled beside it.
    let is_part = |source: &&(PathBuf, String)| {
        let name = source.0.file_name().unwrap_or_default().to_string_lossy();
        source.0 != *main
            && !has_entry(source)
            && !is_named_by_another(&source.0, &format!("{name}\""))
    };
    Ok(Sources {
        main: Some(main.clone()),
        others: sources.iter().filter(is_part).map(|source| source.0.clone()).collect(),
    })
}
