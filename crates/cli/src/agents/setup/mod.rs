//! `askform setup`. Every file is read and edited before any is written, so a broken one changes nothing.

mod json;
mod toml;
mod wanted;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use self::wanted::{Content, File};
use crate::args::Agent;
use crate::output::{self, Exit};

const BOM: &str = "\u{feff}";

pub(super) struct Change {
    pub path: PathBuf,
    /// Each entry that changes, and whether the file had a version of it.
    pub entries: Vec<(&'static str, bool)>,
    /// Empty if the file is to go.
    text: String,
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
    for Change { path, entries, text } in &changes {
        if !is_dry && let Err(error) = write(path, text) {
            return output::failure(&format_args!("cannot write {}: {error}", path.display()));
        }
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
    let changes: Vec<Change> = wanted::files(agent, &program()?).into_iter().map(named).collect::<Result<_, _>>()?;
    Ok(changes.into_iter().filter(|change| !change.entries.is_empty()).collect())
}

fn change(File { path, content }: &File, removes: bool) -> Result<Change, String> {
    let whole = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        Err(error) if error.kind() == ErrorKind::InvalidData => return Err("it is not UTF-8; save it as that".into()),
        read => read.map_err(|error| error.to_string())?,
    };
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
        Content::Plugin(source) => apply("the plugin for its question tool", &|text, removes| {
            if !text.is_empty() && text.lines().next() != source.lines().next() {
                return Err("askform did not write this file; move it away".into());
            }
            Ok(if removes { String::new() } else { source.clone() })
        })?,
    }
    if whole.starts_with(BOM) && !text.is_empty() {
        text.insert_str(0, BOM);
    }
    Ok(Change { path: path.clone(), entries, text })
}

/// A link stays a link, and a file keeps its permissions.
fn write(path: &Path, text: &str) -> io::Result<()> {
    let target = fs::canonicalize(path).or_else(|_| fs::read_link(path).map(|link| path.with_file_name("").join(link)));
    let target = target.unwrap_or_else(|_| path.to_owned());
    let text = match text {
        "" if !path.is_symlink() => return fs::remove_file(path),
        "" if path.extension().is_some_and(|it| it == "json" || it == "jsonc") => "{}\n",
        text => text,
    };
    let folder = target.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = fs::metadata(&target) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&target).map(drop).map_err(|failed| failed.error)
}
