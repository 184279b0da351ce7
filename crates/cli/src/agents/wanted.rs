//! What an agent's files are to hold.

use std::path::PathBuf;

use serde_json::{Value, json};

const SURFACES: [&str; 2] = ["--surfaces", "inbox,popup,browser,elicitation"];
pub(super) const DAY_SECONDS: u32 = 86_400;
/// Stands in a plugin's source for the command that it runs.
const COMMAND_IN_SOURCE: &str = "[\"askform\"]";
/// The start of the line that has it.
pub(super) const COMMAND_LINE: &str = "const COMMAND: string[] = ";

pub(super) struct File {
    pub path: PathBuf,
    pub content: Content,
}

pub(super) enum Content {
    Json(Vec<Entry>),
    /// The fields of `[mcp_servers.askform]`.
    Toml(Value),
    /// A file that is all ours, and what it is. Its first line says so.
    Own(&'static str, String),
    /// A folder that is all ours, and the name and content of each file in it. The first has the command.
    Folder(&'static str, Vec<(&'static str, String)>),
}

pub(super) struct Entry {
    pub what: &'static str,
    /// The keys that lead to it.
    pub keys: Vec<&'static str>,
    pub place: Place,
    pub value: Value,
}

pub(super) enum Place {
    /// An object that is ours. Fields that the user has added to it stay.
    Fields,
    /// One item in the user's list.
    Item,
    /// One group in a list of hooks, as Claude Code and Codex have them.
    Hook,
}

impl File {
    pub(super) fn json(path: PathBuf, entries: Vec<Entry>) -> Self {
        Self { path, content: Content::Json(entries) }
    }
}

impl Entry {
    pub(super) fn server(list: &'static str, value: Value) -> Self {
        Self { what: "the MCP server", keys: vec![list, "askform"], place: Place::Fields, value }
    }

    /// `more` are the hook's fields besides its command.
    pub(super) fn hook(
        what: &'static str,
        (event, matcher): (&'static str, &str),
        command: &[&str],
        mut more: Value,
    ) -> Self {
        let line = shlex::try_join(command.iter().copied()).unwrap_or_default();
        // A list of surfaces needs no quotes, and reads better without.
        (more["type"], more["command"]) =
            ("command".into(), line.replace(&format!("'{}'", SURFACES[1]), SURFACES[1]).into());
        let value = if matcher.is_empty() {
            json!({ "hooks": [more] })
        } else {
            json!({ "matcher": matcher, "hooks": [more] })
        };
        Self { what, keys: vec!["hooks", event], place: Place::Hook, value }
    }
}

pub(super) fn with_surfaces<'a>(words: &[&'a str]) -> Vec<&'a str> {
    [words, &SURFACES].concat()
}

/// The server's arguments, for an agent that is told to wait for a day. A call returns `pending` a little before that.
pub(super) fn patient_server() -> Vec<&'static str> {
    [with_surfaces(&["mcp"]), vec!["--pending-after", "86000"]].concat()
}

pub(super) fn plugin(source: &str, command: &[&str]) -> String {
    source.replace(COMMAND_IN_SOURCE, &json!(command).to_string())
}

/// What a field is to hold in place of `old`. A list of surfaces that the user has put into a command stays.
pub(super) fn in_place_of(old: &Value, wanted: &Value) -> Value {
    let words: Vec<String> = match old {
        Value::String(line) => shlex::split(line).unwrap_or_default(),
        list => serde_json::from_value(list.clone()).unwrap_or_default(),
    };
    let [flag, usual] = SURFACES;
    let Some(own) = words.iter().skip_while(|word| *word != flag).nth(1) else { return wanted.clone() };
    match wanted {
        Value::String(line) if own.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b',') => {
            line.replace(usual, own).into()
        }
        Value::Array(words) => {
            words.iter().map(|word| if word == usual { own.as_str().into() } else { word.clone() }).collect()
        }
        other => other.clone(),
    }
}
