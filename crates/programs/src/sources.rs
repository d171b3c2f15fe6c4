//! Making the copy of a submission ready for its compiler, and finding the file to run.

use std::{
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use regex::Regex;
use tilelab_core::Error;

use crate::{language::Language, patterns::regex, style::Style, template::placeholders};

/// A submission's files, with paths that are relative to its scratch folder.
#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) language: Language,
    pub(crate) files: Vec<PathBuf>,
    /// The one to run, in a language that has such a thing, and the sources that go with it.
    pub(crate) main: Option<PathBuf>,
    pub(crate) others: Vec<PathBuf>,
    pub(crate) drivers: Vec<PathBuf>,
    /// The files that could be the one to run, the likeliest first.
    pub(crate) candidates: Vec<PathBuf>,
    /// What the language's `suspects` say of them.
    pub(crate) suspicions: Vec<String>,
}

/// A file's name and text.
type Source = (PathBuf, String);

impl Sources {
    /// Prepares its files, which are in `folder`. The one to run is the candidate with this `index`.
    pub(crate) fn arrange(
        &mut self,
        folder: &Path,
        style: &Style,
        index: usize,
    ) -> Result<(), Error> {
        let (language, sources) = (&self.language, rewrite(&self.files, folder, &self.language)?);
        for suspect in &language.suspects {
            self.suspicions.extend(sources.iter().find_map(|(_, text)| suspect.advice_on(text)));
        }
        // The folder is hidden, so that no file of a submission can have its name.
        fs::create_dir(folder.join(".drivers")).map_err(Error::file(folder))?;
        for name in &language.drivers {
            let file = Path::new(".drivers").join(Path::new(name).file_name().unwrap_or_default());
            fs::write(folder.join(&file), style.driver(name)?).map_err(Error::file(folder))?;
            self.drivers.push(file);
        }
        let entry = optional(&language.entry)?;
        if let Some(entry) = &entry {
            self.candidates = likely_mains(&sources, entry, style, !self.drivers.is_empty());
            self.main = self.candidates.get(index).cloned();
        }
        for (file, text) in &sources {
            // A file that another includes, or that has an entry of its own, cannot be compiled beside it.
            let included = format!("{}\"", file.file_name().unwrap_or_default().display());
            let is_apart = |it: &Regex| it.is_match(text) || is_named(file, &included, &sources);
            let is_apart = self.main.as_ref() == Some(file) || entry.as_ref().is_some_and(is_apart);
            self.others.extend((language.builds_all || !is_apart).then(|| file.clone()));
        }
        Ok(())
    }

    /// The same for files in no known language, where only a name can tell which is to be run.
    pub(crate) fn choose(&mut self, style: &Style, index: usize) {
        let mut names = style.run.iter().chain(&style.build).flat_map(|it| placeholders(it));
        let has_main = names.any(|name| matches!(name, "main" | "main_name"));
        let likeliest = self.files.iter().max_set_by_key(|it| preference(it, style).is_some());
        self.candidates = likeliest.into_iter().filter(|_| has_main).cloned().collect();
        self.main = self.candidates.get(index).or(self.files.first()).cloned();
        self.others = self.files.clone();
        self.others.retain(|file| Some(file) != self.main.as_ref());
    }
}

fn optional(pattern: &Option<String>) -> Result<Option<Regex>, Error> {
    pattern.as_deref().map(regex).transpose()
}

/// Removes the files that the language skips, names the others as its compiler needs, and adds its prelude.
fn rewrite(files: &[PathBuf], folder: &Path, language: &Language) -> Result<Vec<Source>, Error> {
    let (skip, rename) = (optional(&language.skip)?, optional(&language.rename)?);
    let (prelude_after, mut sources) = (optional(&language.prelude_after)?, Vec::new());
    for file in files.iter().filter(|file| language.is_source(file)) {
        let copy = folder.join(file);
        let bytes = fs::read(&copy).map_err(Error::file(&copy))?;
        let mut text = tilelab_notation::decode(&bytes).into_owned();
        if skip.as_ref().is_some_and(|skip| skip.is_match(&text)) {
            // A compiler that looks for sources by itself must not find it either.
            fs::remove_file(&copy).map_err(Error::file(&copy))?;
            continue;
        }
        let name = rename.as_ref().and_then(|rename| rename.captures(&text)?.get(1));
        let renamed =
            name.map(|it| file.with_file_name(it.as_str()).with_extension(&language.endings[0]));
        let file = renamed.filter(|it| !files.contains(it)).unwrap_or(file.clone());
        if rename.is_some() || !language.prelude.is_empty() {
            // The prelude takes no line of its own, so the lines in errors are the student's.
            let found = prelude_after.as_ref().and_then(|after| after.find(&text));
            text.insert_str(found.map_or(0, |found| found.end()), &language.prelude);
            fs::remove_file(&copy).map_err(Error::file(&copy))?;
            fs::write(folder.join(&file), &text).map_err(Error::file(&copy))?;
        }
        sources.push((file, text));
    }
    Ok(sources)
}

pub(crate) fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The place of a file's name among those that the style prefers.
pub(crate) fn preference(file: &Path, style: &Style) -> Option<usize> {
    style.prefer.iter().position(|name| stem(file).eq_ignore_ascii_case(name))
}

/// Whether another of the `sources` mentions `file` by this `name`.
fn is_named(file: &Path, name: &str, sources: &[Source]) -> bool {
    sources.iter().any(|(other, text)| other != file && text.contains(name))
}

/// A file that a driver calls must match `entry`. A script need not, so a preferred name is enough for it.
fn likely_mains(all: &[Source], entry: &Regex, style: &Style, has_driver: bool) -> Vec<PathBuf> {
    let likeliest = all.iter().max_set_by_key(|(file, text)| {
        let is_preferred = preference(file, style).is_some();
        let can_run = entry.is_match(text) || (is_preferred && !has_driver);
        (can_run, is_preferred, is_preferred || !is_named(file, &stem(file), all))
    });
    let files = likeliest.into_iter().map(|(file, _)| file.clone());
    files.sorted_by_key(|file| preference(file, style)).collect()
}
