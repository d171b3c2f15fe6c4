//! One memory budget, shared by all searches and tables that hold a clone of it.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::Limit;

/// A number of bytes that work reserves from before it allocates.
#[derive(Clone, Debug)]
pub struct MemoryBudget(Arc<Account>);

#[derive(Debug, Default)]
struct Account {
    total: u64,
    leased: AtomicU64,
    mapped: AtomicU64,
    peak_mapped: AtomicU64,
}

/// Reserved bytes, which return to their budget on drop.
#[derive(Debug)]
#[doc(alias = "reservation")]
pub struct Lease {
    budget: MemoryBudget,
    bytes: u64,
    mapped: bool,
}

impl MemoryBudget {
    /// A budget of its own.
    pub fn new(bytes: u64) -> MemoryBudget {
        MemoryBudget(Arc::new(Account { total: bytes, ..Account::default() }))
    }

    /// The budget of the whole process: half of [`MemoryBudget::usable_bytes`].
    pub fn process() -> MemoryBudget {
        static PROCESS: OnceLock<MemoryBudget> = OnceLock::new();
        PROCESS.get_or_init(|| MemoryBudget::new(MemoryBudget::usable_bytes() / 2)).clone()
    }

    /// What this process may use: the least of the machine's memory, its cgroup's and `ulimit`'s.
    /// It is 4 GiB where the system does not say, or without the feature `system-memory`.
    pub fn usable_bytes() -> u64 {
        #[cfg(feature = "system-memory")]
        if let Some(bytes) = crate::machine_memory::usable_bytes() {
            return bytes;
        }
        4 << 30
    }

    /// The size of the budget.
    pub fn total(&self) -> u64 {
        self.0.total
    }

    /// The bytes that are mapped now.
    pub fn mapped(&self) -> u64 {
        self.0.mapped.load(Relaxed)
    }

    /// Reserves heap memory.
    pub fn lease(&self, bytes: u64) -> Result<Lease, Limit> {
        self.take(bytes)?;
        Ok(Lease { budget: self.clone(), bytes, mapped: false })
    }

    /// Reserves memory for a mapping, which a counting allocator cannot see.
    pub fn lease_mapped(&self, bytes: u64) -> Result<Lease, Limit> {
        self.take(bytes)?;
        self.0.peak_mapped.fetch_max(self.0.mapped.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        Ok(Lease { budget: self.clone(), bytes, mapped: true })
    }

    /// Runs `work` and returns, with its result, the most it added to the mapped bytes at once.
    pub fn peak_mapped_by<T>(&self, work: impl FnOnce() -> T) -> (T, u64) {
        let before = self.0.mapped.load(Relaxed);
        self.0.peak_mapped.store(before, Relaxed);
        let result = work();
        (result, self.0.peak_mapped.load(Relaxed).saturating_sub(before))
    }

    fn take(&self, bytes: u64) -> Result<(), Limit> {
        let add = |leased: u64| leased.checked_add(bytes).filter(|&sum| sum <= self.0.total);
        self.0.leased.fetch_update(Relaxed, Relaxed, add).map(drop).map_err(|_| Limit::Memory)
    }
}

impl Lease {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn grow(&mut self, extra: u64) -> Result<(), Limit> {
        self.budget.take(extra)?;
        self.bytes += extra;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.0.leased.fetch_sub(self.bytes, Relaxed);
        if self.mapped {
            self.budget.0.mapped.fetch_sub(self.bytes, Relaxed);
        }
    }
}
