//! Tells the user that a form has started to wait. A model's text is only ever text in it.

use askform_core::{Label, Lang, shorten};
use serde::Serialize;

use super::entry::Entry;
use super::files::FormInfo;
use crate::settings::{Notify, Settings};

const BURST_GAP_MS: u64 = 60_000;
/// More than an asker can have waiting.
const BURST_SEARCHED: usize = 120;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Notification {
    /// For the terminal. It may be empty.
    pub sequence: String,
    /// A program and its arguments, to be run with no shell. It may be empty.
    pub command: Vec<String>,
}

impl FormInfo {
    pub fn agent(&self) -> Label {
        Label::new(&shorten(&self.origin.agent, 40))
    }

    /// The agent and its project.
    pub fn asker(&self) -> String {
        self.asker_in(self.origin.project())
    }

    /// The agent and all of its folder's path, for where there is room.
    pub fn asker_with_folder(&self, user_home: &str) -> String {
        let within = self.origin.cwd.strip_prefix(user_home).filter(|rest| rest.is_empty() || rest.starts_with('/'));
        let folder = within.map_or_else(|| self.origin.cwd.clone(), |rest| format!("~{rest}"));
        format!("{} · {}", self.agent(), Label::new(&shorten(&folder, 200)))
    }

    pub(super) fn asker_in(&self, project: &str) -> String {
        format!("{} · {}", self.agent(), Label::new(&shorten(project, 40)))
    }
}

impl Entry {
    /// `None` for most of the forms in a burst from one asker. The few others say how many wait.
    pub fn notification(
        &self,
        settings: &Settings,
        lang: Lang,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Option<Notification> {
        let body = match self.place_in_burst() {
            1 => Label::new(&self.info.title),
            n @ (2 | 10 | 100) => {
                Label::new(&format!("{} · {}", self.info.title, lang.fill("inbox.count", &[("n", &n)])))
            }
            _ => return None,
        };
        let title = format!("askform: {}", self.info.asker());
        let url = self.inbox.page_address(&self.id).unwrap_or_default();
        let command = match &settings.notify {
            Notify::Off => return Some(Notification::default()),
            Notify::Terminal => Vec::new(),
            Notify::Program(words) => {
                let values = [("{title}", &*title), ("{body}", &*body), ("{url}", &*url)];
                words.iter().map(|word| argument(word, &values)).collect()
            }
        };
        // A terminal whose screen belongs to an agent has no other place for the address.
        Some(Notification { sequence: sequence(&title, format!("{body} {url}").trim_end(), variable), command })
    }

    /// 1, unless other forms of its asker that still wait came shortly before it.
    fn place_in_burst(&self) -> usize {
        let origin = &self.info.origin;
        let earlier = self.inbox.entries_of(origin).rev().filter(|other| other.id < self.id).take(BURST_SEARCHED);
        let (mut place, mut later) = (1, self.info.created_at);
        for other in earlier {
            if later.saturating_sub(other.info.created_at) >= BURST_GAP_MS {
                break;
            }
            if other.info.origin.conversation == origin.conversation && other.is_awaited() {
                (place, later) = (place + 1, other.info.created_at);
            }
        }
        place
    }
}

fn argument(word: &str, values: &[(&str, &str)]) -> String {
    let filled = filled(word, values);
    // It must not pass for an option.
    if filled.starts_with('-') && !word.starts_with('-') { format!(" {filled}") } else { filled }
}

/// A name that stands in a value is not filled in again.
fn filled(word: &str, values: &[(&str, &str)]) -> String {
    let Some(((name, value), others)) = values.split_first() else { return word.to_owned() };
    word.split(name).map(|part| filled(part, others)).collect::<Vec<_>>().join(value)
}

fn sequence(title: &str, body: &str, variable: impl Fn(&str) -> Option<String>) -> String {
    let has = |name: &str, part: &str| variable(name).is_some_and(|value| !value.is_empty() && value.contains(part));
    // A semicolon would start another field.
    let (title, body) = (title.replace(';', ","), body.replace(';', ","));
    let sequence = if has("TERM", "dumb") || has("TERM", "linux") {
        return String::new();
    } else if has("TERM", "kitty") || has("KITTY_WINDOW_ID", "") {
        format!("\x1b]99;i=askform:d=0;{title}\x1b\\\x1b]99;i=askform:p=body;{body}\x1b\\")
    } else if has("TERM_PROGRAM", "iTerm") || has("LC_TERMINAL", "iTerm") {
        format!("\x1b]9;{title}: {body}\x07")
    } else {
        format!("\x1b]777;notify;{title};{body}\x07")
    };
    if has("TMUX", "") { format!("\x1bPtmux;{}\x1b\\", sequence.replace('\x1b', "\x1b\x1b")) } else { sequence }
}
