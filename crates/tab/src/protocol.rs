//! What a tab and its server send each other.

use askform_core::{Changes, Flow, Form, Writer};
use serde::{Deserialize, Serialize};

use crate::action::Numbered;

/// What a tab opens with.
#[derive(Clone, Serialize, Deserialize)]
pub struct Start {
    pub form: Form,
    pub flow: Flow,
    pub state: State,
    /// The server's clock.
    pub now: u64,
}

/// The form as the server has it.
#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    /// It counts up whenever the answers change.
    pub version: u32,
    pub work: Changes,
    /// Why the draft cannot be saved.
    pub warning: Option<String>,
    /// The path of each attached image, with its address.
    pub pictures: Vec<(String, String)>,
    /// What it was left with, once it has ended.
    pub last_work: Option<Changes>,
}

/// With no actions, it only asks what has changed.
#[derive(Serialize, Deserialize)]
pub struct Exchange {
    /// The version of the tab's latest state.
    pub seen: u32,
    pub writer: Writer,
    pub actions: Vec<Numbered>,
    /// What this tab's secret fields hold, by question. No other secret counts for it.
    #[serde(default)]
    pub secrets: Vec<(usize, String)>,
}

/// The server's answer to an exchange or an image.
#[derive(Default, Serialize, Deserialize)]
pub struct Synced {
    /// `None` if nothing has changed.
    pub state: Option<State>,
    /// Why an action was refused.
    pub notice: Option<String>,
    /// Every action so far is in the inbox. Until then the tab keeps them too.
    pub is_saved: bool,
    /// The server's clock.
    pub now: u64,
}
