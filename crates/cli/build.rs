//! Notes the commit and the compiler, for the record of each measurement.

use std::{env, fs, process::Command};

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    Some(text.trim().to_owned())
}

fn packaged_commit() -> Option<String> {
    let info = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(info.split("\"sha1\"").nth(1)?.split('"').nth(1)?.get(..10)?.to_owned())
}

fn checked_out_commit() -> Option<String> {
    // An unpacked copy may lie inside somebody else's repository.
    output_of("git", &["ls-files", "--error-unmatch", "build.rs"])?;
    let log = output_of("git", &["rev-parse", "--git-path", "logs/HEAD"])?;
    if fs::exists(&log).unwrap_or(false) {
        println!("cargo::rerun-if-changed={log}");
    }
    println!("cargo::rerun-if-changed=..");
    let is_clean = output_of("git", &["status", "--porcelain", "--", ".."])?.is_empty();
    Some(
        output_of("git", &["rev-parse", "--short=10", "HEAD"])?
            + if is_clean { "" } else { " (modified)" },
    )
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let compiler = env::var("RUSTC").ok().and_then(|rustc| output_of(&rustc, &["--version"]));
    for (name, value) in
        [("COMMIT", packaged_commit().or_else(checked_out_commit)), ("COMPILER", compiler)]
    {
        println!("cargo::rustc-env=TILELAB_{name}={}", value.as_deref().unwrap_or("unknown"));
    }
}
