//! opencode's `question`, as its plugin passes it on, and its files.

use askform_tools::{Call, Status};
use serde_json::{Value, json};

use super::asking::{Response, ask};
use super::conversation::Conversation;
use super::questions;
use super::wanted::{Content, Entry, File, plugin, with_surfaces};
use crate::config::{folder, variable};
use crate::surface::route::Surface;

pub(super) const NAME: &str = "opencode";

/// The response says how the plugin is to settle the question.
pub(super) fn respond(conversation: Conversation, input: &Value, surfaces: &[Surface]) -> Option<Response> {
    let call = Call { reasons: input["reasons"].as_str().map(str::to_owned), ..questions::call(&input["questions"])? };
    let decision = ask(conversation, surfaces, true, || call)?;
    let flat = |worded: questions::Worded| -> Vec<String> {
        worded.answers.into_iter().chain(worded.notes.iter().map(|note| format!("[Note: {note}]"))).collect()
    };
    let reply = |answers: Vec<Vec<String>>| json!({ "route": "reply", "body": { "answers": answers } });
    let output = match decision.details.status {
        Status::Submitted => reply(questions::worded(&decision).into_iter().map(flat).collect()),
        // A rejection carries no words, and these have what the user typed.
        Status::Chat => reply(vec![vec![format!("[No answer. {}]", decision.text)]]),
        _ => json!({ "route": "reject", "body": {} }),
    };
    Some(Response { output, answered: decision.owed })
}

/// Both versions read the server from this place, and version 1 from no other.
pub(super) fn files(program: &str) -> Vec<File> {
    let usual = folder("XDG_CONFIG_HOME", ".config").join("opencode");
    let home = variable("OPENCODE_CONFIG_DIR").map_or(usual, |_| folder("OPENCODE_CONFIG_DIR", ""));
    let config =
        Some(home.join("opencode.jsonc")).filter(|path| path.exists()).unwrap_or_else(|| home.join("opencode.json"));
    let server =
        json!({ "type": "local", "command": with_surfaces(&[program, "mcp"]), "enabled": true, "codemode": false });
    let source = plugin(include_str!("plugin.ts"), &with_surfaces(&[program, "hook", "opencode"]));
    vec![
        File::json(config, vec![Entry::server("mcp", server)]),
        File { path: home.join("plugins/askform.ts"), content: Content::Own("the plugin", source) },
    ]
}
