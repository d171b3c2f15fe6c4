#!/usr/bin/env bash
# To be sourced. Puts on the path a Rust that compiles for other systems, from conda-forge if rustup cannot add them.

cross_targets=(x86_64-pc-windows-msvc aarch64-apple-darwin wasm32-unknown-unknown)
cross_tools=$PWD/target/cross-tools
export PATH=$cross_tools/bin:$PATH

install_from_conda_forge() {
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, or else these: $*" >&2
        exit 1
    fi
    local action=create
    [[ -d $cross_tools/conda-meta ]] && action=install
    micromamba "$action" --quiet --yes --prefix "$cross_tools" --channel conda-forge "$@"
    hash -r
}

has_cross_targets() {
    local target
    for target in "${cross_targets[@]}"; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] || return 1
    done
}

has_cross_targets || timeout 60 rustup target add "${cross_targets[@]}" 2>/dev/null ||
    install_from_conda_forge rust=1.96 "${cross_targets[@]/#/rust-std-}"
