//! Notes the commit and the compiler, for the record of each measurement.

#[path = "src/provenance.rs"]
mod provenance;

use std::{env, fs};

use provenance::output_of;

fn packaged_commit() -> Option<String> {
    let info = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(info.split("\"sha1\"").nth(1)?.split('"').nth(1)?.get(..10)?.to_owned())
}

fn checked_out_commit() -> Option<String> {
    // The folder of an unpacked copy holds other crates, which must not be watched.
    output_of("git", &["ls-files", "--error-unmatch", "build.rs"])?;
    let log = output_of("git", &["rev-parse", "--git-path", "logs/HEAD"])?;
    if fs::exists(&log).unwrap_or(false) {
        println!("cargo::rerun-if-changed={log}");
    }
    println!("cargo::rerun-if-changed=..");
    provenance::checked_out_commit("..")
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
