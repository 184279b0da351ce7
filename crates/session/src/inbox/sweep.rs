//! Removes what is old. A form that waits is never removed, and neither is one that cannot be read.

use serde_json::{Value, json};

use super::entry::Entry;
use super::files::Waiting;
use super::folder::Inbox;
use super::process::Process;

const HOUR: u64 = 3_600_000;
const DAY: u64 = 24 * HOUR;
const SWEPT: &str = "swept";

impl Inbox {
    /// Sweeps, unless that was done within the hour with the same setting.
    pub fn sweep_now_and_then(&self, keep_days: u32) {
        let last = self.read::<Value>(SWEPT).ok().flatten().unwrap_or_default();
        let is_recent = last["at"].as_u64().is_some_and(|at| self.now().abs_diff(at) < HOUR);
        if !is_recent || last["keepDays"] != keep_days {
            self.sweep(keep_days);
        } else {
            self.sweep_secrets();
        }
    }

    pub fn sweep(&self, keep_days: u32) {
        self.sweep_secrets();
        let ids = self.names("forms");
        if !ids.is_empty() {
            let _ = self.replace(SWEPT, &json!({ "at": self.now(), "keepDays": keep_days }));
        }
        let cutoff = self.now().saturating_sub(u64::from(keep_days) * DAY);
        // An id starts with its time, so young forms need not be read.
        for id in ids.iter().filter(|id| **id < format!("{cutoff:011x}")) {
            match self.entry(id) {
                Ok(Some(entry)) if entry.is_over_since(cutoff) => {
                    log::info!("form {id} is removed, since it is older than {keep_days} days");
                    entry.remove();
                }
                // Its asker was killed while posting it.
                Ok(None) if *id < format!("{:011x}", self.now() - HOUR) => self.remove(&format!("forms/{id}")),
                _ => {}
            }
        }
        self.sweep_images(cutoff.min(self.now().saturating_sub(DAY)));
        for name in self.names("hosts") {
            if Process::from_name(&name).is_some_and(|process| !process.is_running(&*self.system)) {
                self.remove(&format!("hosts/{name}"));
            }
        }
    }
}

impl Entry {
    fn is_over_since(&self, cutoff: u64) -> bool {
        match self.ending() {
            Ok(Some(ended)) => ended.ended_at < cutoff,
            Ok(None) => self.info.origin.waiting == Waiting::Private && self.is_orphan(),
            Err(_) => false,
        }
    }
}
