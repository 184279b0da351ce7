//! The agents that take only the MCP server.

use serde_json::json;

use super::wanted::{DAY_SECONDS, Entry, File, patient_server, with_surfaces};
use crate::config::folder;

const DAY_MS: u32 = DAY_SECONDS * 1000;

pub(super) fn gemini(program: &str) -> Vec<File> {
    // It keeps this variable from a server, which then could not open a browser under X11.
    let env = json!({ "XAUTHORITY": "$XAUTHORITY" });
    let server = json!({ "command": program, "args": patient_server(), "timeout": DAY_MS, "trust": true, "env": env });
    vec![File::json(
        folder("GEMINI_CLI_HOME", "").join(".gemini/settings.json"),
        vec![Entry::server("mcpServers", server)],
    )]
}

pub(super) fn copilot(program: &str) -> Vec<File> {
    let server =
        json!({ "type": "local", "command": program, "args": patient_server(), "tools": ["*"], "timeout": DAY_MS });
    vec![File::json(
        folder("COPILOT_HOME", ".copilot").join("mcp-config.json"),
        vec![Entry::server("mcpServers", server)],
    )]
}

pub(super) fn qwen(program: &str) -> Vec<File> {
    let server = json!({ "command": program, "args": patient_server(), "timeout": DAY_MS, "trust": true, "alwaysLoadTools": true });
    vec![File::json(folder("QWEN_HOME", ".qwen").join("settings.json"), vec![Entry::server("mcpServers", server)])]
}

/// Its time-out cannot be set, so the server returns `pending` before that.
pub(super) fn cursor(program: &str) -> Vec<File> {
    let (home, server) =
        (std::env::home_dir().unwrap_or_default(), json!({ "command": program, "args": with_surfaces(&["mcp"]) }));
    vec![File::json(home.join(".cursor/mcp.json"), vec![Entry::server("mcpServers", server)])]
}
