//! One call's wait for a form: through its surfaces, to its ending or to the client's limit.

use std::future::pending;
use std::time::Duration;

use askform_contracts::internal::{
    Closing, Delivery, MAX_IMAGE_BYTES, Pending, Session, System, Waiting, can_be_elicited, images_in,
};
use askform_contracts::{Rejection, Reply};
use askform_form::Ending;
use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock};
use serde_json::Value;
use tempfile::TempDir;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::Context;
use super::client::Client;
use crate::config::Config;
use crate::surface::elicitation::{self, Elicited, State};
use crate::surface::route::{Route, Step, Surface, answered};
use crate::system::Unix;

/// Long enough to learn that no surface can show a form that is not waited for.
const FIRST_LOOK: Duration = Duration::from_millis(200);

/// A form that has not ended. It outlives a call that returns `pending`.
pub(super) struct Waiter {
    pub session: Session,
    pub route: Route,
    pub config: Config,
    /// A warning, with the folder that stands in for one that cannot be written.
    pub stand_in: Option<(String, TempDir)>,
    /// When a call last waited for it, in milliseconds since 1970.
    pub attended_at: u64,
}

pub(super) struct Visit<'a> {
    pub context: &'a Context,
    pub client: Client,
    /// False if the call is to return as soon as the form is on its way.
    pub waits: bool,
    pub state: Option<State>,
    pub delivery: Delivery,
}

enum End {
    Close(Closing),
    Unshown,
    /// The call ends, and the form goes on.
    Suspend(Option<CallToolResponse>),
}

impl Waiter {
    /// The response, and the form again if it still waits.
    pub(super) async fn attend(mut self, visit: Visit<'_>, closings: &Mutex<()>) -> (CallToolResponse, Option<Self>) {
        let (limit, hides_draft) = (visit.client.result_limit, visit.client.shows_only_details);
        let delivery = visit.delivery;
        let reply = match self.wait(visit).await {
            End::Suspend(response) => {
                self.session.save();
                self.attended_at = self.config.inbox.now();
                let Pending { text, details } = Pending::new(self.session.id().unwrap_or(""), delivery);
                return (response.unwrap_or_else(|| respond_with(text, details)), Some(self));
            }
            End::Unshown => self.session.withdraw(&Rejection::no_ui()),
            End::Close(closing) => {
                // An interruption reports the draft, wherever that was typed.
                let _closing = closings.lock().await;
                if matches!(closing, Closing::Ended(Ending::Aborted)) && !self.session.refresh() {
                    self.route.dismiss().await;
                    self.session.refresh();
                }
                let closed = self.session.close(closing);
                match limit {
                    Some(limit) => closed.reply.fitted_to(limit, &closed.answers),
                    None => closed.reply,
                }
            }
        };
        (respond(if hides_draft { reply.without_draft() } else { reply }), None)
    }

    pub(super) fn at_elicitation(self, surfaces: &[Surface]) -> Self {
        let start = surfaces.iter().position(|&surface| surface == Surface::Elicitation).unwrap_or(0);
        Self { route: Route::new(&surfaces[start..]), ..self }
    }

    async fn wait(&mut self, Visit { context, client, waits, mut state, .. }: Visit<'_>) -> End {
        let entry = self.session.entry().cloned();
        let (entry, warning) = (entry.as_ref(), self.stand_in.as_ref().map(|(warning, _)| warning.as_str()));
        let deadline = if waits { client.patience } else { Some(FIRST_LOOK) }.map(|patience| Instant::now() + patience);
        let is_deferred = entry.is_some_and(|entry| entry.cover.origin.waiting == Waiting::Deferred);
        // The session gives the ending that came first, whatever it is closed with.
        let interruption = async |deadline: Option<Instant>| {
            tokio::select! {
                () = answered(entry) => End::Close(Closing::Ended(Ending::Aborted)),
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
                Step::Elicit if !elicitation::is_offered(context) || !can_be_elicited(self.session.sheet()) => {}
                Step::Elicit if !waits => return End::Suspend(None),
                Step::Elicit => {
                    if let (Some(entry), None) = (entry, &state) {
                        self.route.announce(entry, &self.config);
                    }
                    let mut end = None;
                    let deadline = if client.waits_for_elicitation { None } else { deadline };
                    let interrupted = async { end = Some(interruption(deadline).await) };
                    let (form, caller) = ((&mut self.session, warning), (context, client.dialect));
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

pub(super) fn respond(reply: Reply) -> CallToolResponse {
    respond_with(reply.text, reply.details)
}

fn respond_with(text: String, mut details: Value) -> CallToolResponse {
    // Some clients give the model only the structured content, where a draft could pass for answers.
    if details["status"] != "submitted" {
        details["message"] = text.clone().into();
    }
    let images = images_in(&details).into_iter().filter_map(|image| {
        Some(ContentBlock::image(
            BASE64_STANDARD.encode(Unix.read(&image.path, MAX_IMAGE_BYTES).ok()?),
            image.mime_type,
        ))
    });
    let mut result = CallToolResult::success([ContentBlock::text(text)].into_iter().chain(images).collect());
    result.is_error = Some(details.get("error").is_some());
    result.structured_content = Some(details);
    result.into()
}
