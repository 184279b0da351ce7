//! What a model is told of the forms that a compaction has taken out of its context.

use askform_core::Ending;
use askform_session::{Inbox, Origin};
use askform_tools::{Tool, quoted};
use serde::Deserialize;

const MAX_BYTES: usize = 4000;
const OPEN_FORMS: usize = 5;
/// In characters, not graphemes, so that the open forms can never take all the room.
const TITLE_LENGTH: usize = 50;
const HEADING: &str = "These answers were submitted before the summary. They are given word for word, newest form first. Where the summary differs, they stand.";
const LEFT_OUT: &str = "Some answers are left out for lack of room. Do not guess them.";

/// A result, as the session has stored it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StoredResult {
    /// It may be a later version's.
    pub tool: String,
    pub text: String,
    /// JSON.
    pub details: String,
}

impl StoredResult {
    fn is_submitted(&self) -> bool {
        let summary = || Tool::from_name(&self.tool)?.summary(&serde_json::from_str(&self.details).ok()?);
        summary().is_some_and(|summary| summary.ending == Ending::Submitted)
    }
}

/// `results` are oldest first. `None` if there is nothing to say.
pub(crate) fn reminder(results: &[StoredResult], inbox: &Inbox, origin: &Origin) -> Option<String> {
    let open = inbox.entries_of(origin).rev().filter(|entry| !entry.has_ended() && !entry.is_orphan()).take(OPEN_FORMS);
    let mut parts: Vec<String> = open
        .map(|entry| {
            format!(
                "The form {} (id {}) is still open: the user has decided nothing in it yet.",
                quoted(&entry.info.title.chars().take(TITLE_LENGTH).collect::<String>(), TITLE_LENGTH),
                entry.id
            )
        })
        .collect();
    let mut submitted = results.iter().rev().filter(|result| result.is_submitted()).peekable();
    parts.extend(submitted.peek().map(|_| HEADING.to_owned()));
    let mut room = MAX_BYTES - LEFT_OUT.len() - parts.iter().map(|part| part.len() + 2).sum::<usize>();
    for result in submitted {
        let mut is_whole = true;
        for (index, answer) in answers_in(&result.text).into_iter().enumerate() {
            if answer.len() + 2 <= room {
                room -= answer.len() + 2;
                parts.push(answer);
            } else {
                is_whole = false;
                // The first part says who answered.
                if index == 0 {
                    break;
                }
            }
        }
        // An older answer must not pass for the latest word on something that was decided again.
        if !is_whole {
            parts.push(LEFT_OUT.to_owned());
            break;
        }
    }
    (!parts.is_empty()).then(|| parts.join("\n\n"))
}

/// A result's text in parts, none of which is ever cut. The user's own lines are indented, or in the last part.
fn answers_in(text: &str) -> Vec<String> {
    let (mut parts, mut is_after_blank) = (vec![String::new()], false);
    for line in text.lines().filter(|line| !line.starts_with("   Not chosen: ")) {
        match parts.last_mut() {
            Some(part) if !is_after_blank || line.is_empty() || line.starts_with(' ') => part.extend([line, "\n"]),
            _ => parts.push(format!("{line}\n")),
        }
        is_after_blank = line.is_empty();
    }
    parts.iter().map(|part| part.trim_end().to_owned()).collect()
}
