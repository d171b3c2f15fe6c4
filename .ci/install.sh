#!/usr/bin/env bash
# Installs the committed project as a stranger would, and uses it far from any checkout.
set -euo pipefail

scratch=$1
project=$PWD
export CARGO_TARGET_DIR=$project/target/install

try_installed() {
    mkdir "$1/empty"
    (
        cd "$1/empty"
        export TILELAB_CACHE_DIR=$1/cache
        "$1/bin/tilelab" compare | tail -n 1
        "$1/bin/tilelab" explain >/dev/null
        length=$("$1/bin/tilelab" solve "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3" --goal first --format length)
        [[ $length == 57 && -s explain.html && -s reports/latest/time-by-depth.svg ]]
    )
}

echo "--- from git"
# A repository of its own works whatever state the checkout's branches are in.
git init --quiet "$scratch/repository"
git archive HEAD | tar -x -C "$scratch/repository"
git -C "$scratch/repository" add --all
git -C "$scratch/repository" -c user.name=CI -c user.email=ci@invalid commit --quiet --message Snapshot
cargo install --quiet --locked --git "file://$scratch/repository" --root "$scratch/from-git"
try_installed "$scratch/from-git"

echo "--- from the packaged crates"
cargo package --quiet --locked --workspace --exclude tilelab-benches --exclude tilelab-playground --exclude tilelab-released --no-verify --allow-dirty
mkdir "$scratch/crates"
version=$(cargo pkgid --package tilelab | sed 's/.*@//')
echo '[patch.crates-io]' >"$scratch/patches.toml"
for crate in "$CARGO_TARGET_DIR"/package/*-"$version".crate; do
    tar -xzf "$crate" -C "$scratch/crates"
    name=$(basename "$crate" "-$version.crate")
    [[ $name == tilelab ]] || echo "$name = { path = \"$scratch/crates/$name-$version\" }" >>"$scratch/patches.toml"
done
cargo install --quiet --config "$scratch/patches.toml" --path "$scratch/crates/tilelab-$version" --root "$scratch/from-crates"
try_installed "$scratch/from-crates"

echo "--- an outside crate that depends only on the catalog"
cp -r .ci/hint-user "$scratch/hint-user"
mv "$scratch/hint-user/Cargo.toml.in" "$scratch/hint-user/Cargo.toml"
cd "$scratch/hint-user"
cargo clippy --quiet --config "$scratch/patches.toml" -- --deny warnings
cargo run --quiet --config "$scratch/patches.toml"
if grep -E '^name = "(plotters|clap|criterion)' Cargo.lock; then
    echo "FAILED: the catalog pulls in the crates above"
    exit 1
fi

echo "--- an outside crate with a solver of its own"
mkdir -p "$scratch/own-solver/src"
cd "$scratch/own-solver"
cp "$project/crates/cli/examples/own_solver.rs" src/main.rs
echo "tilelab = { path = \"$scratch/crates/tilelab-$version\" }" >>"$scratch/patches.toml"
printf '[package]\nname = "own-solver"\nedition = "2024"\n[dependencies]\ntilelab = "%s"\n' "$version" >Cargo.toml
git init --quiet
git add --all
git -c user.name=CI -c user.email=ci@invalid commit --quiet --message Snapshot
own() { cargo run --quiet --config "$scratch/patches.toml" -- "$@"; }
own compare --size 2x3 --solvers classic,my-bfs --out baseline | tail -n 1
own regress baseline/results.json | tail -n 1
grep --quiet "\"commit\":\"$(git rev-parse --short=10 HEAD)\",\"compiler\":\"rustc " baseline/results.json
