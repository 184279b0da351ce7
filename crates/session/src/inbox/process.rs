//! A name for a process that no other has had.

use serde::{Deserialize, Serialize};

use crate::system::System;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Process {
    pid: u32,
    /// When it started, which tells it from another with the same id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    started: Option<String>,
}

impl Process {
    pub(super) fn own(system: &dyn System) -> Self {
        let started = start_of(system, system.pid()).unwrap_or_else(|| system.started_at().to_string());
        Self { pid: system.pid(), started: Some(started) }
    }

    pub(super) fn has_its_id(&self, system: &dyn System) -> bool {
        system.is_running(self.pid) && (self.started.is_none() || self.started == start_of(system, self.pid))
    }

    pub(super) fn pipe(&self) -> String {
        format!("processes/{}", self.name())
    }

    /// A name for it, fit for a file.
    pub(super) fn name(&self) -> String {
        format!("{}-{}", self.pid, self.started.as_deref().unwrap_or(""))
    }

    pub(super) fn from_name(name: &str) -> Option<Self> {
        let (pid, started) = name.split_once('-')?;
        let is_number = started.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then_some(Self { pid: pid.parse().ok()?, started: (!started.is_empty()).then(|| started.to_owned()) })
    }
}

/// From Linux's `/proc`. A process that has ended, and only waits to be reaped, has none.
fn start_of(system: &dyn System, pid: u32) -> Option<String> {
    let stat = system.read(&format!("/proc/{pid}/stat"), 4096).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let mut fields = stat.rsplit_once(") ")?.1.split(' ');
    fields.next().filter(|&state| state != "Z")?;
    fields.nth(18).map(str::to_owned)
}
