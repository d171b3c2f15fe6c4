//! tmp
#[allow(unsafe_code)]
mod allocator;
mod case;
mod suites;
pub use allocator::*;
pub use case::*;
pub use suites::*;
