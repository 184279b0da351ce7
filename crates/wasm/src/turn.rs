//! Which of the forms that want a host's keys may have them, and when.

use serde::{Deserialize, Serialize};

/// A form that was not asked for waits for this long a pause in the user's keys.
const QUIET_MS: u32 = 1000;
/// The same, over a draft that is finished as far as it goes.
const QUIET_OVER_DRAFT_MS: u32 = 5000;
/// Hosts do not say when a dialog or a draft goes away, so a form that waits for that looks again this often.
const LOOK_AGAIN_MS: u32 = 100;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TurnRequest {
    /// For each waiting form, oldest first: whether the user has asked to see it.
    pub wanted: Vec<bool>,
    pub has_open_form: bool,
    pub has_dialog: bool,
    /// The last character in the host's own editor that is no space, if it holds one.
    pub draft_end: Option<char>,
    pub was_pasted: bool,
    /// The last answer was to hold.
    pub is_holding: bool,
    pub ms_since_key: u32,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Turn {
    /// Nothing is to be done until a form comes or closes.
    Rest,
    /// The form with this index has the keys.
    Show(usize),
    /// Say that a form is waiting, and ask again after this many milliseconds.
    Hold(u32),
}

impl TurnRequest {
    pub(crate) fn decide(&self) -> Turn {
        let quiet = match self.draft_end {
            // The Enter that sent the prompt is no reason to wait. One between two lines of typing is.
            None if !self.is_holding => 0,
            None => QUIET_MS,
            Some(end) if self.was_pasted || ".!?。！？".contains(end) => QUIET_OVER_DRAFT_MS,
            Some(_) => u32::MAX,
        };
        match self.wanted.iter().position(|&is_wanted| is_wanted) {
            _ if self.has_open_form || self.wanted.is_empty() => Turn::Rest,
            _ if self.has_dialog => Turn::Hold(LOOK_AGAIN_MS),
            Some(index) => Turn::Show(index),
            None if self.ms_since_key < quiet => Turn::Hold(LOOK_AGAIN_MS),
            None => Turn::Show(0),
        }
    }
}
