//! What a hook knows of a call, and the server does not: its conversation, and what was said before it.

use askform_session::Inbox;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
pub(crate) struct CallNote {
    pub agent: String,
    pub conversation: String,
    pub reasons: Option<String>,
}

impl CallNote {
    /// Without it, the form is asked all the same.
    pub(crate) fn leave(&self, arguments: &Value, inbox: &Inbox) {
        let _ = inbox.leave_note(&key(arguments), self);
    }

    pub(super) fn take(arguments: &Value, inbox: &Inbox) -> Option<Self> {
        inbox.take_note(&key(arguments))
    }
}

/// No id is known to both, and an agent may change the order of the fields on the way.
fn key(arguments: &Value) -> String {
    let mut arguments = arguments.clone();
    arguments.sort_all_objects();
    arguments.to_string()
}
