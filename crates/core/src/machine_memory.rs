//! Asking the system how much memory this process may use.

/// The least of the limits that the system states.
pub(crate) fn usable_bytes() -> Option<u64> {
    machine_memory().into_iter().chain(ulimit()).min()
}

/// The machine's memory, or less where a cgroup says so.
fn machine_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let own_cgroup = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only_us = sysinfo::ProcessesToUpdate::Some(&[pid]);
        let nothing = sysinfo::ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(only_us, false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    let cgroups = [own_cgroup, system.cgroup_limits()].into_iter().flatten();
    let caps = cgroups.map(|group| group.total_memory).chain([system.total_memory()]);
    caps.filter(|&bytes| bytes > 0).min()
}

/// What `ulimit -v` and `ulimit -d` leave once the program, its stacks and its arenas are mapped.
#[cfg(unix)]
fn ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    const OVERHEAD: u64 = 192 << 20;
    let caps = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    caps.into_iter().flatten().min().map(|cap| cap.saturating_sub(OVERHEAD).max(cap / 4))
}

#[cfg(not(unix))]
fn ulimit() -> Option<u64> {
    None
}
