//! `askform hook`: what an agent's hooks, mod or plugin run. Printing nothing leaves things to the agent, so that is
//! what every failure comes to.

use std::io::{Write, stdout};
use std::panic::catch_unwind;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::asking::Response;
use super::conversation::{Conversation, Event};
use super::{claude, codex, listening, opencode};
use crate::args::{Hooked, Hooking};
use crate::load;
use crate::output::{self, Exit};

pub(crate) fn run(hooking: &Hooking) -> Exit {
    let response = catch_unwind(|| {
        let input = load::json(Path::new(load::STDIN)).inspect_err(|rejection| output::warn(rejection)).ok()?;
        respond(hooking, &input)
    });
    if let Ok(Some(Response { output, answered })) = response
        && writeln!(stdout(), "{output}").is_ok()
    {
        answered.iter().for_each(askform_session::Entry::collect);
    }
    Exit::Success
}

fn respond(Hooking { agent, role, surfaces }: &Hooking, input: &Value) -> Option<Response> {
    let name = match agent {
        Hooked::Claude => claude::NAME,
        Hooked::Codex => codex::NAME,
        Hooked::Opencode => opencode::NAME,
    };
    let conversation = Conversation::of(name, input);
    match (input["event"].as_str(), agent) {
        (Some("trial"), _) => Some(json!({ "works": true }).into()),
        (Some("listen"), _) => listening::listen(&conversation, input["showsForms"] == true).and(None),
        (Some(_), _) => conversation.take(Event::deserialize(input).ok()?).map(Response::from),
        (None, Hooked::Claude) => claude::respond(conversation, input, *role, &surfaces.list),
        (None, Hooked::Codex) => codex::respond(&conversation, input).map(Response::from),
        (None, Hooked::Opencode) => opencode::respond(conversation, input, &surfaces.list),
    }
}
