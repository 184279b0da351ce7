//! What an asker is told of a form that still waits.

use serde_json::json;

use super::{Reply, Tool};
use crate::Status;

/// How the answers will reach the asker.
#[derive(Clone, Copy)]
pub enum Delivery {
    Message,
    WaitTool,
    MessageOrWaitTool,
    WaitCommand,
}

impl Reply {
    pub fn pending(id: &str, delivery: Delivery) -> Self {
        let next = match delivery {
            Delivery::Message => "Their answers will come to you as a message; do not ask again.".to_owned(),
            Delivery::WaitTool => format!("Call wait_for_answers with the id \"{id}\" to get them; do not ask again."),
            Delivery::MessageOrWaitTool => format!(
                "Their answers will come to you as a message; do not ask again. If you cannot go on without them, call wait_for_answers with the id \"{id}\"."
            ),
            Delivery::WaitCommand => format!("`askform wait {id}` prints them when they come."),
        };
        let text = format!(
            "The form is waiting for the user, who has decided nothing yet. Do nothing that depends on their answers. {next}"
        );
        let details = json!({ "status": Status::Pending, "cancelled": true, "answers": [], "id": id });
        Self { status: Status::Pending, text, details, terminate: false, tool: Tool::Rich }
    }
}
