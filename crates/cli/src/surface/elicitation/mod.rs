//! Carries an [`Interview`] over the client's elicitation. Up to 2025-11-25 the server sends requests during the
//! call. From 2026-07-28 it returns them, and the client calls again with the response.

#[cfg(test)]
mod agreement;
mod fields;
mod interview;

use std::time::Instant;

use askform_core::{Changes, Edit, Ending};
use askform_session::{Asker, Closing, Session};
use askform_tools::{Code, Rejection};
use rmcp::RoleServer;
use rmcp::model::{
    CallToolRequestParams, ClientResult, ElicitRequest, InputRequest, InputRequiredResult, ProtocolVersion,
    ServerRequest,
};
use rmcp::service::{PeerRequestOptions, RequestContext};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) use self::fields::Dialect;
use self::interview::{Interview, Progress, Round};
use crate::config::Config;

const INPUT_NAME: &str = "form";

type Context = RequestContext<RoleServer>;
type Failure = Box<dyn std::error::Error + Send + Sync>;

pub(crate) enum Elicited {
    /// The user has seen nothing.
    Unseen,
    Close(Closing),
    /// The call is to return this, and will be made again with the response.
    InputRequired(InputRequiredResult),
}

/// What the client holds between rounds, so that any server can go on. It needs no signature: it holds nothing but
/// the client's own answers, and all of it is checked again.
#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    /// The form's id in the inbox.
    pub entry: Option<String>,
    progress: Progress,
    work: Changes,
    asked_at: u64,
    #[serde(skip)]
    response: Value,
}

impl State {
    /// `None` for a call that starts a form.
    pub(crate) fn of(request: &CallToolRequestParams) -> Result<Option<Self>, Rejection> {
        let Some(response) = request.input_responses.as_ref().and_then(|responses| responses.get(INPUT_NAME)) else {
            return Ok(None);
        };
        let state = serde_json::from_str(request.request_state.as_deref().unwrap_or(""));
        state.map(|state| Some(Self { response: response.clone(), ..state })).map_err(|error| unshown(&error))
    }
}

/// A client that names no mode has the form mode.
pub(crate) fn is_offered(context: &Context) -> bool {
    let capability = context.client_capabilities().and_then(|capabilities| capabilities.elicitation);
    capability.is_some_and(|modes| modes.form.is_some() || modes.url.is_none())
}

/// `dialect` is the client's own, if the protocol's is not what it can draw. `interrupted` withdraws the request.
pub(crate) async fn ask(
    (asker, warning): (&mut Asker, Option<&str>),
    (context, dialect): (&Context, Option<Dialect>),
    state: Option<State>,
    config: &Config,
    interrupted: impl Future<Output = ()>,
) -> Elicited {
    let speaks =
        |since: ProtocolVersion| context.protocol_version().is_some_and(|used| used.as_str() >= since.as_str());
    let dialect =
        dialect.unwrap_or(if speaks(ProtocolVersion::V_2025_11_25) { Dialect::Lists } else { Dialect::Scalars });
    let interview = Interview { asker, warning, progress: Progress::default(), lang: config.lang, dialect };
    let elicited = if speaks(ProtocolVersion::V_2026_07_28) {
        across_calls(interview, state, config.inbox.now())
    } else {
        within_call(interview, context, interrupted).await
    };
    elicited.unwrap_or_else(|failure| Elicited::Close(Closing::Failed(unshown(&failure))))
}

async fn within_call(
    mut interview: Interview<'_>,
    context: &Context,
    interrupted: impl Future<Output = ()>,
) -> Result<Elicited, Failure> {
    tokio::pin!(interrupted);
    loop {
        let (request, asked_at) = (ServerRequest::ElicitRequest(next_request(&interview)?), Instant::now());
        let mut pending = context.peer.send_cancellable_request(request, PeerRequestOptions::no_options()).await?;
        let response = tokio::select! {
            response = &mut pending.rx => response??,
            () = &mut interrupted => {
                let _ = pending.cancel(Some("The form has ended.".into())).await;
                return Ok(Elicited::Close(Closing::Ended(Ending::Aborted)));
            }
        };
        let ClientResult::ElicitResult(result) = response else { return Err("its response was malformed".into()) };
        if let Some(elicited) = take(&mut interview, &json!(result), asked_at.elapsed().as_millis().try_into()?) {
            return Ok(elicited);
        }
    }
}

fn across_calls(mut interview: Interview<'_>, state: Option<State>, now: u64) -> Result<Elicited, Failure> {
    if let Some(State { progress, work, asked_at, response, .. }) = state {
        // The response is to the fields that the answers gave then, whatever has been saved since.
        let mut then = interview.asker.form().sheet().blank();
        let _ = then.edit(&Edit::Restore { changes: work });
        let back = interview.asker.form().sheet().back_to_keeping_texts(then.answers());
        let _ = interview.asker.draft().edit(&back);
        interview.progress = progress;
        if let Some(elicited) = take(&mut interview, &response, now.saturating_sub(asked_at)) {
            return Ok(elicited);
        }
    }
    let requests = [(INPUT_NAME.to_owned(), InputRequest::Elicitation(next_request(&interview)?))];
    let (entry, work) = (interview.asker.id().map(str::to_owned), interview.asker.form().sheet().work());
    let state = State { entry, progress: interview.progress, work, asked_at: now, response: Value::Null };
    Ok(Elicited::InputRequired(InputRequiredResult::new(Some(requests.into()), Some(serde_json::to_string(&state)?))))
}

/// `None` if there is more to ask.
fn take(interview: &mut Interview<'_>, result: &Value, after_ms: u64) -> Option<Elicited> {
    match interview.take(result, after_ms) {
        Round::Unseen => Some(Elicited::Unseen),
        Round::Close(closing) => Some(Elicited::Close(closing)),
        Round::Another => {
            interview.asker.save();
            None
        }
    }
}

fn next_request(interview: &Interview<'_>) -> Result<ElicitRequest, Failure> {
    Ok(ElicitRequest::new(serde_json::from_value(interview.request())?))
}

fn unshown(failure: &dyn std::fmt::Display) -> Rejection {
    let message = format!("The client could not show the form ({failure}). Ask in your reply instead.");
    Rejection::new(Code::NoUi, &message)
}
