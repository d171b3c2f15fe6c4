//! The docs are run, so that they stay true.
//!
//! In a `console` block, each `$ command` must print the lines under it; `...` stands for any text.
//! It must succeed, unless it ends in a comment such as `# exits 2`.
//! An `sh` block that calls `tilelab` must succeed, and may take long or need other languages.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::Sandbox;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<(PathBuf, String)> {
    let in_folders = ["docs", "docs/course"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let paths = in_folders
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root().join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The output of a script, and its exit code.
fn shell(sandbox: &Sandbox, script: &str) -> (String, i32) {
    _ = std::os::unix::fs::symlink(root().join("examples"), sandbox.0.path().join("examples"));
    let binaries = Path::new(env!("CARGO_BIN_EXE_tilelab")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let output = sandbox
        .program("sh")
        .env("PATH", path)
        .args(["-ec", &format!("exec 2>&1\n{script}")])
        .output()
        .unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code().unwrap())
}

#[test]
fn console_blocks_print_what_they_show() {
    let (sandbox, mut commands) = (Sandbox::new(), 0);
    for (path, page) in pages() {
        for exchange in blocks(&page, "console").flat_map(|block| block[2..].split("\n$ ")) {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let (output, code) = shell(&sandbox, command);
            let rest = shown
                .split("...")
                .try_fold(&output[..], |rest, piece| Some(rest.split_once(piece.trim())?.1));
            assert!(
                rest.is_some()
                    && code == command.split_once("# exits ").map_or(0, |it| it.1.parse().unwrap()),
                "{}: {command}\n{output}",
                path.display()
            );
            commands += 1;
        }
    }
    assert!(commands > 15);
}

#[test]
#[ignore = "takes minutes, and needs Python, Java and a C++ compiler"]
fn shell_blocks_succeed() {
    let (sandbox, mut scripts) = (Sandbox::new(), 0);
    for (path, page) in pages() {
        for script in blocks(&page, "sh")
            .filter(|script| script.contains("tilelab ") && !script.contains("cargo "))
        {
            let (output, code) = shell(&sandbox, script);
            assert!(code == 0, "{}: {script}\n{output}", path.display());
            scripts += 1;
        }
    }
    assert!(scripts > 10);
}

/// A link to code names what it points to in backticks, so that a rename cannot go unnoticed.
#[test]
fn links_lead_where_they_say() {
    for (path, page) in pages() {
        for (before, after) in
            page.match_indices("](").map(|(at, _)| (&page[..at], &page[at + 2..]))
        {
            let link = after.split(')').next().unwrap();
            if link.starts_with("https://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            let text = fs::read_to_string(target).unwrap_or_default();
            let mut headings = text.lines().filter(|line| line.starts_with('#')).map(|line| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['`', ',', '\''], "")
            });
            assert!(
                anchor.is_empty() || headings.any(|it| it == anchor),
                "{}: {link}",
                path.display()
            );
            if let Some(quoted) = before.strip_suffix('`').and_then(|it| it.rsplit('`').next()) {
                assert!(
                    text.contains(quoted) || file.contains(quoted),
                    "{}: no {quoted} in {link}",
                    path.display()
                );
            }
        }
    }
}
