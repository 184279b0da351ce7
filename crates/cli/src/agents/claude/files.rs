//! What Claude Code's files are to hold.

use askform_tools::json_file;
use serde_json::json;

use super::{OWN_TOOL, PLAN, QUESTIONS};
use crate::agents::wanted::{Content, DAY_SECONDS, Entry, File, Place, plugin, with_surfaces};
use crate::config::folder;

/// It shows while a hook blocks, and cannot change.
const WAITING: &str = "Waiting for your answer in askform. Run `askform web` or `askform inbox` if you do not see it";

pub(in crate::agents) fn files(program: &str) -> Vec<File> {
    let (home, command) = (folder("CLAUDE_CONFIG_DIR", ".claude"), [program, "hook", "claude"]);
    let as_role = |role| [&command[..], &["--role", role]].concat();
    let asking = |what, tool| {
        let more = json!({ "timeout": DAY_SECONDS, "statusMessage": WAITING });
        Entry::hook(what, ("PreToolUse", tool), &with_surfaces(&as_role("ask")), more)
    };
    let both = format!("{QUESTIONS}|{PLAN}");
    let settings = vec![
        asking("the hook for AskUserQuestion", QUESTIONS),
        asking("the hook for ExitPlanMode", PLAN),
        Entry::hook("the hook that notifies", ("PreToolUse", &both), &with_surfaces(&as_role("announce")), json!({})),
        Entry::hook("the hook that sets a plan's mode", ("PermissionRequest", &both), &as_role("decide"), json!({})),
        Entry::hook("the hook for the reasons of a call", ("PreToolUse", OWN_TOOL), &command, json!({})),
        Entry {
            what: "the permission to call askform's tools",
            keys: vec!["permissions", "allow"],
            place: Place::Item,
            value: "mcp__askform".into(),
        },
    ];
    let server = json!({ "type": "stdio", "command": program, "args": with_surfaces(&["mcp"]), "alwaysLoad": true });
    let manifest = json!({ "name": "askform", "version": env!("CARGO_PKG_VERSION"), "description": "Shows askform in this terminal" });
    // A plugin in this folder is loaded with no marketplace and no step of installing.
    let parts = vec![
        ("hooks/register.ts", plugin(include_str!("register.ts"), &command)),
        ("hooks/hooks.json", format!("{}\n", json!({ "modules": ["./register.ts"] }))),
        (".claude-plugin/plugin.json", format!("{manifest}\n")),
    ];
    vec![
        File::json(home.join("settings.json"), settings),
        File::json(folder("CLAUDE_CONFIG_DIR", "").join(".claude.json"), vec![Entry::server("mcpServers", server)]),
        File { path: home.join("skills/askform"), content: Content::Folder("the mod", parts) },
    ]
}

/// A setting of the user's that keeps all this from running.
pub(in crate::agents) fn obstacle() -> Option<&'static str> {
    let settings =
        json_file::parse(&std::fs::read(folder("CLAUDE_CONFIG_DIR", ".claude").join("settings.json")).ok()?).ok()?;
    if settings["disableAllHooks"] == true {
        return Some("`disableAllHooks` in settings.json turns the hooks and the mod off");
    }
    (settings["enabledPlugins"]["askform@skills-dir"] == false)
        .then_some("the mod is disabled, so forms open somewhere else")
}
