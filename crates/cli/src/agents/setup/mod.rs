//! `askform setup`. Every file is read and edited before any is written, so a broken one changes nothing.

mod json;
mod toml;
mod writing;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use self::writing::Writing;
use super::wanted::{COMMAND_LINE, Content, File};
use super::{claude, codex, mcp_only, opencode};
use crate::args::Agent;
use crate::output::{self, Exit};

const BOM: &str = "\u{feff}";

pub(super) struct Change {
    pub path: PathBuf,
    /// Each entry that changes, and whether the file had a version of it.
    pub entries: Vec<(&'static str, bool)>,
    /// The new text of each of its files. It is empty if that is to go.
    texts: Vec<(PathBuf, String)>,
}

impl Agent {
    /// Its program, and what the user calls it.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Claude => ("claude", claude::NAME),
            Self::Codex => ("codex", codex::NAME),
            Self::Opencode => ("opencode", opencode::NAME),
            Self::Gemini => ("gemini", "Gemini CLI"),
            Self::Copilot => ("copilot", "Copilot CLI"),
            Self::Qwen => ("qwen", "Qwen Code"),
            Self::Cursor => ("cursor", "Cursor"),
        }
    }

    fn files(self) -> Result<Vec<File>, String> {
        let files = match self {
            Self::Claude => claude::files,
            Self::Codex => codex::files,
            Self::Opencode => opencode::files,
            Self::Gemini => mcp_only::gemini,
            Self::Copilot => mcp_only::copilot,
            Self::Qwen => mcp_only::qwen,
            Self::Cursor => mcp_only::cursor,
        };
        Ok(files(&program()?))
    }
}

pub(crate) fn run(agent: Agent, is_dry: bool, removes: bool) -> Exit {
    let (name, title) = agent.names();
    let changes = match changes(agent, removes) {
        Ok(changes) => changes,
        Err(reason) => {
            output::warn(&format_args!("{reason}. Nothing was changed."));
            return Exit::BadInput;
        }
    };
    if !is_dry && let Err(reason) = write(&changes) {
        return output::failure(&reason);
    }
    for Change { path, entries, .. } in &changes {
        output::print(&path.display().to_string());
        for &(what, was_there) in entries {
            let verbs = if removes {
                ["removed", "would remove"]
            } else if was_there {
                ["updated", "would update"]
            } else {
                ["added", "would add"]
            };
            output::print(&format!("  {} {what}", verbs[usize::from(is_dry)]));
        }
    }
    if !removes && program().is_ok_and(|program| program.contains("/_npx/")) {
        output::warn(
            &"this copy is in npx's cache, which may be emptied. Run `npm install --global askform`, and set up again.",
        );
    }
    if matches!(agent, Agent::Codex) && !removes && !is_dry && !changes.is_empty() {
        output::print("Codex will ask you once to trust the hooks.");
    }
    output::print(&match (changes.is_empty(), removes) {
        (true, true) => format!("askform is not set up in {title}. Nothing was changed."),
        (true, false) => format!("askform is set up in {title} already. Nothing was changed."),
        _ if is_dry => "Nothing was changed.".to_owned(),
        (false, true) => format!("Restart {title} for this to apply."),
        (false, false) => format!("Restart {title} for this to apply. `askform setup {name} --remove` undoes it."),
    })
}

/// The binary itself, also when a launcher has started it.
fn program() -> Result<String, String> {
    let path = std::env::current_exe()
        .and_then(fs::canonicalize)
        .map_err(|error| format!("askform cannot find its own file: {error}"))?;
    path.into_os_string().into_string().map_err(|_| "askform's own path is not UTF-8".to_owned())
}

/// An error names the file.
pub(super) fn changes(agent: Agent, removes: bool) -> Result<Vec<Change>, String> {
    let named = |file: File| change(&file, removes).map_err(|reason| format!("{}: {reason}", file.path.display()));
    let changes: Vec<Change> = agent.files()?.into_iter().map(named).collect::<Result<_, _>>()?;
    Ok(changes.into_iter().filter(|change| !change.entries.is_empty()).collect())
}

