#!/usr/bin/env bash
# Lints the code as Windows and macOS compile it, and the workflow that runs the tests there.
# Neither system's programs can be linked or run from here.
set -euo pipefail

targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
tools=$PWD/target/other-systems
packages=()
command -v actionlint >/dev/null || packages+=(actionlint)
if ! timeout 60 rustup target add "${targets[@]}" 2>/dev/null; then
    packages+=(rust=1.96 "${targets[@]/#/rust-std-}")
fi
if ((${#packages[@]})) && [[ ! -d $tools/bin ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, or else these: ${packages[*]}" >&2
        exit 1
    fi
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge "${packages[@]}"
fi
export PATH=$tools/bin:$PATH

actionlint .github/workflows/*.yml
# The benchmarks are left out because criterion needs a C compiler for the target.
cargo clippy --locked --workspace --exclude tilelab-benches --all-targets \
    --target-dir target/other-systems-build "${targets[@]/#/--target=}" -- --deny warnings
