//! Shows a hook's form for as long as some surface has it, and the agent waits.

use std::os::unix::process::parent_id;

use askform_core::Ending;
use askform_session::{AskedForm, Asker, Closed, Closing, Entry, Session, Waiting};
use askform_tools::{Call, Details, Rejection, Reply, Status};
use serde::Deserialize;
use serde_json::Value;
use tokio::signal::unix::{SignalKind, signal};

use super::conversation::Conversation;
use crate::output;
use crate::surface::route::{self, Route, Step, Surface, answered};

/// No signal says that a parent has died.
const PARENT_CHECK: std::time::Duration = std::time::Duration::from_secs(1);

/// What the user has done with a form.
pub(super) struct Decision {
    pub details: Details,
    /// As a model would read it.
    pub text: String,
    pub is_by_script: bool,
    /// Its form, if that is owed until the agent has been told.
    pub owed: Option<Entry>,
}

/// What a hook prints, and the form that is collected once it has.
pub(super) struct Response {
    pub output: Value,
    pub answered: Option<Entry>,
}

impl From<Value> for Response {
    fn from(output: Value) -> Self {
        Self { output, answered: None }
    }
}

impl Decision {
    /// `None` unless the user has submitted or cancelled it, or wants to chat.
    pub(super) fn of(reply: &Reply, owed: Option<Entry>) -> Option<Self> {
        let is_decided = matches!(reply.status, Status::Submitted | Status::Cancelled | Status::Chat);
        let (details, is_by_script) = (Details::deserialize(&reply.details).ok()?, reply.details["via"] == "script");
        is_decided.then(|| Self { details, text: reply.text.clone(), is_by_script, owed })
    }
}

/// The call is made only once some surface is at hand.
pub(super) fn ask(
    Conversation { mut origin, mut config }: Conversation,
    surfaces: &[Surface],
    is_for_model: bool,
    call: impl FnOnce() -> Call,
) -> Option<Decision> {
    origin.waiting = Waiting::Blocking;
    if !surfaces.iter().any(|surface| surface.is_at_hand(&origin, &config)) {
        return None;
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
    let _inside = runtime.enter();
    let interrupted = interruption().ok()?;
    let read = AskedForm::read(&call(), is_for_model, config.inbox.system(), &origin.cwd);
    let (asked, _) = read.inspect_err(|rejection| output::warn(rejection)).ok()?;
    if let Some(mut asker) = Asker::retry(&asked, &origin, config.environment()) {
        return decision(asker.close(Closing::Elsewhere));
    }
    let opened = route::post(&asked, &origin, &mut config);
    let (mut asker, spare) = opened.inspect_err(|rejection| output::warn(rejection)).ok()?;
    let (entry, warning) = (asker.form().entry()?.clone(), spare.as_ref().map(|spare| spare.warning.as_str()));
    let (mut route, mut was_interrupted) = (Route::new(surfaces), false);
    let was_unseen = runtime.block_on(async {
        let was_unseen = tokio::select! {
            () = answered(Some(&entry)) => return false,
            () = interrupted => {
                was_interrupted = true;
                false
            }
            step = route.advance_without_client(&entry, warning, &config) => matches!(step, Step::Exhausted { was_seen: false }),
        };
        if !entry.has_ended() {
            route.dismiss().await;
        }
        was_unseen
    });
    asker.form_mut().refresh();
    let closed =
        if was_unseen { asker.withdraw(&Rejection::no_ui()) } else { asker.close(Closing::Ended(Ending::Aborted)) };
    config.sweep();
    // An agent that no longer waits reads nothing, so an answer that has just come stays owed.
    decision(closed).filter(|_| !was_interrupted)
}

fn decision(closed: Closed) -> Option<Decision> {
    Decision::of(&closed.reply, closed.owed)
}

/// Returns when the agent no longer waits: it has said so, or has died.
pub(super) fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    let [terminate, interrupt, hangup] =
        [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup()].map(signal);
    let (mut terminate, mut interrupt, mut hangup, parent) = (terminate?, interrupt?, hangup?, parent_id());
    Ok(async move {
        while parent_id() == parent {
            tokio::select! {
                _ = terminate.recv() => return,
                _ = interrupt.recv() => return,
                _ = hangup.recv() => return,
                () = tokio::time::sleep(PARENT_CHECK) => {}
            }
        }
    })
}
