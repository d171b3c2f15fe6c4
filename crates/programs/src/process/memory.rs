//! How much memory a running program holds.

/// The peak resident bytes of a process and of all its descendants, where the system tells.
#[cfg(target_os = "linux")]
pub(super) fn peak_bytes(id: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let own = 1024 * kibibytes.trim_end_matches("kB").trim().parse::<u64>().ok()?;
    let threads = std::fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let lists: Vec<String> = threads
        .filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let children = lists
        .iter()
        .flat_map(|list| list.split_whitespace())
        .filter_map(|child| child.parse().ok());
    Some(own + children.filter_map(peak_bytes).sum::<u64>())
}

/// Other systems tell only the present size of one process, so its peak is that of the samples.
#[cfg(not(target_os = "linux"))]
pub(super) fn peak_bytes(id: u32) -> Option<u64> {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
    let (mut system, id) = (System::new().ok()?, Pid::from_u32(id));
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[id]),
        false,
        ProcessRefreshKind::nothing().with_memory(),
    );
    Some(system.process(id)?.memory())
}

/// Lets the peak start again from the present size, on Linux.
pub(super) fn forget_peak(id: u32) {
    if cfg!(target_os = "linux") {
        _ = std::fs::write(format!("/proc/{id}/clear_refs"), "5");
    }
}
