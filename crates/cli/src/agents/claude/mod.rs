//! Claude Code's hooks. They ask, and its mod lends the terminal and carries messages.

mod files;
mod plan;

use std::time::{Duration, Instant};

use askform_tools::{Call, Status};
use serde_json::{Value, json};

pub(super) use self::files::{files, obstacle};
use super::asking::{Decision, Response, ask};
use super::conversation::{Conversation, Event};
use super::questions;
use super::transcript::{self, Line};
use crate::args::Role;
use crate::config::variable;
use crate::surface::route::Surface;

pub(super) const NAME: &str = "Claude Code";
const QUESTIONS: &str = "AskUserQuestion";
const PLAN: &str = "ExitPlanMode";
const OWN_TOOL: &str = "mcp__askform__ask_rich_questions";
/// Long enough for the hook that asks to post its form and start a page.
const POSTING: Duration = Duration::from_secs(2);

enum Verdict {
    Allow {
        input: Value,
        context: Option<String>,
        mode: Option<&'static str>,
    },
    Deny(String),
    /// As Esc in its own dialog.
    Cancel(String),
    /// The user wants to talk, and has answered nothing.
    Chat(String),
}

pub(super) fn respond(
    mut conversation: Conversation,
    input: &Value,
    role: Option<Role>,
    surfaces: &[Surface],
) -> Option<Response> {
    let (event, tool, arguments) =
        (input["hook_event_name"].as_str()?, input["tool_name"].as_str()?, &input["tool_input"]);
    let is_before = match event {
        "PreToolUse" => true,
        "PermissionRequest" => false,
        _ => return None,
    };
    conversation.origin.call_id = input["tool_use_id"].as_str().map(str::to_owned);
    let (inbox, lang) = (conversation.config.inbox.clone(), conversation.config.lang);
    let reasons = || transcript::reasons(input, read_line);
    let handover =
        json!([conversation.origin.conversation, tool, arguments["plan"], arguments["questions"]]).to_string();
    let decision = match (role, tool) {
        (_, OWN_TOOL) => {
            return conversation
                .take(Event::Calling { arguments: arguments.clone(), reasons: reasons() })
                .map(Response::from);
        }
        (Some(Role::Announce), _) => return announce(&conversation, surfaces).map(Response::from),
        (Some(Role::Decide), _) => {
            let entry = inbox
                .entry(&inbox.take_note::<String>(&handover)?)
                .ok()?
                .filter(|it| matches!(it.is_collected(), Ok(false)))?;
            Decision::of(&entry.reply(entry.ending().ok()??), Some(entry.clone()))?
        }
        (_, QUESTIONS) => {
            let call = questions::call(&arguments["questions"])?;
            ask(conversation, surfaces, true, || Call { reasons: reasons(), ..call })?
        }
        (_, PLAN) => {
            let call = plan::call(arguments["plan"].as_str()?, role.is_some() || !is_before, lang)?;
            ask(conversation, surfaces, false, || Call { reasons: reasons(), ..call })?
        }
        _ => return None,
    };
    let verdict = if tool == PLAN { plan::verdict(arguments, &decision) } else { answers(arguments, &decision) };

    // Only the later event can set a mode, or refuse without calling it an error.
    let needs_later = !matches!(verdict, Verdict::Allow { mode: None, .. } | Verdict::Chat(_));
    if let (true, Some(Role::Ask), Some(entry)) = (needs_later, role, &decision.owed)
        && inbox.leave_note(&handover, &entry.id).is_ok()
    {
        return None;
    }
    let mut output =
        json!({ "hookSpecificOutput": if is_before { before(&verdict, arguments) } else { on_request(&verdict) } });
    output["hookSpecificOutput"]["hookEventName"] = event.into();
    match verdict {
        _ if decision.is_by_script => output["systemMessage"] = lang.text("agent.byScript").into(),
        Verdict::Chat(_) => output["systemMessage"] = lang.text("agent.chatting").into(),
        Verdict::Cancel(_) if is_before && tool == QUESTIONS => {
            output["systemMessage"] = lang.text("page.declined").into();
        }
        _ => {}
    }
    Some(Response { output, answered: decision.owed })
}

