//! The arguments and results of the operations. `extensions/wire.ts` is generated from them.

use std::collections::BTreeMap;

use askform_contracts::drafts::{Call, Record};
use askform_contracts::extraction::Attempt;
use askform_contracts::settings::{Change, Menu, MenuStep, Models};
use askform_contracts::{Reply, Tool};
use serde::{Deserialize, Serialize};
use serde_json::Value;

macro_rules! wire_types {
    ($derive:ident: $($item:item)*) => {$(
        #[derive($derive)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

wire_types! { Deserialize:
    /// A file's bytes, one to a character.
    pub(crate) enum FileContent { Bytes(String), Unreadable(String) }

    pub(crate) struct Environment {
        pub settings_path: String,
        pub settings: FileContent,
        pub rpiv_locale: FileContent,
        pub locale_flag: Option<String>,
        pub variables: BTreeMap<String, Option<String>>,
    }

    /// The escape sequence that starts each role's colour.
    #[derive(Default)]
    pub(crate) struct Colors {
        pub accent: String,
        pub muted: String,
        pub dim: String,
        pub success: String,
        pub warning: String,
        pub error: String,
        pub border: String,
        pub heading: String,
        pub link: String,
        pub code: String,
        pub code_block: String,
        pub quote: String,
        pub bullet: String,
    }

    pub(crate) struct Message { pub key: String, pub values: BTreeMap<String, String> }

    pub(crate) struct ToolRequest { pub requested: Option<String>, pub has_ui: bool, pub named: Vec<Tool> }

    pub(crate) struct CallEntry { pub tool: Tool, pub args: String, pub width: usize }

    pub(crate) struct ResultEntry {
        /// As it was stored, so it may be a later version's.
        pub tool: String,
        pub text: String,
        /// JSON.
        pub details: String,
        pub expanded: bool,
        pub width: usize,
    }

    pub(crate) struct Extraction { pub source: String, pub session_model: Option<String>, pub attempts: Vec<Attempt> }

    pub(crate) struct SettingsEdit { pub content: FileContent, pub changes: Vec<Change> }

    pub(crate) enum Subject { Call(Call), Demo, Menu { menu: Menu, models: Models } }

    pub(crate) enum Presenter {
        /// With Pi's keys for the commands that it has a binding for.
        Screen(BTreeMap<String, Vec<String>>),
        /// With the terminal's columns and rows, if the prompts are shown in one.
        Dialogue(Option<(usize, usize)>),
    }

    pub(crate) struct Opening {
        pub presenter: Presenter,
        /// This form's records in the session.
        pub saved: Vec<Value>,
        /// The records of [`Update`] since the last save, when opening again after a trap.
        pub unsaved: Vec<Value>,
        /// The user is known to be there and to want their answers back, submitted or not.
        pub resume: bool,
    }

    pub(crate) enum UserInput {
        Key(String),
        Paste,
        Text(String),
        Click { x: usize, y: usize },
        Wheel { x: usize, y: usize, lines: isize },
        Shown,
        Focus(bool),
        Tick,
        /// To the dialogue's prompt.
        Reply(Option<String>),
    }

    pub(crate) struct TimedInput {
        pub input: UserInput,
        pub now: u32,
        /// The terminal's columns and rows, to have the next frame in the same call if no editor has a part in it.
        pub size: Option<(usize, usize)>,
    }

    pub(crate) struct View { pub columns: usize, pub rows: usize, pub now: u32 }

    pub(crate) enum Closing {
        /// As the last [`Update`] or accepted answer ended it.
        Finished,
        Aborted,
        TimedOut,
        NoUi,
        Crashed(String),
    }
}

wire_types! { Serialize:
    pub(crate) struct Config {
        pub notices: Vec<String>,
        pub bell: bool,
        pub accessible: bool,
        pub overlay: bool,
        pub has_extraction_model: bool,
    }

    pub(crate) enum Saved { Content(String), Refused(String) }

    pub(crate) struct Stored { pub call: Option<Call>, pub unfinished: bool }

    pub(crate) enum Loaded {
        /// A form with a key is one whose drafts are stored.
        Ready { key: Option<String>, title: String },
        Refused(Reply),
    }

    pub(crate) struct Opened {
        #[cfg_attr(test, ts(as = "Option<Value>"))]
        pub record: Option<Record>,
        pub update: Update,
    }

    pub(crate) struct PiEvent { pub name: String, pub data: Value }

    pub(crate) enum HostEffect { None, Ignored, ToEditor, ExternalEditor, Finish }

    pub(crate) struct Update {
        pub effect: HostEffect,
        pub editor: Option<OpenEditor>,
        /// What has changed since the last update, for opening again after a trap.
        #[cfg_attr(test, ts(as = "Option<Value>"))]
        pub record: Option<Record>,
        pub needs_save: bool,
        pub frame: Option<PaintedFrame>,
        /// Milliseconds until a screen wants a tick, or a dialogue the reply that this key gives.
        pub wake_in: Option<u32>,
    }

    /// `text` is given when the editor has just opened, or the form has changed it.
    pub(crate) struct OpenEditor { pub id: String, pub text: Option<String> }

    /// A line that is as it was in the last frame is `null`.
    pub(crate) struct PaintedFrame { pub lines: Vec<Option<String>>, pub pages: bool }

    pub(crate) struct PlainPrompt {
        pub title: String,
        /// `null` for a text input.
        pub options: Option<Vec<String>>,
        pub placeholder: String,
        pub timeout: Option<u32>,
    }

    pub(crate) struct Closed {
        pub reply: Reply,
        pub step: Option<MenuStep>,
        #[cfg_attr(test, ts(as = "Option<Value>"))]
        pub record: Option<Record>,
        pub events: Vec<PiEvent>,
    }
}

impl FileContent {
    pub(crate) fn bytes(&self) -> Result<Vec<u8>, &str> {
        match self {
            Self::Bytes(text) => Ok(text.chars().filter_map(|c| u8::try_from(c).ok()).collect()),
            Self::Unreadable(reason) => Err(reason),
        }
    }
}
