//! Claude Code's `AskUserQuestion` and `ExitPlanMode`.

use askform_core::Lang;
use askform_tools::{Call, State, Status, Tool};
use serde_json::{Value, json};

use super::asking::{Decision, ask};
use super::questions;
use crate::surface::route::Surface;

const AGENT: &str = "Claude Code";
const APPROVE: &str = "approve";

enum Verdict {
    /// The tool's input, and what else the model is to know.
    Allow(Value, Option<String>),
    Deny(String),
}

pub(super) fn respond(input: &Value, surfaces: &[Surface]) -> Option<(Value, Decision)> {
    let (event, arguments) = (input["hook_event_name"].as_str()?, &input["tool_input"]);
    let is_before = match event {
        "PreToolUse" => true,
        "PermissionRequest" => false,
        _ => return None,
    };
    let (verdict, decision) = match input["tool_name"].as_str()? {
        "AskUserQuestion" => {
            let call = questions::call(&arguments["questions"])?;
            let decision = ask(AGENT, input, surfaces, true, |_| call.clone())?;
            (answers(arguments, &decision), decision)
        }
        "ExitPlanMode" => {
            let plan = arguments["plan"].as_str().filter(|plan| !plan.trim().is_empty())?;
            let decision = ask(AGENT, input, surfaces, false, |lang| plan_call(plan, lang))?;
            (approval(arguments, &decision), decision)
        }
        _ => return None,
    };
    let mut output = match (verdict, is_before) {
        (Verdict::Allow(updated, None), true) => json!({ "permissionDecision": "allow", "updatedInput": updated }),
        (Verdict::Allow(updated, Some(context)), true) => {
            json!({ "permissionDecision": "allow", "updatedInput": updated, "additionalContext": context })
        }
        (Verdict::Deny(reason), true) => json!({ "permissionDecision": "deny", "permissionDecisionReason": reason }),
        (Verdict::Allow(mut updated, context), false) => {
            // This event has no other way to the model.
            if let (Some(plan), Some(context)) = (arguments["plan"].as_str(), context) {
                updated["plan"] = format!("{plan}\n\n{context}").into();
            }
            json!({ "decision": { "behavior": "allow", "updatedInput": updated } })
        }
        (Verdict::Deny(reason), false) => json!({ "decision": { "behavior": "deny", "message": reason } }),
    };
    output["hookEventName"] = event.into();
    Some((json!({ "hookSpecificOutput": output }), decision))
}

fn answers(arguments: &Value, decision: &Decision) -> Verdict {
    let asked: Vec<&str> =
        arguments["questions"].as_array().into_iter().flatten().filter_map(|it| it["question"].as_str()).collect();
    // Answers are keyed by their question's text, so those to a question that is there twice would be lost.
    let has_twins = (1..asked.len()).any(|index| asked[..index].contains(&asked[index]));
    if decision.details.status != Status::Submitted || has_twins || asked.len() != decision.details.answers.len() {
        return Verdict::Deny(decision.text.clone());
    }
    let mut updated = arguments.clone();
    // A model may have filled these in itself.
    (updated["answers"], updated["annotations"]) = (json!({}), json!({}));
    for (question, worded) in asked.into_iter().zip(questions::worded(decision)) {
        updated["answers"][question] = worded.answers.join(", ").into();
        if !worded.notes.is_empty() {
            updated["annotations"][question] = json!({ "notes": worded.notes.join("\n") });
        }
    }
    Verdict::Allow(updated, None)
}

/// It has no default and no recommendation, and cannot be left to the agent.
fn plan_call(plan: &str, lang: Lang) -> Call {
    let options = [(APPROVE, "plan.approve"), ("revise", "plan.revise")]
        .map(|(value, key)| json!({ "value": value, "label": lang.text(key) }));
    let question = json!({ "id": "plan", "header": lang.text("plan.header"), "question": lang.text("plan.question"), "document": plan, "options": options });
    Call { tool: Tool::Rich, args: json!({ "questions": [question] }).to_string(), source: None }
}

fn approval(arguments: &Value, Decision { details, text, is_by_script, .. }: &Decision) -> Verdict {
    let approving = details.answers.first().filter(|answer| {
        details.status == Status::Submitted
            && answer.state == State::Answered
            && answer.selected.iter().any(|it| it.value == APPROVE)
    });
    let Some(answer) = approving else {
        return Verdict::Deny(format!("The plan is not approved. Stay in plan mode.\n{text}"));
    };
    let has_notes = answer.selected.iter().chain(&answer.unselected).any(|choice| choice.note.is_some());
    let has_words = [&answer.text, &answer.note, &details.additional_text].iter().any(|it| it.is_some());
    let has_more =
        has_notes || has_words || answer.images.is_some() || answer.comments.iter().flatten().next().is_some();
    let context =
        (has_more || *is_by_script).then(|| format!("The plan is approved. Take all of this into account:\n{text}"));
    Verdict::Allow(arguments.clone(), context)
}