fn before(verdict: &Verdict, arguments: &Value) -> Value {
    let (input, context) = match verdict {
        Verdict::Allow { input, context, .. } => (input.clone(), context.as_ref()),
        // With no answers the model is told that there are none, and the user sees no error.
        Verdict::Chat(text) | Verdict::Cancel(text) if arguments.get("questions").is_some() => {
            (unanswered(arguments), Some(text))
        }
        Verdict::Deny(reason) | Verdict::Chat(reason) | Verdict::Cancel(reason) => {
            return json!({ "permissionDecision": "deny", "permissionDecisionReason": reason });
        }
    };
    let mut output = json!({ "permissionDecision": "allow", "updatedInput": input });
    if let Some(context) = context {
        output["additionalContext"] = context.as_str().into();
    }
    output
}

fn on_request(verdict: &Verdict) -> Value {
    let decision = match verdict {
        Verdict::Allow { input, context, mode } => {
            let modes: Value =
                mode.iter().map(|mode| json!({ "type": "setMode", "mode": mode, "destination": "session" })).collect();
            let mut decision = json!({ "behavior": "allow", "updatedInput": input, "updatedPermissions": modes });
            // This event has no other way to the model.
            if let (Some(plan), Some(context)) = (input["plan"].as_str(), context) {
                decision["updatedInput"]["plan"] = format!("{plan}\n\n{context}").into();
            }
            decision
        }
        Verdict::Deny(reason) | Verdict::Chat(reason) => json!({ "behavior": "deny", "message": reason }),
        Verdict::Cancel(reason) => json!({ "behavior": "deny", "message": reason, "interrupt": true }),
    };
    json!({ "decision": decision })
}

/// A model may have filled these in itself.
fn unanswered(arguments: &Value) -> Value {
    let mut input = arguments.clone();
    (input["answers"], input["annotations"]) = (json!({}), json!({}));
    input
}

fn answers(arguments: &Value, decision: &Decision) -> Verdict {
    let asked: Vec<&str> =
        arguments["questions"].as_array().into_iter().flatten().filter_map(|it| it["question"].as_str()).collect();
    // Answers are keyed by their question's text, so those to a question that is there twice would be lost.
    let has_twins = (1..asked.len()).any(|index| asked[..index].contains(&asked[index]));
    match decision.details.status {
        Status::Chat => return Verdict::Chat(decision.text.clone()),
        Status::Cancelled => return Verdict::Cancel(decision.text.clone()),
        _ if has_twins || asked.len() != decision.details.answers.len() => return Verdict::Deny(decision.text.clone()),
        _ => {}
    }
    let mut input = unanswered(arguments);
    for (question, worded) in asked.into_iter().zip(questions::worded(decision)) {
        input["answers"][question] = worded.answers.join(", ").into();
        if !worded.notes.is_empty() {
            input["annotations"][question] = json!({ "notes": worded.notes.join("\n") });
        }
    }
    Verdict::Allow { input, context: None, mode: None }
}

/// A hook has no terminal, and nothing of one that blocks is shown. So this quick one gives the notification.
fn announce(Conversation { origin, config }: &Conversation, surfaces: &[Surface]) -> Option<Value> {
    // In tmux, the hook that asks can reach the pane by itself.
    let surface =
        surfaces.iter().find(|surface| surface.is_at_hand(origin, config)).filter(|_| variable("TMUX").is_none())?;
    let started = Instant::now();
    while started.elapsed() < POSTING {
        let forms = config.inbox.forms_of_conversation(origin.conversation.as_ref()?);
        if let Some(entry) = forms.iter().find(|entry| entry.info.origin.call_id == origin.call_id)
            && (*surface != Surface::Browser || config.inbox.page_address(&entry.id).is_some())
        {
            let sequence = entry.notification(&config.settings, config.lang, variable)?.sequence;
            return (!sequence.is_empty()).then(|| json!({ "terminalSequence": sequence }));
        }
        std::thread::sleep(POSTING / 100);
    }
    None
}

fn read_line(line: &Value) -> Vec<Line> {
    let blocks = line["message"]["content"].as_array().into_iter().flatten();
    let text = |block: &Value, name: &str| block[name].as_str().unwrap_or("").to_owned();
    match line["type"].as_str() {
        Some("assistant") => blocks
            .filter_map(|block| match block["type"].as_str()? {
                "text" => Some(Line::Said(text(block, "text"))),
                "tool_use" => Some(Line::Call(text(block, "id"))),
                _ => None,
            })
            .collect(),
        // Looking the tool up is a part of calling it.
        Some("user") if !blocks.clone().any(|block| block["content"][0]["type"] == "tool_reference") => {
            vec![Line::Heard]
        }
        _ => Vec::new(),
    }
}
