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
        /// The version of the snapshot that the user has before them.
        pub seen: u32,
        pub actions: Vec<Action>,
        /// What this tab's secret fields hold, by question. No other secret counts for it.
        #[serde(default)]
        pub secrets: Vec<(usize, String)>,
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
        Undo,
        /// Digits and spaces follow. They choose options, but may prove to be the start of a sentence.
        #[serde(alias = "startRun")]
        StartLine,
        /// They were the start of a sentence, so what they chose is taken back.
        #[serde(alias = "takeBackRun")]
        TakeBackLine,
        Submit,
        Chat { question: usize },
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
        /// Gives a block of `DocumentLine`s.
        Lines { question: usize, block: usize },
    }
}

wire_types! { Serialize:
    /// Markup that the server has made, in which a model's words are text.
    #[derive(Clone, Default)]
    pub struct Html(pub String);

    pub struct Opened { pub outline: Outline, pub snapshot: Snapshot }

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

    pub struct DocumentOutline { pub name: Option<String>, pub lines: usize, pub block_lines: usize, pub first_block: Vec<DocumentLine> }

    pub struct DocumentLine {
        pub html: Html,
        pub class: &'static str,
        /// A diff's old and new number, each 0 on a side that lacks the line.
        pub sides: Option<(u32, u32)>,
    }

    /// What the user has said so far.
    pub struct Snapshot {
        pub version: u32,
        pub questions: Vec<AnswerView>,
        /// By the JSON of their slot. Secrets are not among them.
        pub texts: BTreeMap<String, String>,
        pub progress: String,
        pub can_accept: bool,
        pub can_delegate: bool,
        pub can_undo: bool,
        pub warning: Option<String>,
    }

    pub enum Mark { Answered, Default, Open, Hidden, Delegated, Asks }

    pub struct AnswerView {
        pub mark: Mark,
        /// The picks, or the whole ranking.
        pub choices: Vec<usize>,
        /// Each row's column.
        pub cells: Vec<Option<usize>>,
        pub text_counts: bool,
        /// The lines that have comments, from and to.
        pub comments: Vec<(usize, usize)>,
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
        /// Another surface had changed the form, unseen by this page.
        pub was_stale: bool,
        pub ending: Option<EndedView>,
    }

    pub struct EndedView { pub message: String, pub is_answer: bool, pub recap: Html, pub waiting: usize }

    /// The inbox.
    pub struct InboxList { pub groups: Vec<(String, Vec<Listed>)>, pub waiting: usize, pub errors: Vec<String> }

    pub struct Listed { pub id: String, pub title: String, pub about: String }
}
