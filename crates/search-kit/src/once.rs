//! A value that one thread makes while the others wait, each within its own limits.

use std::{
    sync::{Condvar, Mutex, OnceLock, PoisonError},
    time::Duration,
};

use tilelab_core::{Limit, Search};

/// Like [`OnceLock`], except that making the value may fail, and waiting for it may give up.
pub struct SharedOnce<T> {
    value: OnceLock<T>,
    is_being_made: Mutex<bool>,
    turn_ended: Condvar,
}

/// Ends a thread's turn at making the value, even if that panics.
struct Turn<'a, T>(&'a SharedOnce<T>);

impl<T> Default for SharedOnce<T> {
    fn default() -> SharedOnce<T> {
        SharedOnce {
            value: OnceLock::new(),
            is_being_made: Mutex::new(false),
            turn_ended: Condvar::new(),
        }
    }
}

impl<T> SharedOnce<T> {
    /// The value, if it has been made.
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// The value, from `make` unless another thread gets there first. After a failure, the next
    /// caller tries again.
    pub fn get_or_make<Error: From<Limit>>(
        &self,
        search: &Search,
        make: impl FnOnce() -> Result<T, Error>,
    ) -> Result<&T, Error> {
        // The end of a turn wakes a waiter at once. Nothing announces a limit, so it also wakes to look.
        const LOOK_AT_LIMITS: Duration = Duration::from_millis(20);
        if let Some(value) = self.get() {
            return Ok(value);
        }
        let mut is_being_made = self.is_being_made.lock().unwrap_or_else(PoisonError::into_inner);
        while *is_being_made {
            search.check()?;
            let woken = self.turn_ended.wait_timeout(is_being_made, LOOK_AT_LIMITS);
            is_being_made = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        if let Some(value) = self.get() {
            return Ok(value);
        }
        *is_being_made = true;
        drop(is_being_made);
        let _turn = Turn(self);
        let value = make()?;
        Ok(self.value.get_or_init(|| value))
    }
}

impl<T> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        *self.0.is_being_made.lock().unwrap_or_else(PoisonError::into_inner) = false;
        self.0.turn_ended.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use tilelab_core::Limits;

    use super::*;

    #[test]
    fn a_waiter_keeps_its_own_limit_and_a_failure_can_be_retried() {
        let (once, patient) = (SharedOnce::default(), Limits::default());
        let hasty = patient.with_time(Duration::from_millis(1));
        let outer = once.get_or_make(&Search::new(&patient), || {
            once.get_or_make(&Search::new(&hasty), || Ok(1)).copied()
        });
        assert_eq!(outer, Err(Limit::Time));
        let make = |value| once.get_or_make(&Search::new(&patient), || Ok::<_, Limit>(value));
        assert_eq!([make(2), make(3)], [Ok(&2); 2]);
    }
}
