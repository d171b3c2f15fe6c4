//! The `tilelab` command, with the built-in solvers alone.

tilelab::main!();
