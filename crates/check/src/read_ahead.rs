//! Reading input that may keep us waiting, on a thread of its own.

use std::{
    io, mem,
    sync::{Arc, Mutex, mpsc},
    thread::{Builder, Scope},
};

/// How far the thread may run ahead. Less would have the threads wake each other too often.
const CELLS_AHEAD: usize = 50_000;

/// The `items`, each time all that have come in. It waits only while there are none.
pub(crate) fn read_ahead<'scope, Item: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    items: impl Iterator<Item = Item> + Send + 'scope,
    cells: fn(&Item) -> usize,
) -> io::Result<impl Iterator<Item = Vec<Item>>> {
    let waiting = Arc::new(Mutex::new((Vec::new(), 0)));
    let ((tell_of_item, item_came), (tell_of_room, room_came)) = (mpsc::channel(), mpsc::channel());
    let shared = Arc::clone(&waiting);
    Builder::new().spawn_scoped(scope, move || {
        for item in items {
            let mut waiting = shared.lock().ok()?;
            waiting.1 += cells(&item);
            waiting.0.push(item);
            let (is_first, is_full) = (waiting.0.len() == 1, waiting.1 >= CELLS_AHEAD);
            drop(waiting);
            if is_first {
                tell_of_item.send(()).ok()?;
            }
            if is_full {
                room_came.recv().ok()?;
            }
        }
        Some(())
    })?;
    Ok(item_came.into_iter().map_while(move |()| {
        let mut waiting = waiting.lock().ok()?;
        let room = Vec::with_capacity(waiting.0.len());
        let (items, cells) = mem::replace(&mut *waiting, (room, 0));
        if cells >= CELLS_AHEAD {
            tell_of_room.send(()).ok()?;
        }
        Some(items)
    }))
}
