//! What each agent's files are to hold.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::args::Agent;
use crate::config::{VARIABLES, folder};

const SURFACES: [&str; 2] = ["--surfaces", "inbox,popup,browser,elicitation"];
pub(super) const HOOKED_TOOLS: [&str; 2] = ["AskUserQuestion", "ExitPlanMode"];
const DAY_SECONDS: u32 = 86_400;
/// A call returns `pending` a little before the day that the agent is told to wait.
const PENDING_AFTER: [&str; 2] = ["--pending-after", "86000"];
/// Codex passes a server only the variables that it names.
const FOR_CODEX: [&str; 10] = [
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

pub(super) struct File {
    pub path: PathBuf,
    pub content: Content,
}

pub(super) enum Content {
    Json(Vec<Entry>),
    /// The fields of `[mcp_servers.askform]`.
    Toml(Value),
    /// A file that is all ours.
    Plugin(String),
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
    /// One group in a list of Claude Code's hooks.
    Hook,
}

impl Agent {
    pub(crate) fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Claude => ("claude", "Claude Code"),
            Self::Codex => ("codex", "Codex"),
            Self::Opencode => ("opencode", "opencode"),
            Self::Gemini => ("gemini", "Gemini CLI"),
        }
    }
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

pub(super) fn files(agent: Agent, program: &str) -> Vec<File> {
    let mcp = |patience: &[&'static str]| [&["mcp"], &SURFACES[..], patience].concat();
    let server = |keys: [&'static str; 2], value| Entry {
        what: "the MCP server",
        keys: keys.into(),
        place: Place::Fields,
        value,
    };
    let json_file = |path, entries| File { path, content: Content::Json(entries) };
    match agent {
        Agent::Claude => {
            let command =
                format!("{} hook claude {}", shlex::try_quote(program).unwrap_or_default(), SURFACES.join(" "));
            let hook = |what, tool: &str| Entry {
                what,
                keys: vec!["hooks", "PreToolUse"],
                place: Place::Hook,
                value: json!({ "matcher": tool, "hooks": [{ "type": "command", "command": command, "timeout": DAY_SECONDS }] }),
            };
            let entries = vec![
                hook("the hook for AskUserQuestion", HOOKED_TOOLS[0]),
                hook("the hook for ExitPlanMode", HOOKED_TOOLS[1]),
                Entry {
                    what: "leave to use askform's tools unasked",
                    keys: vec!["permissions", "allow"],
                    place: Place::Item,
                    value: "mcp__askform".into(),
                },
            ];
            let fields = json!({ "type": "stdio", "command": program, "args": mcp(&[]), "alwaysLoad": true });
            vec![
                json_file(folder("CLAUDE_CONFIG_DIR", ".claude").join("settings.json"), entries),
                json_file(
                    folder("CLAUDE_CONFIG_DIR", "").join(".claude.json"),
                    vec![server(["mcpServers", "askform"], fields)],
                ),
            ]
        }
        Agent::Codex => {
            let variables = [&VARIABLES[..], &FOR_CODEX].concat();
            let fields = json!({ "command": program, "args": mcp(&PENDING_AFTER), "enabled": true, "tool_timeout_sec": DAY_SECONDS, "env_vars": variables });
            vec![File { path: folder("CODEX_HOME", ".codex").join("config.toml"), content: Content::Toml(fields) }]
        }
        Agent::Gemini => {
            let fields = json!({ "command": program, "args": mcp(&PENDING_AFTER), "timeout": DAY_SECONDS * 1000, "trust": true });
            vec![json_file(
                folder("GEMINI_CLI_HOME", "").join(".gemini/settings.json"),
                vec![server(["mcpServers", "askform"], fields)],
            )]
        }
        Agent::Opencode => {
            let usual = folder("XDG_CONFIG_HOME", ".config").join("opencode");
            let home =
                crate::config::variable("OPENCODE_CONFIG_DIR").map_or(usual, |_| folder("OPENCODE_CONFIG_DIR", ""));
            let config = Some(home.join("opencode.jsonc"))
                .filter(|path| path.exists())
                .unwrap_or_else(|| home.join("opencode.json"));
            let command = [&[program], &mcp(&[])[..]].concat();
            let hook = json!([&[program, "hook", "opencode"], &SURFACES[..]].concat());
            let plugin = include_str!("opencode-plugin.ts").replace("[\"askform\"]", &hook.to_string());
            vec![
                json_file(
                    config,
                    vec![server(["mcp", "askform"], json!({ "type": "local", "command": command, "enabled": true }))],
                ),
                File { path: home.join("plugins/askform.ts"), content: Content::Plugin(plugin) },
            ]
        }
    }
}
