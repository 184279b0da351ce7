//! Sends Codex the endings of the forms that it did not wait for, whichever server asked them.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use askform_session::Entry;
use tokio::sync::RwLock;

use super::codex;
use super::handover::Unsent;
use crate::config::Config;
use crate::{output, watch};

/// A form gets its id at most this long before it can be found.
const POSTING_MS: u64 = 60_000;

#[derive(Clone, Default)]
pub(super) struct LateAnswers {
    pub unsent: Unsent,
    state: Arc<Mutex<State>>,
    /// Read while a message is on its way.
    sending: Arc<RwLock<()>>,
}

#[derive(Default)]
struct State {
    watched: HashSet<String>,
    /// How many calls wait for each form. Such a call gets the ending in the message's place.
    calls: HashMap<String, usize>,
}

/// Stands for a call, for as long as that waits.
pub(super) struct WaitingCall(LateAnswers, String);

impl LateAnswers {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// No server sends a message for this form while the call waits.
    pub(super) async fn call_waits_for(&self, entry: Option<&Entry>) -> Option<WaitingCall> {
        let entry = entry.filter(|entry| entry.conversation_to_tell().is_some())?;
        *self.state().calls.entry(entry.id.clone()).or_default() += 1;
        let call = WaitingCall(self.clone(), entry.id.clone());
        entry.claim_delivery();
        drop(self.sending.write().await);
        Some(call)
    }

    /// Watches every form that is promised to this agent, now and from now on.
    pub(super) async fn keep_promises(self, agent: String) {
        let (inbox, mut since) = (Config::load(None).inbox, 0);
        let look = || {
            let now = inbox.now();
            inbox.promised_to(&agent, since).into_iter().for_each(|entry| self.watch(entry));
            since = now.saturating_sub(POSTING_MS);
            false
        };
        // The folder may not have been there yet.
        watch::until(inbox.home(), look, || watch::folder(inbox.home())).await;
    }

    /// Sends the ending when it comes. If that fails it stays owed, for a call or for the next server.
    pub(super) fn watch(&self, entry: Entry) {
        let Some(thread) = entry.conversation_to_tell().map(str::to_owned) else { return };
        if self.state().watched.insert(entry.id.clone()) {
            tokio::spawn(self.clone().deliver(thread, entry));
        }
    }

    async fn deliver(self, thread: String, entry: Entry) {
        let is_called_for = || self.state().calls.get(&entry.id) > Some(&0) || self.unsent.has(&entry.id);
        let is_settled = || matches!(entry.is_collected(), Ok(true)) || (!is_called_for() && entry.is_due_from_here());
        watch::until(entry.home(), is_settled, || drop(entry.restore())).await;
        let _sending = self.sending.read().await;
        let (Ok(Some(ended)), true) = (entry.ending(), entry.is_due_from_here()) else { return };
        if !entry.is_news(ended) {
            return entry.collect();
        }
        match codex::deliver(&thread, &entry, &entry.reply(ended).text).await {
            Ok(true) => entry.collect(),
            Ok(false) => {}
            Err(error) => {
                entry.give_up_delivery();
                output::warn(&format_args!("`codex queue` did not take the answers: {error}"));
            }
        }
    }
}

impl Drop for WaitingCall {
    fn drop(&mut self) {
        self.0.state().calls.entry(self.1.clone()).and_modify(|count| *count -= 1);
    }
}
