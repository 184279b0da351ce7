//! What the server sends to the page, besides what is for the tab's engine. `page/wire.ts` is generated from it.

use std::sync::Arc;

use askform_tab::{Start, Synced, View};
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
    #[serde(tag = "query")]
    pub enum Query {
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
        pub asker: String,
        /// What the user should know before they start.
        pub remarks: Vec<String>,
        /// What the user is asked before they decline.
        pub decline_question: String,
        pub outline: Arc<Outline>,
        /// To draw until the tab's engine has loaded.
        pub view: View,
        #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
        pub start: Start,
        pub ending: Option<EndedView>,
    }

    /// What is asked. It never changes.
    pub struct Outline {
        pub title: String,
/// It only repeats the first question.
pub is_title_made_up: bool,
        pub is_right_to_left: bool,
        pub context: Option<Html>,
        pub source: Option<Html>,
        pub submit_label: String,
        pub questions: Vec<Asked>,
        pub takes_additional: bool,
        pub takes_choice_notes: bool,
        pub takes_images: bool,
        pub can_chat: bool,
        pub takes_reply: bool,
        pub can_delegate: bool,
    }

    pub enum Shape { Radio, Checkbox, Text, Rank, Rows }

    pub struct Asked {
        pub header: String,
        /// The asker gave none, so it only repeats the question.
        pub is_header_made_up: bool,
        pub prompt: Html,
        pub is_right_to_left: bool,
        pub context: Option<Html>,
        /// What the user said when this was last asked.
        pub last_time: Option<String>,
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
        pub line: Option<usize>,
        pub heading: String,
        pub text: String,
    }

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

    pub struct Outcome {
        #[cfg_attr(feature = "typescript", ts(type = "{ state: unknown }"))]
        pub synced: Synced,
        pub ending: Option<EndedView>,
    }

    pub struct EndedView {
        pub message: String,
        /// This tab has ended it.
        pub is_own: bool,
        pub is_answer: bool,
        /// What has become of the answers, unless their asker is taking them this moment.
        pub delivery: Option<String>,
        pub recap: Html,
        pub can_correct: bool,
        pub waiting: usize,
        /// The first of those that wait.
        pub next: Option<Listed>,
    }

    /// The inbox. `waiting` is `null` if it cannot be listed.
    pub struct InboxList { pub groups: Vec<(String, Vec<Listed>)>, pub waiting: Option<usize>, pub has_more: bool, pub is_searching: bool, pub errors: Vec<String> }

    #[derive(Clone)]
    pub struct Listed { pub id: String, pub title: String, pub about: String, pub found: Option<String> }
}
