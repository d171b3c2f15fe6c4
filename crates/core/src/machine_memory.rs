//! Asking the system how much memory this process may use.

use std::{fs, path::Path};

/// The least of the limits that the system states.
pub(crate) fn usable_bytes() -> Option<u64> {
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let cgroup = cgroup_v2_limit(Path::new("/sys/fs/cgroup"), &membership);
    [machine_memory(), cgroup, ulimit()].into_iter().flatten().min()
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

/// The least limit of the group in `membership` and of all above it. sysinfo stops at a group that
/// has no memory controller, and does not read `memory.high`, past which the process is throttled.
fn cgroup_v2_limit(root: &Path, membership: &str) -> Option<u64> {
    let own = Path::new(membership.lines().find_map(|line| line.strip_prefix("0::/"))?);
    let files =
        |group: &Path| ["memory.max", "memory.high"].map(|name| root.join(group).join(name));
    let bytes = |file| fs::read_to_string(file).ok()?.trim().parse().ok();
    own.ancestors().flat_map(files).filter_map(bytes).min()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parent_limits_a_group_that_has_no_controller() {
        let root = tempfile::tempdir().unwrap();
        let limit = || cgroup_v2_limit(root.path(), "1:cpu:/\n0::/class/job\n");
        fs::create_dir_all(root.path().join("class/job")).unwrap();
        fs::write(root.path().join("memory.max"), "max\n").unwrap();
        assert_eq!(limit(), None);
        fs::write(root.path().join("class/memory.max"), "900\n").unwrap();
        assert_eq!(limit(), Some(900));
        fs::write(root.path().join("class/memory.high"), "700\n").unwrap();
        assert_eq!(limit(), Some(700));
    }
}
