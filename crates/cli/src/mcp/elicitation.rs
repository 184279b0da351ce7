//! Carries an [`Interview`] over the client's elicitation. Up to 2025-11-25 the server sends requests during the
//! call. From 2026-07-28 it returns them, and the client calls again with the response.

use askform_contracts::{Rejection, Reply};
use askform_form::Form;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ClientResult, ElicitRequest, ElicitResult, InputRequest,
    InputRequiredResult, ProtocolVersion, ServerRequest,
};
use rmcp::service::PeerRequestOptions;

use super::fields::Dialect;
use super::interview::Interview;
use super::{Call, respond};
use crate::config::Config;

const INPUT_NAME: &str = "form";
/// It speaks the newest protocol, but cannot show a form that has a multiple-choice field.
const CODEX: &str = "codex-mcp-client";

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A client that names no mode has the form mode.
pub(super) fn is_offered(call: &Call) -> bool {
    let capability = call.client_capabilities().and_then(|capabilities| capabilities.elicitation);
    capability.is_some_and(|modes| modes.form.is_some() || modes.url.is_none())
}

pub(super) async fn ask(form: Form, request: CallToolRequestParams, call: &Call) -> CallToolResponse {
    let speaks = |since: ProtocolVersion| call.protocol_version().is_some_and(|used| used.as_str() >= since.as_str());
    let draws_lists = call.client_info().is_none_or(|client| client.name != CODEX);
    let dialect = if speaks(ProtocolVersion::V_2025_11_25) && draws_lists { Dialect::Lists } else { Dialect::Scalars };
    let mut interview = Interview::new(form, Config::load(None).lang, dialect);
    let response = if speaks(ProtocolVersion::V_2026_07_28) {
        across_calls(&mut interview, request)
    } else {
        within_call(&mut interview, call).await.map(respond)
    };
    response.unwrap_or_else(|failure| {
        let message = format!("The client could not show the form ({failure}). Ask in your reply instead.");
        respond(interview.fail(&Rejection::new(Rejection::no_ui().code, &message)))
    })
}

async fn within_call(interview: &mut Interview, call: &Call) -> Result<Reply, Failure> {
    loop {
        let request = ServerRequest::ElicitRequest(next_request(interview)?);
        let mut pending = call.peer.send_cancellable_request(request, PeerRequestOptions::no_options()).await?;
        let response = tokio::select! {
            response = &mut pending.rx => response??,
            () = call.ct.cancelled() => {
                let _ = pending.cancel(Some("The tool call was cancelled.".into())).await;
                return Ok(interview.abort());
            }
        };
        let ClientResult::ElicitResult(result) = response else { return Err("its response was malformed".into()) };
        if let Some(reply) = interview.take(&result) {
            return Ok(reply);
        }
    }
}

/// The state is the list of earlier responses, which are replayed. It needs no signature: it holds nothing but
/// what the client itself has said, and all of it is checked again.
fn across_calls(interview: &mut Interview, request: CallToolRequestParams) -> Result<CallToolResponse, Failure> {
    let mut results: Vec<ElicitResult> = serde_json::from_str(request.request_state.as_deref().unwrap_or("[]"))?;
    let latest = request.input_responses.and_then(|mut responses| responses.remove(INPUT_NAME));
    results.extend(latest.map(serde_json::from_value).transpose()?);
    if let Some(reply) = results.iter().find_map(|result| interview.take(result)) {
        return Ok(respond(reply));
    }
    let requests = [(INPUT_NAME.to_owned(), InputRequest::Elicitation(next_request(interview)?))];
    Ok(InputRequiredResult::new(Some(requests.into()), Some(serde_json::to_string(&results)?)).into())
}

fn next_request(interview: &Interview) -> Result<ElicitRequest, Failure> {
    Ok(ElicitRequest::new(serde_json::from_value(interview.request())?))
}
