//! Keeps Ctrl-C from ending the process in the middle of writing a file.

use std::sync::{PoisonError, RwLock};

static WRITING: RwLock<()> = RwLock::new(());

/// Runs a short piece of writing that [`when_safe`] waits for. Calls must not nest.
pub fn shielded<T>(write: impl FnOnce() -> T) -> T {
    let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
    write()
}

/// Runs `exit` once no [`shielded`] writing is under way, and lets none begin meanwhile.
pub fn when_safe(exit: impl FnOnce()) {
    let _no_writing = WRITING.write().unwrap_or_else(PoisonError::into_inner);
    exit();
}
