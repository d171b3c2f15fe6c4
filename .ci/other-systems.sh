#!/usr/bin/env bash
# Lints the code as Windows, macOS and a browser compile it, and the workflow that runs the tests on the first two.
# Neither of those systems' programs can be linked or run from here.
set -euo pipefail
source .ci/cross-tools.sh

command -v actionlint >/dev/null || install_from_conda_forge actionlint
actionlint .github/workflows/*.yml

lint() { cargo clippy --locked --target-dir target/other-systems-build "$@" -- --deny warnings; }
# The benchmarks are left out because criterion needs a C compiler for the target.
lint --workspace --exclude tilelab-benches --all-targets --target x86_64-pc-windows-msvc --target aarch64-apple-darwin
lint --package tilelab-playground --target wasm32-unknown-unknown
