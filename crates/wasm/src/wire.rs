//! The arguments and results of the operations. `extensions/wire.ts` is generated from them.

use std::collections::BTreeMap;

use askform_node::Bytes;
use askform_session::settings::{Change, Menu, MenuStep, Models};
use askform_session::{Notification, Origin, Pick, Receipt, Record};
use askform_tools::{Call, ImageDetails, Reply, Tool};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::extraction::Attempt;

macro_rules! wire_types {
    ($derive:ident: $($item:item)*) => {$(
        #[derive($derive)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

wire_types! { Deserialize:
    pub(crate) enum FileContent { Bytes(Bytes), Unreadable(String) }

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

    pub(crate) struct ToolRequest { pub defaults: Vec<String>, pub requested: Option<String>, pub has_ui: bool, pub named: Vec<Tool> }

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

    pub(crate) enum Subject {
        /// With no origin, nobody can be asked, so no draft is read or written.
        Call { call: Call, origin: Option<Origin> },
        /// `target` is what the user has typed after the command, and `reply` the agent's last.
        Review { target: String, reply: Option<String>, origin: Origin },
        /// The draft with this key.
        Draft(String),
        Demo,
        Menu { menu: Menu, models: Models },
        /// A form that waits in the inbox. With no viewer, it is a child's, which has come by itself.
        Entry { id: String, viewer: Option<Origin> },
        /// The menu of what waits, or of what can be declined.
        Inbox { viewer: Origin, declining: bool },
    }

    pub(crate) struct Deferral { pub call: Call, pub origin: Origin, pub drafts: Vec<Value> }

    pub(crate) struct MailRequest { pub origin: Origin, pub receipts: Vec<Receipt>, pub key: String }

    pub(crate) enum Presenter {
        /// With Pi's keys for the commands that it has a binding for.
        Screen(BTreeMap<String, Vec<String>>),
        /// With the terminal's columns and rows, if the prompts are shown in one.
        Prompts(Option<(usize, usize)>),
    }

    pub(crate) struct Opening {
        /// The number by which later operations name it.
        pub form: u32,
        pub subject: Subject,
        /// The session's records of the drafts that it may need.
        pub drafts: Vec<Value>,
        /// Every [`Update::mirror`], when opening again after a trap.
        pub mirror: Vec<String>,
        /// The id that it had in the inbox before the trap.
        pub entry: Option<String>,
    }

    pub(crate) enum UserInput {
        Key(String),
        /// From a terminal that tells these from a press.
        Repeat(String),
        Release(String),
        /// With its text, if that is short enough to be paths.
        Paste(String),
        /// Saves it where a page can find it.
        Share(Origin),
        /// How to reach it in the browser.
        Address(Vec<String>),
        Text(String),
        /// The form is being shown where a secret is masked, as it would not be in these prompts.
        Elsewhere,
        Click { x: usize, y: usize },
        Wheel { x: usize, y: usize, lines: isize },
        Shown,
        Focus(bool),
        Tick,
        /// Saves now. The first time, that posts the form.
        Save,
        /// The last records could not be appended to the session, for this reason.
        NotSaved(String),
        /// Something has changed in the form's folder.
        Refresh,
        /// The reply that is being typed at a plain prompt.
        Typing(String),
        /// To a plain prompt.
        Reply(Option<String>),
    }

    pub(crate) struct TimedInput {
        pub form: u32,
        pub input: UserInput,
        pub now: u32,
        /// The terminal's columns and rows, to have the next frame in the same call if no editor has a part in it.
        pub size: Option<(usize, usize)>,
    }

    pub(crate) struct View { pub form: u32, pub columns: usize, pub rows: usize, pub now: u32 }

    pub(crate) enum Exit {
        /// As the last [`Update`] or accepted answer ended it.
        Finished,
        Aborted,
        NoUi,
        Crashed(String),
    }
}

wire_types! { Serialize:
    pub(crate) struct Config {
        pub notices: Vec<String>,
        pub bell: bool,
        pub accessible: bool,
        pub full_screen: bool,
        pub has_extraction_model: bool,
        /// The state folder.
        pub home: String,
        pub locale: &'static str,
    }

    pub(crate) enum Saved { Content(String), Refused(String) }

    /// The session's drafts by their keys, newest first.
    pub(crate) struct Drafts {
        pub to_resume: Option<String>,
        /// If that one was submitted, its id in the inbox.
        pub submitted: Option<String>,
        pub unfinished: Vec<String>,
        /// Those in which a new form looks for work.
        pub searched: Vec<String>,
    }


    pub(crate) enum Opened {
        /// `id` is its id in the inbox, if it is to have one.
        #[serde(rename_all = "camelCase")]
        Ready { title: String, id: Option<String>, has_secret: bool },
        Refused(Reply),
        /// The inbox has nothing to list, or no longer has that form. This says so.
        Nothing(String),
    }

    pub(crate) struct Deferred {
        pub pending: Reply,
        pub notification: Notification,
        #[cfg_attr(test, ts(as = "Vec<Value>"))]
        pub records: Vec<Record>,
    }

    /// This process's name, for its children, and the folder in which their forms appear.
    pub(crate) struct Parenthood { pub name: String, pub folder: String }

    pub(crate) struct PiEvent { pub name: String, pub data: Value }

    pub(crate) enum HostEffect {
        None,
        Ignored,
        ToEditor,
        ExternalEditor(String),
        Browser,
        /// The input is for Pi's own editor. These keys bring the form back.
        ToPi(Vec<String>),
        Finish,
    }

        /// What it does not have is left out, because every name that JavaScript parses slows a key.
    pub(crate) struct Update {
        pub effect: HostEffect,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub editor: Option<OpenEditor>,
        /// What has changed since the last update, for opening again after a trap. Only the engine reads it.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub mirror: Option<String>,
        /// To be appended to the session.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<Value>>", optional))]
        pub records: Vec<Record>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub frame: Option<PaintedFrame>,
        /// Milliseconds until the form wants a tick.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub wake_in: Option<u32>,
        /// Milliseconds for which a plain prompt wants to see more keys, before the reply that this key gives.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub reply_in: Option<u32>,
        /// The form's folder in the inbox, which is to be watched. It is given after a save.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub folder: Option<String>,
        /// Its id there.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub id: Option<String>,
    }

/// `text` is given when the editor has just opened, or the form has changed it.
    pub(crate) struct OpenEditor { pub id: String, pub text: Option<String> }

    /// Its lines have just gone to the `draw` import, each ended by a newline. One that has changed starts with a
    /// `+`, and the others are empty.
    pub(crate) struct PaintedFrame { pub pages: bool, pub can_prepare: bool }

    pub(crate) struct PlainPrompt {
        pub title: String,
        /// `null` for a text input.
        pub options: Option<Vec<String>>,
        pub placeholder: String,
        pub timeout: Option<u32>,
        pub is_secret: bool,
    }

    pub(crate) struct Closed {
        pub reply: Reply,
        pub images: Vec<ImageDetails>,
        pub step: Option<MenuStep>,
        pub pick: Option<Pick>,
        #[cfg_attr(test, ts(as = "Vec<Value>"))]
        pub records: Vec<Record>,
        pub events: Vec<PiEvent>,
        pub notice: Option<String>,
    }

}

impl FileContent {
    pub(crate) fn bytes(&self) -> Result<Vec<u8>, &str> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.0.clone()),
            Self::Unreadable(reason) => Err(reason),
        }
    }
}
