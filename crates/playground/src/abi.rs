//! The border with JavaScript, whose other side is `templates/worker.js`.
//!
//! Rust calls naming an import or an export unsafe. No pointer is followed here: the worker reads and
//! writes only the buffers that it is shown.

use std::{cell::RefCell, sync::Arc, time::Duration};

use tilelab_catalog::{Board, Progress, Tile, lend_clock};

use crate::Engine;

// SAFETY: the worker gives these signatures, and reads a buffer only during the call that passes it.
#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn estimate(tiles: *const Tile, goal: *const Tile, cells: usize, cols: usize) -> f64;
    safe fn progress(task: *const u8, bytes: usize, share: f64);
    safe fn reply(text: *const u8, bytes: usize, is_error: bool);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ENGINE: RefCell<Engine> = RefCell::new(start());
}

struct Worker;

impl Progress for Worker {
    fn update(&self, task: &str, done: u64, total: u64) {
        progress(task.as_ptr(), task.len(), done as f64 / total.max(1) as f64);
    }
}

fn send(text: &str, is_error: bool) {
    reply(text.as_ptr(), text.len(), is_error);
}

fn start() -> Engine {
    lend_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
    let users_estimate = |board: &Board, goal: &Board| {
        let shape = board.shape();
        estimate(board.tiles().as_ptr(), goal.tiles().as_ptr(), shape.cells(), shape.cols())
    };
    Engine::new(users_estimate, Some(Arc::new(Worker)))
}

/// Where the worker is to write the next request.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn tilelab_request_buffer(bytes: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(bytes, 0);
        request.as_mut_ptr()
    })
}

/// Answers that request through `reply`.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn tilelab_answer() {
    let request = REQUEST.take();
    match ENGINE.with_borrow_mut(|engine| engine.answer(&String::from_utf8_lossy(&request))) {
        Ok(json) => send(&json, false),
        Err(error) => send(&error.to_string(), true),
    }
}
