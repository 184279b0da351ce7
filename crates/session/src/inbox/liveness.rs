//! Tells whether a process is still there, even in another container, or after its id has been given to another.

use super::folder::{Inbox, StoreError};
use super::process::Process;

impl Inbox {
    /// This process, once others can tell for as long as it lives.
    pub(super) fn live_process(&self) -> Process {
        // Where there can be no pipe, its id has to do.
        let _ = self.system.hold_pipe(&self.path(&self.own.pipe()));
        self.own.clone()
    }

    /// An id says nothing of a process in another container, and little on a system with no `/proc`. A pipe does.
    pub(super) fn is_running(&self, process: &Process) -> bool {
        self.system.is_pipe_held(&self.path(&process.pipe())).unwrap_or_else(|_| process.has_its_id(&*self.system))
    }

    pub(super) fn sweep_processes(&self) -> Result<(), StoreError> {
        let pipes = self.names("processes")?.into_iter().map(|name| format!("processes/{name}"));
        // One that has just been made is about to be opened.
        let is_old = |pipe: &String| matches!(self.modified(pipe), Ok(Some(at)) if self.now().abs_diff(at) > 60_000);
        let is_left = |pipe: &String| matches!(self.system.is_pipe_held(&self.path(pipe)), Ok(false));
        pipes.filter(|pipe| is_old(pipe) && is_left(pipe)).try_for_each(|pipe| self.remove(&pipe))
    }
}
