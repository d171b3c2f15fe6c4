#!/usr/bin/env bash
# Builds the playground into the given file, or else docs/playground.html, installing the WebAssembly target if need be.
set -euo pipefail

# The builder comes from the usual toolchain, which has compiled most of it already.
cargo build --locked --package tilelab-playground --example build
builder=${CARGO_TARGET_DIR:-target}/debug/examples/build
source .ci/cross-tools.sh
CARGO=cargo CARGO_TARGET_DIR=$PWD/target/playground-build "$builder" "$@"
