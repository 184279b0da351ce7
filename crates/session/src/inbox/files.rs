//! The files in a form's folder. They are a stored format: add fields with defaults, or raise the version.

use std::ops::Not;

use askform_core::{Changes, EditLog, Writer};
use askform_tools::{Reply, Status, Tool};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::process::Process;
use crate::drafts::{Record, digest};

/// How a form's asker gets its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Waiting {
    /// It shows the form itself. Only the draft is kept here, and nothing else may answer it.
    Private,
    /// Its process waits.
    Blocking,
    /// It collects the answer later, perhaps as another process.
    Deferred,
}

/// Who asks.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Origin {
    pub agent: String,
    pub cwd: String,
    pub waiting: Waiting,
    /// The agent's session, if it has one that outlives its process.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// The conversation that asks, where an agent with no such session names one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conversation: Option<String>,
    /// It is given nothing of a form that was not submitted.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub hides_draft: bool,
    /// The user or a script has started it as a review, whose exit code is its verdict.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub is_review: bool,
    /// No call has asked it. It was made from the questions in the agent's reply.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub is_offer: bool,
    /// No call has asked it. The user has reopened the form with this id, to correct its answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub corrects: Option<String>,
    /// The id of the tool call, by which that session shows that it has the result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
    /// The process of the interactive Pi that this one runs under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
}

/// `form.json`, which is small, so that a list of forms is quick to read. It is written last, and never changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FormInfo {
    pub title: String,
    pub questions: usize,
    pub created_at: u64,
    #[serde(flatten)]
    pub origin: Origin,
    pub(super) asker: Process,
    /// The key of the draft that the asker's session also keeps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub journal: Option<String>,
}

/// `draft-N.json`. Each is created exclusively, so no writer overwrites what it has not seen.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct DraftFile {
    pub(super) writer: Process,
    pub record: Record,
    /// Version 1 has none.
    #[serde(default)]
    pub(super) edits: Option<EditLog>,
}

/// `ending.json`. It is created exclusively, so the first answer wins.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ended {
    pub status: Status,
    pub ended_at: u64,
    /// The window that ended it.
    #[serde(default)]
    pub by: Option<Writer>,
    pub tool: Tool,
    pub(super) text: String,
    pub(crate) details: Value,
    pub(super) terminate: bool,
    /// The answers that it ended with.
    pub(crate) changes: Changes,
}

/// `courier-N.json`: the process that has undertaken to deliver the ending.
#[derive(Serialize, Deserialize)]
pub(super) struct Deliverer {
    pub process: Process,
}

/// `corrected.json`: the form that holds later answers.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Corrected {
    pub by: String,
    /// Its asker had not collected the first, and gets only the later ones.
    pub is_replaced: bool,
}

/// `collected.json`, without which the ending is owed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Collected {
    pub asked_again: bool,
}

impl Origin {
    pub const CODEX: &str = "Codex";

    /// Whether its agent can queue a message for any conversation, and so needs no listener.
    pub(super) fn has_message_queue(&self) -> bool {
        self.agent == Self::CODEX
    }

    pub fn new(agent: &str, cwd: &str, waiting: Waiting) -> Self {
        let (agent, cwd) = (agent.to_owned(), cwd.to_owned());
        Self {
            agent,
            cwd,
            waiting,
            session: None,
            conversation: None,
            hides_draft: false,
            is_review: false,
            is_offer: false,
            corrects: None,
            call_id: None,
            parent: None,
        }
    }

    /// Forms with the same scope are asked by the same agent about the same work.
    pub(super) fn scope(&self) -> String {
        digest(&self.session.clone().unwrap_or_else(|| format!("{}\n{}", self.agent, self.cwd)))
    }

    pub(crate) fn is_in_session_of(&self, other: Option<&Self>) -> bool {
        self.session.is_some() && other.is_some_and(|other| other.session == self.session)
    }

    /// The last part of its folder.
    pub fn project(&self) -> &str {
        self.cwd.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(&self.cwd)
    }
}

impl Ended {
    /// Whether the asker was given what the user had chosen and written.
    pub fn is_answer(&self) -> bool {
        matches!(self.status, Status::Submitted | Status::Chat)
    }

    pub fn is_by_script(&self) -> bool {
        self.details["via"] == "script"
    }

    /// The key of the message for a window that did not make this ending.
    pub fn message_elsewhere(&self) -> &'static str {
        if self.is_answer() { "notice.answeredElsewhere" } else { "notice.closedElsewhere" }
    }

    /// As it was when the form ended. [`Entry::reply`](super::Entry::reply) knows what has become of its secrets.
    pub(super) fn reply(&self) -> Reply {
        let Self { status, text, details, terminate, tool, .. } = self;
        Reply { status: *status, text: text.clone(), details: details.clone(), terminate: *terminate, tool: *tool }
    }

    /// Each with its question.
    pub(super) fn secret_files(&self) -> impl Iterator<Item = (usize, &str)> {
        let answers = self.details["answers"].as_array().into_iter().flatten().enumerate();
        answers.filter_map(|(question, answer)| Some((question, answer["secretFile"].as_str()?)))
    }
}

/// The folder that holds the ids of a conversation's forms.
pub(super) fn conversation_folder(conversation: &str) -> String {
    format!("conversations/{}", digest(conversation))
}
