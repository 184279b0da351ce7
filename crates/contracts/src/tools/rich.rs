//! `ask_rich_questions`

use askform_form::{Answer, AnswerState, Choice, Ending, Flow, Form, Outcome, Question, Recap, RecapNote, Sheet};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Contract, plain_error};
use crate::build;
use crate::details::{AnswerDetails, ChoiceDetails, Details, QuestionType, State, unselected};
use crate::names::clean_id;
use crate::prose::{ABORTED, Budget, MAX_TEXT_BYTES, TIMED_OUT, fitted_to, numbered, quoted, some, user_text};
use crate::rejection::Rejection;
use crate::repair::Asked;
use crate::summary::Summary;

pub(super) const CONTRACT: Contract = Contract {
    name: "ask_rich_questions",
    spec: include_str!("../../specs/ask_rich_questions.json"),
    form,
    result,
    error: plain_error,
    partial: answers_text,
    summary,
};

pub(super) const SUBMITTED: &str = "The user submitted the form.";
const CANCELLED: &str =
    "The user cancelled the form and gave no answers. Assume none, and wait for their next message.";
const INDENT: &str = "   ";

fn form(mut asked: Asked) -> Result<Form, Rejection> {
    for question in &mut asked.questions {
        question.id = question.id.as_deref().map(clean_id);
        question.absorb_catch_all();
        if !question.kind.traits().picks_many {
            question.min = None;
        }
        for option in &mut question.options {
            option.recommended |= option.label.to_lowercase().ends_with("(recommended)");
        }
    }
    build::form(asked, Flow::default())
}

fn result(form: &Form, outcome: &Outcome) -> (String, Value) {
    let text = match outcome.ending {
        Ending::Submitted => format!("{SUBMITTED}\n\n{}", answers_text(form, outcome)),
        Ending::Chat(question) => format!(
            "The user wants to talk about question {} before deciding. Discuss it with them, and act on nothing \
             yet: they did not submit the form. It stood like this:\n\n{}",
            question + 1,
            answers_text(form, outcome),
        ),
        Ending::Cancelled => CANCELLED.into(),
        Ending::Aborted => ABORTED.into(),
        Ending::TimedOut => TIMED_OUT.into(),
    };
    (text, json!(Details::new(form, outcome)))
}

pub(super) fn answers_text(form: &Form, outcome: &Outcome) -> String {
    write_answers(form, outcome, MAX_TEXT_BYTES)
}

pub(super) fn answers_within(sheet: &Sheet, ending: Ending, limit: usize) -> String {
    write_answers(sheet.form(), &sheet.outcome(ending), limit)
}

fn write_answers(form: &Form, outcome: &Outcome, limit: usize) -> String {
    fitted_to(limit, |budget| {
        let answers = form.questions.iter().zip(&outcome.answers).zip(1..);
        let blocks = answers.map(|((question, answer), number)| answer_text(number, question, answer, budget));
        let additional = outcome.additional.as_ref().map(|text| user_text("", "Additional text from the user", text));
        blocks.chain(additional).collect::<Vec<_>>().join("\n\n")
    })
}

fn answer_text(number: usize, question: &Question, answer: &Answer, budget: Budget) -> String {
    let name = |index: usize| choice_name(&question.choices[index], budget);
    let mut lines = vec![format!(
        "{number}. {} (id {})",
        quoted(&question.prompt, budget.length),
        quoted(&question.id, budget.length)
    )];
    let traits = question.kind.traits();
    let heading = match answer.state {
        AnswerState::Default => "Your default, which the user neither confirmed nor changed",
        _ if traits.is_ordered => "Ranking, best first",
        _ => "Answer",
    };
    let listed = match answer.state {
        AnswerState::Hidden => Some("Not asked, because its condition did not hold.".into()),
        AnswerState::Unanswered => Some("Not answered.".into()),
        _ if answer.selected.len() > budget.selected => Some(format!(
            "{heading}: option {}",
            numbered(answer.selected.iter().map(|&index| &question.choices[index]))
        )),
        _ if answer.selected.is_empty() => answer.text.is_none().then(|| format!("{heading}: none.")),
        _ => Some(format!("{heading}: {}", some(answer.selected.iter().copied().map(name), usize::MAX))),
    };
    lines.extend(listed.map(|line| format!("{INDENT}{line}")));
    let text_heading = match answer.state {
        AnswerState::Unanswered => "Typed for an earlier wording and not confirmed, so no answer",
        _ if traits.is_typed => heading,
        _ if answer.selected.is_empty() => "Answer, in the user's own words",
        _ if traits.picks_one => "Remark",
        _ => "Also, in the user's own words",
    };
    // What was typed for a question that is not asked after all would only mislead.
    if answer.state != AnswerState::Hidden {
        lines.extend(answer.text.as_ref().map(|text| user_text(INDENT, text_heading, text)));
    }

    let left_out = unselected(question, answer);
    if answer.state == AnswerState::Answered && !left_out.is_empty() {
        lines.push(format!("{INDENT}Not chosen: {}", some(left_out.iter().copied().map(name), budget.left_out)));
    }
    for (&choice, note) in &answer.choice_notes {
        let unchosen = if !traits.is_ordered && left_out.binary_search(&choice).is_ok() { " (not chosen)" } else { "" };
        lines.push(user_text(INDENT, &format!("Note on {}{unchosen}", name(choice)), note));
    }
    lines.extend(answer.note.as_ref().map(|note| user_text(INDENT, "Note on the question", note)));
    lines.join("\n")
}

/// Shortened labels may no longer differ, so they get their number.
fn choice_name(choice: &Choice, budget: Budget) -> String {
    let label = quoted(&choice.label, budget.length);
    if choice.label.chars().count().max(choice.value.chars().count()) > budget.length {
        format!("{label} (option {})", choice.position + 1)
    } else if choice.value.given() == &*choice.label {
        label
    } else {
        format!("{label} (value {})", quoted(choice.value.given(), budget.length))
    }
}

fn summary(details: &Value) -> Option<Summary> {
    let details = Details::deserialize(details).ok()?;
    let chat_about = details.answers.iter().find(|answer| Some(&answer.id) == details.chat_about.as_ref());
    Some(Summary {
        status: details.status,
        chat_about: chat_about.map(|answer| answer.header.clone()),
        recaps: details.answers.into_iter().filter_map(recap).collect(),
        additional: details.additional_text,
    })
}

fn recap(answer: AnswerDetails) -> Option<Recap> {
    let labels = |choices: &[ChoiceDetails]| choices.iter().map(|choice| choice.label.clone()).collect();
    let on_choices = answer.selected.iter().chain(&answer.unselected);
    let on_choices = on_choices
        .filter_map(|choice| Some(RecapNote { subject: Some(choice.label.clone()), text: choice.note.clone()? }));
    Some(Recap {
        state: match answer.state {
            State::Answered => AnswerState::Answered,
            State::Default => AnswerState::Default,
            State::Unanswered => AnswerState::Unanswered,
            State::Hidden => return None,
        },
        notes: on_choices.chain(answer.note.map(|text| RecapNote { subject: None, text })).collect(),
        selected: labels(&answer.selected),
        left_out: labels(&answer.unselected),
        is_ranking: answer.kind == QuestionType::Rank,
        heading: answer.header,
        text: answer.text,
    })
}
