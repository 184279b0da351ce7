//! Codex's hooks and files. The MCP server sends its messages, in `mcp/late.rs`.

use serde_json::{Value, json};

use super::conversation::{Conversation, Event};
use super::transcript::{self, Line};
use super::wanted::{Content, DAY_SECONDS, Entry, File, patient_server};
use crate::config::{VARIABLES, folder};

pub(super) const NAME: &str = askform_session::Origin::CODEX;
/// Codex passes a server only the variables that it names.
const MORE_VARIABLES: [&str; 10] = [
    "ASKFORM_HOME",
    "XDG_STATE_HOME",
    "CODEX_HOME",
    "TMUX",
    "TMUX_PANE",
    "TERM_PROGRAM",
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "XDG_CURRENT_DESKTOP",
    "DBUS_SESSION_BUS_ADDRESS",
];

pub(super) fn respond(conversation: &Conversation, input: &Value) -> Option<Value> {
    let text = |name: &str| input[name].as_str().map(str::to_owned);
    let event = match input["hook_event_name"].as_str()? {
        "Stop" => Event::Replied { reply: text("last_assistant_message")? },
        "UserPromptSubmit" => Event::Prompted { prompt: text("prompt")? },
        "PreToolUse" => {
            Event::Calling { arguments: input["tool_input"].clone(), reasons: transcript::reasons(input, read_line) }
        }
        _ => return None,
    };
    Some(json!({ "systemMessage": conversation.take(event)?.get("line")? }))
}

fn read_line(line: &Value) -> Vec<Line> {
    let (item, text) = (&line["payload"], |value: &Value| value.as_str().map(str::to_owned));
    match item["type"].as_str().filter(|_| line["type"] == "response_item") {
        Some("message") if item["role"] == "assistant" => item["content"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|part| text(&part["text"]))
            .map(Line::Said)
            .collect(),
        Some("function_call") => text(&item["call_id"]).map(Line::Call).into_iter().collect(),
        Some("reasoning") | None => Vec::new(),
        Some(_) => vec![Line::Heard],
    }
}

pub(super) fn files(program: &str) -> Vec<File> {
    let (home, variables) = (folder("CODEX_HOME", ".codex"), [&VARIABLES[..], &MORE_VARIABLES].concat());
    // Otherwise its default model could reach the tool only from a script, which does not wait for it.
    let server = json!({
        "command": program, "args": patient_server(), "enabled": true, "tool_timeout_sec": DAY_SECONDS,
        "env_vars": variables, "omit_tools_from": ["deferred", "code_mode"],
    });
    let hook = |what, event| Entry::hook(what, event, &[program, "hook", "codex"], json!({}));
    let hooks = vec![
        hook("the hook for questions in prose", ("Stop", "")),
        hook("the hook for a typed reply", ("UserPromptSubmit", "")),
        hook("the hook for the reasons of a call", ("PreToolUse", "mcp__askform__ask_rich_questions")),
    ];
    vec![
        File { path: home.join("config.toml"), content: Content::Toml(server) },
        File::json(home.join("hooks.json"), hooks),
    ]
}

/// Codex notes in its settings which hooks the user has trusted.
pub(super) fn obstacle() -> Option<&'static str> {
    let settings = std::fs::read_to_string(folder("CODEX_HOME", ".codex").join("config.toml")).ok()?;
    (!settings.contains("hooks.json:stop:")).then_some("its hooks are not trusted yet. Start Codex, which asks you")
}
