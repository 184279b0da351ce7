//! opencode's `question`, as the plugin passes it on. The response says how the plugin is to settle it.

use askform_tools::Status;
use serde_json::{Value, json};

use super::asking::{Decision, ask};
use super::questions;
use crate::surface::route::Surface;

pub(super) fn respond(input: &Value, surfaces: &[Surface]) -> Option<(Value, Decision)> {
    let call = questions::call(&input["questions"])?;
    let decision = ask("opencode", input, surfaces, true, |_| call.clone())?;
    let answers: Vec<Vec<String>> = match decision.details.status {
        Status::Submitted => {
            let flat = |worded: questions::Worded| {
                worded.answers.into_iter().chain(worded.notes.iter().map(|note| format!("[Note: {note}]"))).collect()
            };
            questions::worded(&decision).into_iter().map(flat).collect()
        }
        // A rejection carries no words, and these have what the user typed.
        Status::Chat => vec![vec![format!("[No answer. {}]", decision.text)]],
        _ => return Some((json!({ "route": "reject", "body": {} }), decision)),
    };
    Some((json!({ "route": "reply", "body": { "answers": answers } }), decision))
}
