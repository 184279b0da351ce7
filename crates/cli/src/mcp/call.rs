//! One call's wait for a form: through its surfaces, to its ending or to the client's limit.

use std::future::pending;
use std::time::Duration;

use askform_core::Ending;
use askform_session::{Asker, ClosedBy, Closing, Session, System, Waiting};
use askform_tools::{Delivery, Rejection, Reply, images_in};
use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock};
use serde_json::Value;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::Context;
use super::client::Client;
use super::handover::Unsent;
use crate::config::Config;
use crate::surface::elicitation::{self, Elicited, State};
use crate::surface::route::{Route, SpareFolder, Step, Surface, answered};
use crate::system::Unix;

/// Long enough to learn that no surface can show a form that is not waited for.
const FIRST_LOOK: Duration = Duration::from_millis(200);

const REPEAT: &str = "This result has been handed over before, and is no new answer. Do not act on it twice.";

/// A form that has not ended. It outlives a call that returns `pending`.
pub(super) struct Waiter {
    pub asker: Asker,
    pub route: Route,
    pub config: Config,
    pub spare: Option<SpareFolder>,
    /// When a call last waited for it, in milliseconds since 1970.
    pub attended_at: u64,
}

/// One call that waits for a form.
pub(super) struct Attempt<'a> {
    pub context: &'a Context,
    pub client: Client,
    /// False if the call is to return as soon as the form is on its way.
    pub waits: bool,
    pub state: Option<State>,
    pub delivery: Delivery,
    pub unsent: &'a Unsent,
}

enum End {
    Close(Closing),
    Unshown,
    /// The call ends, and the form goes on.
    Suspend(Option<CallToolResponse>),
}

impl Waiter {
    /// The response, and the form again if it still waits.
    pub(super) async fn attend(
        mut self,
        attempt: Attempt<'_>,
        closings: &Mutex<()>,
    ) -> (CallToolResponse, Option<Self>) {
        let Client { result_limit, shows_only_details: hides_draft, image_bytes, .. } = attempt.client;
        // Such a client is sent the text within the details, so the two share the limit.
        let limit = result_limit.map(|limit| if hides_draft { limit / 2 } else { limit });
        let Attempt { context, delivery, unsent, .. } = attempt;
        let closed = match self.wait(attempt).await {
            End::Suspend(response) => {
                self.asker.save();
                self.attended_at = self.config.inbox.now();
                let pending = Reply::pending(self.asker.id().unwrap_or(""), delivery);
                return (response.unwrap_or_else(|| respond(pending, 0)), Some(self));
            }
            End::Unshown => self.asker.withdraw(&Rejection::no_ui()),
            End::Close(closing) => {
                // An interruption reports the draft, wherever that was typed.
                let _closing = closings.lock().await;
                if matches!(closing, Closing::Ended(Ending::Aborted)) && !self.asker.form_mut().refresh() {
                    self.route.dismiss().await;
                    self.asker.form_mut().refresh();
                }
                self.asker.close(closing)
            }
        };
        let is_repeat = closed
            .owed
            .as_ref()
            .is_some_and(|entry| closed.by == ClosedBy::AnotherSurface && matches!(entry.is_collected(), Ok(true)));
        // A client reads no response to a call that it has cancelled.
        if let Some(entry) = closed.owed.filter(|_| !context.ct.is_cancelled()) {
            unsent.add(context.id.clone(), entry);
        }
        let mut reply = match limit {
            Some(limit) => closed.reply.fitted_to(limit, &closed.answers),
            None => closed.reply,
        };
        if is_repeat {
            reply.text = format!("{REPEAT}\n\n{}", reply.text);
        }
        (respond(if hides_draft { reply.without_draft() } else { reply }, image_bytes), None)
    }

    pub(super) fn at_elicitation(self, surfaces: &[Surface]) -> Self {
        let start = surfaces.iter().position(|&surface| surface == Surface::Elicitation).unwrap_or(0);
        Self { route: Route::new(&surfaces[start..]), ..self }
    }

    async fn wait(&mut self, Attempt { context, client, waits, mut state, .. }: Attempt<'_>) -> End {
        let entry = self.asker.form().entry().cloned();
        let (entry, warning) = (entry.as_ref(), self.spare.as_ref().map(|spare| spare.warning.as_str()));
        let deadline = if waits { client.patience } else { Some(FIRST_LOOK) }.map(|patience| Instant::now() + patience);
        let is_deferred = entry.is_some_and(|entry| entry.info.origin.waiting == Waiting::Deferred);
        let interruption = async |deadline: Option<Instant>| {
            tokio::select! {
                () = answered(entry) => End::Close(Closing::Elsewhere),
                () = context.ct.cancelled() => {
                    if is_deferred { End::Suspend(None) } else { End::Close(Closing::Ended(Ending::Aborted)) }
                }
                () = until(deadline) => End::Suspend(None),
            }
        };
        loop {
            let step = tokio::select! {
                biased;
                end = interruption(deadline) => return end,
                step = self.route.advance(entry, warning, &self.config) => step,
            };
            match step {
                Step::Exhausted { was_seen: false } => return End::Unshown,
                Step::Dropped if !is_deferred => return End::Close(Closing::Ended(Ending::Aborted)),
                Step::Exhausted { .. } | Step::Dropped => return interruption(deadline).await,
                // A client shows and logs whatever is typed into it, so a secret is never asked for there.
                Step::Elicit if !elicitation::is_offered(context) || self.asker.form().sheet().asks_for_secret() => {}
                Step::Elicit if !waits => return End::Suspend(None),
                Step::Elicit => {
                    if let (Some(entry), None) = (entry, &state) {
                        self.route.announce(entry, &self.config);
                    }
                    let mut end = None;
                    let deadline = if client.waits_for_elicitation { None } else { deadline };
                    let interrupted = async { end = Some(interruption(deadline).await) };
                    let (form, caller) = ((&mut self.asker, warning), (context, client.dialect));
                    match elicitation::ask(form, caller, state.take(), &self.config, interrupted).await {
                        Elicited::Unseen => {}
                        Elicited::Close(closing) => return end.unwrap_or(End::Close(closing)),
                        Elicited::InputRequired(required) => return End::Suspend(Some(required.into())),
                    }
                }
            }
            self.route.pass();
        }
    }
}

async fn until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => sleep_until(deadline).await,
        None => pending().await,
    }
}

/// Images that do not fit into `image_bytes` go by their paths, which the text has.
pub(super) fn respond(Reply { text, details, .. }: Reply, mut image_bytes: usize) -> CallToolResponse {
    let images = images_in(&details).into_iter().filter_map(|image| {
        let bytes = Unix.read(&image.path, image_bytes).ok()?;
        image_bytes = image_bytes.checked_sub(bytes.len())?;
        Some(ContentBlock::image(BASE64_STANDARD.encode(bytes), image.mime_type))
    });
    // Some clients give the model only the structured content. The text says what all the rest means, so it leads.
    let fields = details.as_object().cloned().into_iter().flatten();
    let details: Value = [("message".to_owned(), text.clone().into())].into_iter().chain(fields).collect();
    let mut result = CallToolResult::success([ContentBlock::text(text)].into_iter().chain(images).collect());
    result.is_error = Some(details.get("error").is_some());
    result.structured_content = Some(details);
    result.into()
}
