//! Removes what is old. It leaves a form that waits, one whose ending is owed, and one that cannot be read.

use askform_tools::images_in;
use serde_json::{Value, json};

use super::entry::Entry;
use super::files::Waiting;
use super::folder::{Inbox, StoreError};
use super::process::Process;

const HOUR: u64 = 3_600_000;
const DAY: u64 = 24 * HOUR;
const SWEPT: &str = "swept";
/// One sweep reads this many old forms or decisions at most, so that it never holds a host up.
const MOST_READ: usize = 300;

impl Inbox {
    /// Sweeps, unless that was done within the hour with the same setting. What it cannot remove waits for the next time.
    pub fn sweep_now_and_then(&self, keep_days: u32) {
        let last = self.read::<Value>(SWEPT).ok().flatten().unwrap_or_default();
        let is_recent = last["at"].as_u64().is_some_and(|at| self.now().abs_diff(at) < HOUR);
        let _ = self.sweep_secrets();
        if !is_recent || last["keepDays"] != keep_days {
            let cutoff = self.now().saturating_sub(u64::from(keep_days) * DAY);
            let _ = self.sweep_forms(keep_days, cutoff);
            let _ = self.sweep_images(cutoff.min(self.now().saturating_sub(DAY)));
            let _ = self.sweep_documents(cutoff.min(self.now().saturating_sub(DAY)));
            let _ = self.sweep_decisions(cutoff);
            let _ = self.sweep_hosts();
            let _ = self.sweep_conversations();
            let _ = self.sweep_processes();
        }
    }

    fn sweep_forms(&self, keep_days: u32, cutoff: u64) -> Result<(), StoreError> {
        let mut ids = self.names("forms")?;
        if !ids.is_empty() {
            // A full disk needs the sweep most.
            let _ = self.replace(SWEPT, &json!({ "at": self.now(), "keepDays": keep_days }));
        }
        // An id starts with its time, so young forms need not be read.
        ids.truncate(ids.partition_point(|id| *id < format!("{cutoff:011x}")));
        for id in &self.share_of_one_sweep(ids) {
            let _ = self.sweep_form(id, cutoff);
        }
        Ok(())
    }

    /// It starts anywhere, since those that stay must not keep the others from their turn.
    pub(super) fn share_of_one_sweep(&self, mut names: Vec<String>) -> Vec<String> {
        let start = (self.system.random() as usize).checked_rem(names.len()).unwrap_or(0);
        names.rotate_left(start);
        names.truncate(MOST_READ);
        names
    }

    fn sweep_form(&self, id: &str, cutoff: u64) -> Result<(), StoreError> {
        match self.entry(id)? {
            Some(entry) if entry.is_over_since(cutoff)? => {
                log::info!("form {id} is removed, since it is old and nobody is owed its ending");
                entry.remove()
            }
            // Its asker was killed while it posted it.
            None if *id < *format!("{:011x}", self.now().saturating_sub(HOUR)) => {
                let folder = format!("forms/{id}");
                let may_hold_work =
                    self.names(&folder)?.iter().any(|name| name.starts_with("draft-") || name.starts_with("ending"));
                if may_hold_work { Ok(()) } else { self.remove(&folder) }
            }
            _ => Ok(()),
        }
    }

    fn sweep_hosts(&self) -> Result<(), StoreError> {
        let has_ended = |name: &&String| Process::from_name(name).is_some_and(|process| !self.is_running(&process));
        self.names("hosts")?.iter().filter(has_ended).try_for_each(|name| self.remove(&format!("hosts/{name}")))
    }
}

impl Entry {
    fn is_over_since(&self, cutoff: u64) -> Result<bool, StoreError> {
        Ok(match self.ending()? {
            Some(ended) => {
                // A model has been given the paths of its images, and needs time to look at them.
                let has_images = !images_in(&ended.details).is_empty();
                let cutoff = if has_images { cutoff.min(self.inbox.now().saturating_sub(DAY)) } else { cutoff };
                self.collected_at()?.unwrap_or(ended.ended_at) < cutoff && !self.is_owed()?
            }
            None => self.info.origin.waiting == Waiting::Private && self.is_orphan(),
        })
    }
}
