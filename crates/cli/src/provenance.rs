//! Asking git and rustc what a build is made of. The build script shares this file.

use std::process::Command;

pub(crate) fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    Some(text.trim().to_owned())
}

/// The commit that `folder` is checked out at, and whether anything in it has changed since.
pub(crate) fn checked_out_commit(folder: &str) -> Option<String> {
    let git = |arguments: &[&str]| output_of("git", &[&["-C", folder], arguments].concat());
    // An unpacked copy may lie inside somebody else's repository.
    git(&["ls-files", "--", "."]).filter(|tracked| !tracked.is_empty())?;
    let is_clean = git(&["status", "--porcelain", "--untracked-files=no", "--", "."])?.is_empty();
    Some(git(&["rev-parse", "--short=10", "HEAD"])? + if is_clean { "" } else { " (modified)" })
}
