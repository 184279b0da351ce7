//! `askform doctor`. It starts what it ticks, and changes nothing.

use std::path::Path;

use askform_session::Waiting;
use askform_tools::printable;
use clap::ValueEnum;
use rustix::fs::{Access, access};

use super::{setup, trial};
use crate::args::Agent;
use crate::config::{Config, origin};
use crate::output::{self, Exit};
use crate::surface::route::Surface;
use crate::surface::{popup, web};

pub(crate) fn run() -> Exit {
    let config = Config::load(None);
    let mut lines = surfaces(&config);
    lines.extend([String::new(), "Storage".into(), storage(&config)]);
    lines.extend(config.errors().iter().map(|error| format!("  ✗ {error}")));
    lines.extend([String::new(), "Agents".into()]);
    lines.extend(Agent::value_variants().iter().flat_map(|&agent| set_up(agent)));
    output::print(&printable(&lines.join("\n")))
}

fn row(is_good: bool, name: &str, remark: &str) -> String {
    format!("  {} {name:<12} {remark}", if is_good { '✓' } else { '✗' })
}

fn surfaces(config: &Config) -> Vec<String> {
    let is_attended = Surface::Inbox.is_at_hand(&origin("askform", Waiting::Blocking), config);
    let inbox = if is_attended {
        Ok("an inbox, or the Pi that this runs under, is open".into())
    } else {
        Err("neither `askform inbox` nor `askform web` is open".into())
    };
    let browser = match web::opener() {
        Some(program) if is_installed(&program) => Ok(format!("opens with {program}")),
        Some(program) => Err(format!("{program} is not installed")),
        None => Err("there is no display, and $BROWSER is not set".into()),
    };
    let all: [(&str, Result<String, String>); 3] =
        [("inbox", inbox), ("popup", popup::examine()), ("browser", browser)];
    let mut lines = vec![match all.iter().find(|(_, state)| state.is_ok()) {
        Some((name, _)) => format!("A form would appear in: {name}"),
        None => "No form would appear here, except in Claude Code's own terminal. For other agents, keep `askform inbox` open in another terminal.".into(),
    }];
    lines.extend(all.iter().map(|(name, state @ (Ok(remark) | Err(remark)))| row(state.is_ok(), name, remark)));
    lines.push("  · terminal     Claude Code, once it is set up, shows forms in its own".into());
    lines.push("  · elicitation  Claude Code, Codex and Copilot CLI can show plain fields".into());
    lines
}

fn storage(config: &Config) -> String {
    let home = Path::new(config.inbox.home());
    let nearest = home.ancestors().find(|folder| folder.exists());
    if !nearest.is_some_and(|folder| folder.is_dir() && access(folder, Access::WRITE_OK).is_ok()) {
        return format!(
            "  ✗ {} cannot be written, so drafts are not kept. Set ASKFORM_HOME to a folder that can",
            home.display()
        );
    }
    match config.inbox.listing() {
        Ok(listing) if listing.errors.is_empty() => {
            format!("  ✓ {}: {} waiting", home.display(), listing.waiting.len())
        }
        Ok(listing) => format!(
            "  ✗ {}: {} waiting, {} unreadable. `askform inbox` names them",
            home.display(),
            listing.waiting.len(),
            listing.errors.len()
        ),
        Err(error) => format!("  ✗ its forms cannot be listed: {error}"),
    }
}

fn set_up(agent: Agent) -> Vec<String> {
    let (name, title) = agent.names();
    let absence = if is_installed(name) { String::new() } else { format!(" ({name} itself is not on the PATH)") };
    let changes = match setup::changes(agent, false) {
        Ok(changes) if changes.is_empty() => {
            let failures = failures(agent);
            let remark = if failures.is_empty() { "set up, and it answers" } else { "set up, but" };
            let heading = row(failures.is_empty(), title, &format!("{remark}{absence}"));
            return [heading].into_iter().chain(failures.iter().map(|failure| format!("      {failure}"))).collect();
        }
        // Few people have every agent.
        Ok(_) if !absence.is_empty() && setup::stored_commands(agent).iter().all(|(_, it)| it.is_none()) => {
            return vec![format!("  · {title:<12} not on the PATH, and not set up")];
        }
        Ok(changes) => changes,
        Err(reason) => return vec![row(false, title, &reason)],
    };
    let lacks = changes.iter().flat_map(|change| {
        change.entries.iter().map(|&(what, was_there)| {
            format!(
                "      {} {what}, in {}",
                if was_there { "has another path or other settings for" } else { "lacks" },
                change.path.display()
            )
        })
    });
    [row(false, title, &format!("run `askform setup {name}`{absence}"))].into_iter().chain(lacks).collect()
}

/// What does not work when it is started as the agent's files say, or what they turn off.
fn failures(agent: Agent) -> Vec<String> {
    let tried = setup::stored_commands(agent).into_iter().filter_map(|(what, stored)| {
        let reason = stored.map_or(Err("it cannot be found".to_owned()), |stored| trial::run(&stored)).err()?;
        Some(format!("{what} does not work: {reason}"))
    });
    let obstacle = match agent {
        Agent::Claude => super::claude::obstacle(),
        Agent::Codex => super::codex::obstacle(),
        _ => None,
    };
    tried.chain(obstacle.map(str::to_owned)).collect()
}

fn is_installed(program: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(program).is_file())
}
