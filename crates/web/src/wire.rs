//! What the page and its server send each other. `page/wire.ts` is generated from it.

use std::collections::BTreeMap;

use askform_core::{Edit, Pace, Slot};
use serde::{Deserialize, Serialize};

macro_rules! wire_types {
    ($derive:ident: $($item:item)*) => {$(
        #[derive($derive)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

wire_types! { Deserialize:
    /// With no actions, it only asks what has changed.
    pub struct Exchange {
        /// The version of the tab's latest snapshot.
        pub seen: u32,
        /// The tab.
        pub writer: u32,
        pub actions: Vec<Numbered>,
        /// What this tab's secret fields hold, by question. No other secret counts for it.
        #[serde(default)]
        pub secrets: Vec<(usize, String)>,
    }

    /// An action that is sent twice counts once, and one that has waited overrules nothing newer.
    pub struct Numbered {
        /// The tab in which the user made it. Another may be the one to send it.
        pub writer: u32,
        pub seq: u32,
        /// When, by the server's clock.
        #[cfg_attr(feature = "typescript", ts(type = "number"))]
        pub at: u64,
        #[serde(flatten)]
        pub action: Action,
    }

    /// A browser's outbox stores these, so each keeps the names that it has had.
    #[serde(tag = "action")]
    pub enum Action {
        Edit {
            #[cfg_attr(feature = "typescript", ts(type = "import('./edits.ts').Edit"))]
            edit: Edit,
        },
        /// `base` is the text that the user started from, which another surface may have changed since.
        Type {
            #[cfg_attr(feature = "typescript", ts(type = "import('./edits.ts').Slot"))]
            slot: Slot,
            base: String,
            text: String,
        },
        Detach { question: usize, image: String },
        /// Makes a comment of the last round one of this round's, by its index.
        SendAgain { question: usize, comment: usize },
        Undo,
        /// Digits and spaces follow. They choose options, but may prove to be the start of a sentence.
        #[serde(alias = "startRun")]
        StartLine,
        /// They were the start of a sentence, so what they chose is taken back.
        #[serde(alias = "takeBackRun")]
        TakeBackLine,
        /// `seen` is the version of the snapshot on which the tab had echoed its own actions.
        Submit { seen: u32 },
        Chat { question: usize, seen: u32 },
        Decline,
    }

    #[serde(tag = "query")]
    pub enum Query {
        /// Gives the choices that match.
        Filter { question: usize, text: String },
        /// Gives the lines of the document that match.
        Find { question: usize, text: String },
        /// Gives the paths that start with it.
        Paths { question: usize, text: String },
        /// Gives HTML.
        Preview { question: usize, choice: usize },
        /// Gives `DocumentLine`s: at most a block of them, from `start` up to `end`.
        Lines { question: usize, start: usize, end: usize },
    }
}

wire_types! { Serialize:
    /// Markup that the server has made, in which a model's words are text.
    #[derive(Clone, Default)]
    pub struct Html(pub String);

    pub struct Opened {
        pub outline: Outline,
        pub snapshot: Snapshot,
        #[cfg_attr(feature = "typescript", ts(type = "number"))]
        pub now: u64,
    }

    /// What is asked. It never changes.
    pub struct Outline {
        pub title: String,
        pub asker: String,
        pub context: Option<Html>,
        pub source: Option<Html>,
        pub submit_label: String,
        pub questions: Vec<Asked>,
        pub takes_additional: bool,
        pub takes_choice_notes: bool,
        pub takes_images: bool,
        pub can_chat: bool,
        #[cfg_attr(feature = "typescript", ts(type = "{ fluent: number, slow: number, unread: number }"))]
        pub pace: Pace,
        /// What the user is asked before they decline.
        pub decline_question: String,
        pub can_delegate: bool,
    }

    pub enum Shape { Radio, Checkbox, Text, Rank, Rows }

    pub struct Asked {
        pub header: String,
        pub prompt: Html,
        pub context: Option<Html>,
        pub shape: Shape,
        /// The options, or the rows.
        pub choices: Vec<Offered>,
        /// The options of a question with rows.
        pub columns: Vec<Offered>,
        pub sections: Vec<Heading>,
        pub has_other: bool,
        pub placeholder: String,
        pub format: Option<&'static str>,
        pub document: Option<DocumentOutline>,
    }

    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct Offered {
        pub label: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub value: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub tag: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub description: Option<Html>,
        /// Empty if it has to be fetched.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub preview: Option<Html>,
        /// For a row, the suggested column. For a recommended option, 0.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub suggested: Option<usize>,
    }

    pub struct Heading { pub heading: String, pub context: Option<Html>, pub start: usize, pub end: usize }

    pub struct DocumentOutline {
        pub name: Option<String>,
        pub lines: usize,
        pub block_lines: usize,
        pub first_block: Vec<DocumentLine>,
        pub is_diff: bool,
        /// Its files, or its headings.
        pub parts: Vec<Part>,
        /// The lines that are out of sight at first, from and up to.
        pub folds: Vec<(usize, usize)>,
        /// What has happened since the last round.
        pub round: Option<String>,
        /// The first line of each stretch that has changed since then.
        pub changes: Vec<usize>,
        pub earlier: Vec<Earlier>,
    }

    pub struct Part { pub line: usize, pub title: String, pub level: usize, pub file: Option<FilePart> }

    pub struct FilePart {
        /// Its first line after its header, and the line after its last.
        pub body: usize,
        pub end: usize,
        pub facts: Vec<String>,
        pub added: usize,
        pub removed: usize,
    }

    /// A comment of the last round.
    pub struct Earlier {
/// `None` if this diff no longer has its file.
pub line: Option<usize>, pub heading: String, pub text: String }

    #[derive(Default)]
    pub struct DocumentLine {
        pub html: Html,
        pub class: &'static str,
        /// A diff's old and new number, each 0 on a side that lacks the line.
        pub sides: Option<(u32, u32)>,
        /// In a table, in place of `html`: each cell, with its column's share of the width.
        pub cells: Vec<(Html, usize)>,
        /// Whether it is new since the last round, and the lines of then that stood before it and, at the end, after it.
        pub is_new: bool,
        pub before: Vec<Html>,
        pub after: Vec<Html>,
    }

    /// What the user has said so far.
    pub struct Snapshot {
        pub version: u32,
        pub asides: Vec<AsideView>,
        pub questions: Vec<AnswerView>,
        /// By the JSON of their slot. Secrets are not among them.
        pub texts: BTreeMap<String, String>,
        pub progress: String,
        pub can_accept: bool,
        pub can_delegate: bool,
        pub can_undo: bool,
        pub warning: Option<String>,
    }

    /// A text that another window's has replaced.
    pub struct AsideView {
        pub question: Option<usize>,
        #[cfg_attr(feature = "typescript", ts(type = "import('./edits.ts').Slot"))]
        pub slot: Slot,
        pub id: u32,
        pub text: String,
    }

    pub struct CommentView { pub from: usize, pub to: usize, pub label: String, pub quote: Option<String> }

    pub enum Mark { Answered, Default, Open, Hidden, Delegated, Asks }

    pub struct AnswerView {
        pub mark: Mark,
        /// The picks, or the whole ranking.
        pub choices: Vec<usize>,
        /// Each row's column.
        pub cells: Vec<Option<usize>>,
        pub text_counts: bool,
        pub comments: Vec<CommentView>,
        /// For each comment of the last round: whether it has been sent again.
        pub sent_again: Vec<bool>,
        /// Each one's path and name.
        pub images: Vec<(String, String)>,
        pub facts: String,
        /// What keeps the form from being submitted.
        pub problem: Option<String>,
        /// A secret was typed for it, which this tab does not have.
        pub lacks_secret: bool,
        /// Where words go that are typed on one of its controls.
        #[cfg_attr(feature = "typescript", ts(type = "import('./edits.ts').Slot"))]
        pub words_go: Slot,
        /// The same once one of its options has been chosen, for a tab that cannot ask.
        #[cfg_attr(feature = "typescript", ts(type = "import('./edits.ts').Slot"))]
        pub words_go_after_choice: Slot,
        /// The label of the button that confirms it as it stands.
        pub confirmation: Option<&'static str>,
    }

    #[derive(Default)]
    pub struct Outcome {
        /// `null` if nothing has changed.
        pub snapshot: Option<Snapshot>,
        /// Why an action was refused.
        pub notice: Option<String>,
        /// The question that kept the form from being submitted.
        pub blocked_by: Option<usize>,
        /// Every action so far is in the inbox. Until then the tab keeps them too.
        pub is_saved: bool,
        /// The server's clock.
        #[cfg_attr(feature = "typescript", ts(type = "number"))]
        pub now: u64,
        pub ending: Option<EndedView>,
    }

    pub struct EndedView {
        pub message: String,
        pub is_answer: bool,
        /// What has become of the answers, unless their asker is taking them this moment.
        pub delivery: Option<String>,
        pub recap: Html,
        pub waiting: usize,
        /// The first of those that wait.
        pub next: Option<Listed>,
    }

    /// The inbox. `waiting` is `null` if it cannot be listed.
    pub struct InboxList { pub groups: Vec<(String, Vec<Listed>)>, pub waiting: Option<usize>, pub has_more: bool, pub errors: Vec<String> }

    #[derive(Clone)]
    pub struct Listed { pub id: String, pub title: String, pub about: String }
}