fn write(changes: &[Change]) -> Result<(), String> {
    let mut writing = Writing::default();
    for (path, text) in changes.iter().flat_map(|change| &change.texts) {
        writing
            .prepare(path, text)
            .map_err(|error| format!("cannot write {}: {error}. Nothing was changed.", path.display()))?;
    }
    writing.finish().map_err(|error| format!("not every file could be put in place: {error}"))
}

/// What the agent's own files tell it to start: each server, hook and plugin, with a `command` and perhaps `args`.
pub(super) fn stored_commands(agent: Agent) -> Vec<(&'static str, Option<Value>)> {
    let in_source = |path: &Path| {
        let line = read(path).ok()?.lines().find_map(|line| line.strip_prefix(COMMAND_LINE).map(str::to_owned))?;
        Some(json!({ "command": serde_json::from_str::<Value>(line.trim_end_matches(';')).ok()? }))
    };
    let of_file = |File { path, content }: File| match content {
        Content::Json(entries) => {
            let (text, starting) =
                (read(&path).unwrap_or_default(), entries.iter().filter(|entry| entry.value.is_object()));
            starting.map(|entry| (entry.what, json::stored(&text, entry))).collect()
        }
        Content::Toml(_) => vec![("the MCP server", toml::stored(&read(&path).unwrap_or_default()))],
        Content::Own(what, _) => vec![(what, in_source(&path))],
        Content::Folder(what, parts) => vec![(what, in_source(&path.join(parts[0].0)))],
    };
    agent.files().unwrap_or_default().into_iter().flat_map(of_file).collect()
}

fn read(path: &Path) -> Result<String, String> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) if error.kind() == ErrorKind::InvalidData => Err("it is not UTF-8; save it as that".into()),
        read => read.map_err(|error| error.to_string()),
    }
}

fn check_own(text: &str, source: &str) -> Result<(), String> {
    if text.lines().next() == source.lines().next() {
        Ok(())
    } else {
        Err("askform did not write this; move it away".into())
    }
}

fn change_of_folder(
    path: &Path,
    what: &'static str,
    parts: &[(&str, String)],
    removes: bool,
) -> Result<Change, String> {
    let was_there = path.exists();
    if was_there {
        check_own(&read(&path.join(parts[0].0))?, &parts[0].1)?;
    }
    let mut texts: Vec<_> = parts.iter().map(|(name, text)| (path.join(name), text.clone())).collect();
    texts.retain(|(path, text)| !removes && read(path).as_ref() != Ok(text));
    texts.extend((removes && was_there).then(|| (path.to_owned(), String::new())));
    let entries = (!texts.is_empty()).then_some((what, was_there)).into_iter().collect();
    Ok(Change { path: path.to_owned(), entries, texts })
}

fn change(File { path, content }: &File, removes: bool) -> Result<Change, String> {
    if let Content::Folder(what, parts) = content {
        return change_of_folder(path, what, parts, removes);
    }
    let whole = read(path)?;
    let (mut text, mut entries) = (whole.trim_start_matches(BOM).to_owned(), Vec::new());
    let mut apply = |what: &'static str, edit: &dyn Fn(&str, bool) -> Result<String, String>| {
        let edited = edit(&text, removes)?;
        if edited != text {
            entries.push((what, edit(&text, true)? != text));
        }
        text = edited;
        Ok::<(), String>(())
    };
    match content {
        Content::Json(all) => {
            all.iter().try_for_each(|entry| apply(entry.what, &|text, removes| json::edit(text, entry, removes)))?;
        }
        Content::Toml(fields) => apply("the MCP server", &|text, removes| toml::edit(text, fields, removes))?,
        Content::Folder(..) => {}
        Content::Own(what, source) => apply(what, &|text, removes| {
            if !text.is_empty() {
                check_own(text, source)?;
            }
            Ok(if removes { String::new() } else { source.clone() })
        })?,
    }
    if whole.starts_with(BOM) && !text.is_empty() {
        text.insert_str(0, BOM);
    }
    Ok(Change { path: path.clone(), entries, texts: vec![(path.clone(), text)] })
}
