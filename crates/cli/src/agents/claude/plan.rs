//! `ExitPlanMode`: the plan as a document, and the permission mode in which the work goes on.

use askform_core::Lang;
use askform_tools::{Call, State, Status, Tool};
use serde_json::{Value, json};

use super::Verdict;
use crate::agents::asking::Decision;

const APPROVE: &str = "approve";
/// Each is a permission mode's name. They come last, so that the digit of "Keep planning" never approves.
const MODES: [(&str, &str); 2] = [("acceptEdits", "plan.acceptEdits"), ("auto", "plan.auto")];

/// It has no default and no recommendation, and cannot be left to the agent.
pub(super) fn call(plan: &str, can_set_mode: bool, lang: Lang) -> Option<Call> {
    let verdicts = [(APPROVE, "plan.approve"), ("revise", "plan.revise")].into_iter();
    let options = verdicts.chain(MODES.into_iter().filter(|_| can_set_mode));
    let options: Value = options.map(|(value, key)| json!({ "value": value, "label": lang.text(key) })).collect();
    let question = json!({ "id": "plan", "header": lang.text("plan.header"), "question": lang.text("plan.question"), "document": plan, "options": options });
    (!plan.trim().is_empty()).then(|| Call::new(Tool::Rich, json!({ "questions": [question] }).to_string()))
}

pub(super) fn verdict(arguments: &Value, Decision { details, text, is_by_script, .. }: &Decision) -> Verdict {
    let answer =
        details.answers.first().filter(|it| details.status == Status::Submitted && it.state == State::Answered);
    let chosen = answer.and_then(|answer| answer.selected.first()).map(|choice| &*choice.value);
    let mode = MODES.into_iter().map(|(mode, _)| mode).find(|&mode| chosen == Some(mode));
    let Some(answer) = answer.filter(|_| chosen == Some(APPROVE) || mode.is_some()) else {
        let refusal = if details.status == Status::Cancelled { Verdict::Cancel } else { Verdict::Deny };
        return refusal(format!("The plan is not approved. Stay in plan mode.\n{text}"));
    };
    let has_notes = answer.selected.iter().chain(&answer.unselected).any(|choice| choice.note.is_some());
    let has_words = [&answer.text, &answer.note, &details.additional_text].iter().any(|it| it.is_some());
    let has_more =
        has_notes || has_words || answer.images.is_some() || answer.comments.iter().flatten().next().is_some();
    let kept_mode = if *is_by_script { " The permission mode is unchanged: only the user can change it." } else { "" };
    let context = (has_more || *is_by_script)
        .then(|| format!("The plan is approved.{kept_mode} Take all of this into account:\n{text}"));
    // Only the user may give the agent more permissions.
    Verdict::Allow { input: arguments.clone(), context, mode: mode.filter(|_| !is_by_script) }
}
