//! What an agent's session is still owed. An ending is collected only once the session itself shows it, so a kill at any
//! moment neither loses an answer nor repeats it.

use askform_core::Lang;
use askform_tools::{ImageDetails, Status, images_in, quoted};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entry::Entry;
use super::files::{Ended, Origin, Waiting};
use super::folder::Inbox;
use super::menu::short;
use crate::drafts::Record;

/// For a call's form, an offer, and a review.
const LATE_OPENINGS: [&str; 3] = [
    "About the form that you asked earlier,",
    "About the questions in your message, which were shown as the form",
    "About a review that the user has started,",
];

/// Something in the session that may be the answer to a form.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Receipt {
    /// A message with the answers to the form of this id.
    Message(String),
    /// Some providers use a call's id again, so its time counts too.
    ToolResult {
        id: String,
        #[cfg_attr(feature = "typescript", ts(type = "number"))]
        at: u64,
    },
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mail {
    /// The folders in which an ending may yet appear.
    pub watched: Vec<String>,
    /// The ids of the forms that the mark stands for.
    pub waiting: Vec<String>,
    /// What to show beside the editor.
    pub mark: Option<String>,
    pub due: Vec<Letter>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Letter {
    pub id: String,
    pub text: String,
    pub details: Value,
    pub images: Vec<ImageDetails>,
    /// The model has something to act on.
    pub is_answer: bool,
    /// Closes the session's own draft of the form.
    #[cfg_attr(feature = "typescript", ts(as = "Option<Value>"))]
    pub record: Option<Record>,
}

impl Inbox {
    /// Makes the forms that a session's history has left waiting this session's too. The one that runs gets each answer.
    pub fn adopt_forms(&self, origin: &Origin, ids: &[String]) {
        let entries = ids.iter().filter_map(|id| self.entry(id).ok()?);
        for entry in entries.filter(|it| it.info.origin.session.is_some() && matches!(it.is_collected(), Ok(false))) {
            // Otherwise the answer waits for the session that asked.
            let _ = self.touch(&format!("scopes/{}/{}", origin.scope(), entry.id));
        }
    }

    /// The folder in which a correction for this asker would appear, once it has asked anything.
    pub fn folder_of_asker(&self, origin: &Origin) -> Option<String> {
        let folder = format!("scopes/{}", origin.scope());
        self.exists(&folder).ok()?.then(|| self.path(&folder))
    }

    /// `key` is the one that opens what waits.
    pub fn mail(&self, origin: &Origin, receipts: &[Receipt], (lang, key): (Lang, &str)) -> Mail {
        let mut mail = Mail::default();
        for entry in self.entries_of(origin) {
            let is_deferred = entry.info.origin.waiting == Waiting::Deferred;
            let has_no_call = is_deferred || entry.has_lost_its_call();
            match entry.ending().or_else(|error| if entry.has_ended() { Err(error) } else { Ok(None) }) {
                Ok(None) if has_no_call => {
                    mail.watched.push(entry.folder());
                    // The session has its own notice for a form that was open when it ended.
                    if is_deferred {
                        mail.mark = Some(lang.fill("inbox.markOne", &[("title", &entry.short_title()), ("key", &key)]));
                        mail.waiting.push(entry.id.clone());
                    }
                }
                Ok(Some(ending)) => {
                    if !entry.is_news(ending)
                        || matches!(entry.is_collected(), Ok(true))
                        || receipts.iter().any(|receipt| receipt.is_for(&entry))
                    {
                        entry.collect();
                        if matches!(entry.is_collected(), Ok(true)) && !entry.has_unsent_work() {
                            entry.settle();
                            let _ = self.remove(&format!("scopes/{}/{}", origin.scope(), entry.id));
                        }
                    } else if has_no_call && entry.is_due_from_here() {
                        mail.due.push(entry.letter(ending));
                    }
                }
                Ok(None) | Err(_) => {}
            }
        }
        if mail.waiting.len() > 1 {
            mail.mark = Some(lang.fill("inbox.markMany", &[("n", &mail.waiting.len()), ("key", &key)]));
        }
        mail
    }
}

impl Receipt {
    fn is_for(&self, entry: &Entry) -> bool {
        let origin = &entry.info.origin;
        match self {
            Self::Message(id) => *id == entry.id,
            Self::ToolResult { id, at } => {
                origin.waiting == Waiting::Blocking
                    && origin.call_id.as_ref() == Some(id)
                    && *at >= entry.info.created_at
            }
        }
    }
}

impl Entry {
    /// Whether a model that no longer waits in a call has to hear of it. It knows nothing of an offer, a review or a correction.
    pub fn is_news(&self, ending: &Ended) -> bool {
        let Origin { waiting, is_offer, is_review, corrects, .. } = &self.info.origin;
        let is_awaited = *waiting == Waiting::Deferred && !is_offer && !is_review && corrects.is_none();
        ending.is_answer() || (ending.status == Status::Cancelled && is_awaited)
    }

    /// A result's text, for a model that has done other things since it asked.
    pub fn late_text(&self, text: &str) -> String {
        let (origin, title, id) = (&self.info.origin, quoted(&self.info.title, 80), &self.id);
        let opening = LATE_OPENINGS[if origin.is_offer { 1 } else { 2 * usize::from(origin.is_review) }];
        format!("{opening} {title} (id {id}):\n{text}")
    }

    /// Whether a prompt is such a text, and so was not typed.
    pub fn is_late_text(prompt: &str) -> bool {
        LATE_OPENINGS.iter().any(|opening| prompt.starts_with(opening))
    }

    pub fn short_title(&self) -> String {
        short(&self.info.title).to_string()
    }

    fn letter(&self, ending: &Ended) -> Letter {
        let (is_answer, status) = (ending.is_answer(), Some(ending.status));
        let record = self.info.journal.as_ref().map(|key| Record { status, ..Record::of(key) });
        let reply = self.reply_without_secrets(ending);
        let mut details = if reply.details.is_object() { reply.details } else { Value::Null };
        (details["id"], details["tool"]) = (self.id.clone().into(), ending.tool.name().into());
        let text = self.late_text(&reply.text);
        Letter { id: self.id.clone(), images: images_in(&details), text, details, is_answer, record }
    }
}
