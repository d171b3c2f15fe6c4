//! The gate on what is released: this crate compiles only while every public item of a release is
//! still there, with the same type. Each module is one release, written by `name_api.py`.
//!
//! `tests/` beside it is a user's program from that time, with the files that it stored.

#[rustfmt::skip]
#[allow(unused, unreachable_pub, non_snake_case, clippy::all)]
mod db7c5bc;
