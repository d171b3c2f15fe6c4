//! A child together with its own children, so that none of them outlives the run.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process::{Child, Command},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::TempDir;

/// What must not be left behind if this process ends without unwinding.
struct Leftovers {
    #[cfg(unix)]
    groups: unix::Groups,
    folders: Vec<PathBuf>,
}

static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers {
    #[cfg(unix)]
    groups: unix::Groups::NONE,
    folders: Vec::new(),
});

fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every outside program, removes their scratch folders, and lets no more start. For a process
/// that is about to exit without unwinding, as on Ctrl-C.
pub fn stop_all_programs() {
    let leftovers = leftovers();
    #[cfg(unix)]
    leftovers.groups.kill_all();
    leftovers.folders.iter().for_each(|folder| _ = fs::remove_dir_all(folder));
    std::mem::forget(leftovers);
}

/// A temporary folder that [`stop_all_programs`] removes too.
#[derive(Debug)]
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> io::Result<Scratch> {
        let mut leftovers = leftovers();
        let folder = tempfile::Builder::new().prefix("tilelab-").tempdir()?;
        leftovers.folders.push(folder.path().into());
        Ok(Scratch(folder))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        leftovers().folders.retain(|folder| folder != self.path());
    }
}

/// A process group on Unix, and a job object on Windows.
pub(super) struct Group {
    pub(super) child: Child,
    /// The system kills its members when it is closed, which it also is when this process dies.
    #[cfg(windows)]
    job: Option<win32job::Job>,
}

#[cfg(unix)]
impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Group> {
        leftovers().groups.spawn(command).map(|child| Group { child })
    }

    pub(super) fn kill(&mut self) {
        leftovers().groups.kill(self.child.id());
    }
}

#[cfg(windows)]
impl Group {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Group> {
        use std::os::windows::io::AsRawHandle;
        let job = win32job::Job::create_with_limit_info(
            win32job::ExtendedLimitInfo::new().limit_kill_on_job_close(),
        )?;
        let child = command.spawn()?;
        // This fails only if the child has ended already.
        _ = job.assign_process(child.as_raw_handle() as isize);
        Ok(Group { child, job: Some(job) })
    }

    pub(super) fn kill(&mut self) {
        self.job = None;
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[cfg(unix)]
mod unix {
    use std::{
        io::{self, Write},
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    use rustix::process::{Pid, Signal, kill_process_group};

    /// No handler runs on SIGKILL, but the system then closes the pipe to this shell, which kills the
    /// groups that it was last told of.
    const WATCHDOG: &str = "while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- -$group; done";

    pub(super) struct Groups {
        running: Vec<u32>,
        watchdog: Option<Child>,
    }

    impl Groups {
        pub(super) const NONE: Groups = Groups { running: Vec::new(), watchdog: None };

        pub(super) fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
            if self.watchdog.is_none() {
                let mut shell = Command::new("/bin/sh");
                shell.args(["-c", WATCHDOG]).current_dir("/").process_group(0);
                self.watchdog = shell
                    .stdin(Stdio::piped())
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .spawn()
                    .ok();
            }
            let child = command.process_group(0).spawn()?;
            self.running.push(child.id());
            self.tell_watchdog();
            Ok(child)
        }

        /// A group is killed only once, since its number may then be given to another.
        pub(super) fn kill(&mut self, group: u32) {
            if let Some(place) = self.running.iter().position(|&running| running == group) {
                kill_group(self.running.swap_remove(place));
                self.tell_watchdog();
            }
        }

        pub(super) fn kill_all(&self) {
            self.running.iter().copied().for_each(kill_group);
        }

        fn tell_watchdog(&self) {
            let line =
                self.running.iter().map(|group| format!("{group} ")).collect::<String>() + "\n";
            if let Some(mut pipe) = self.watchdog.as_ref().and_then(|shell| shell.stdin.as_ref()) {
                _ = pipe.write_all(line.as_bytes());
            }
        }
    }

    fn kill_group(group: u32) {
        _ = Pid::from_raw(group as i32).map(|group| kill_process_group(group, Signal::KILL));
    }
}
