//! `ask_rich_questions`

use askform_core::{
    Answer, AnswerState, Ending, Flow, Form, Format, Lang, Location, MASK, Outcome, Question, Recap, RecapNote, Sheet,
    Slot, Summary, line_numbers, yes_or_no,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Contract, plain_error};
use crate::details::{AnswerDetails, ChoiceDetails, CommentDetails, Details, QuestionType, Side, State, unselected};
use crate::names::clean_id;
use crate::prose::{ABORTED, Budget, MAX_TEXT_BYTES, TIMED_OUT, fitted_to, numbered, quoted, some, user_text};
use crate::rejection::Rejection;
use crate::repair::Asked;
use crate::tool::rich_parts;
use crate::{Surroundings, build};

pub(super) const CONTRACT: Contract = Contract {
    name: "ask_rich_questions",
    spec: include_str!("../../specs/ask_rich_questions.json"),
    form,
    flow: |_| Flow::default(),
    result,
    error: plain_error,

    summary,
};

const SUBMITTED: &str = "The user submitted the form.";
const CANCELLED: &str =
    "The user cancelled the form and gave no answers. Assume none, and wait for their next message.";
const INDENT: &str = "   ";
const NAMED_AS_NOT_CHOSEN: usize = 10;

fn form(mut asked: Asked, around: &mut Surroundings<'_>) -> Result<Form, Rejection> {
    for question in &mut asked.questions {
        question.id = question.id.as_deref().map(clean_id);
        question.absorb_catch_all(asked.reading);
        if question.kind != QuestionType::Checkbox {
            question.min = None;
        }
        for option in &mut question.options {
            option.recommended |= Lang::marks_as_recommended(&option.label);
        }
    }
    build::form(asked, around)
}

fn result(sheet: &Sheet, outcome: &Outcome) -> (String, Value) {
    let text = match outcome.ending {
        Ending::Submitted if sheet.is_by_script => answers_within(sheet, MAX_TEXT_BYTES),
        Ending::Submitted => format!("{SUBMITTED}{}\n\n{}", advice(sheet), answers_within(sheet, MAX_TEXT_BYTES)),
        Ending::Chat(None) => format!(
            "The user replies to the whole form in their own words, and did not submit it. Go by their reply: \
             they have answered none of its questions.\n\n{}",
            user_text("", "Their reply", outcome.additional.as_deref().unwrap_or("")),
        ),
        Ending::Chat(Some(question)) => format!(
            "The user wants to talk about question {} before deciding. Discuss it with them, and act on nothing \
             yet: they did not submit the form. It stood like this:\n\n{}",
            question + 1,
            answers_within(sheet, MAX_TEXT_BYTES),
        ),
        Ending::Cancelled => CANCELLED.into(),
        Ending::Aborted => ABORTED.into(),
        Ending::TimedOut => TIMED_OUT.into(),
    };
    (text, json!(Details::new(sheet, outcome)))
}

pub(super) fn answers_within(sheet: &Sheet, limit: usize) -> String {
    let sheet = &sheet.as_sent();
    let outcome = sheet.outcome(Ending::Submitted);
    fitted_to(limit, |budget| {
        let blocks =
            outcome.answers.iter().enumerate().map(|(index, answer)| answer_text(sheet, index, answer, budget));
        let additional = outcome.additional.as_ref().map(|text| user_text("", "Additional text from the user", text));
        blocks.chain(additional).collect::<Vec<_>>().join("\n\n")
    })
}

/// What the model is to do about the questions that the user has asked back.
fn advice(sheet: &Sheet) -> String {
    let asked: Vec<String> = sheet
        .shown()
        .filter(|&index| sheet.written(Slot::Asks(index)).is_some())
        .map(|index| (index + 1).to_string())
        .collect();
    if asked.is_empty() {
        return String::new();
    }
    format!(
        " They asked you something about question {}. Act on their other answers, reply to what they asked, and then \
         ask again whatever is still open.",
        asked.join(", ")
    )
}

fn answer_text(sheet: &Sheet, index: usize, answer: &Answer, budget: Budget) -> String {
    let (question, number) = (sheet.question(index), index + 1);
    let rows = rich_parts::rows_text(sheet, index, budget, |row| choice_name(question, row, budget));

    let name = |index: usize| choice_name(question, index, budget);
    let mut lines = vec![format!(
        "{number}. {} (id {})",
        quoted(&question.prompt, budget.length),
        quoted(&question.id, budget.length)
    )];
    let traits = question.traits();
    let heading = match answer.state {
        AnswerState::Default if sheet.is_by_script => "Your default, which the script left as it was",
        AnswerState::Default => "Your default, which the user neither confirmed nor changed",
        _ if answer.is_accepted => "Answer (your suggestion, which the user accepted with the rest in one key)",
        _ if traits.is_ordered => "Ranking, best first",
        _ => "Answer",
    };
    let listed = match answer.state {
        _ if !rows.is_empty() => None,
        AnswerState::Hidden => Some("Not asked, because its condition did not hold.".into()),
        AnswerState::Unanswered if answer.is_delegated => {
            Some("The user leaves this to you. Choose, and tell them what you chose.".into())
        }
        AnswerState::Unanswered => Some("Not answered.".into()),
        _ if answer.selected.len() > budget.selected => Some(format!(
            "{heading}: option {}",
            numbered(answer.selected.iter().map(|&index| &question.choices()[index]))
        )),
        _ if answer.selected.is_empty()
            && traits.is_typed
            && (!answer.images.is_empty() || sheet.comments(index).next().is_some()) =>
        {
            None
        }
        _ if answer.selected.is_empty() => answer.text.is_none().then(|| format!("{heading}: none.")),
        _ => Some(format!("{heading}: {}", some(answer.selected.iter().copied().map(name), usize::MAX))),
    };
    lines.extend(listed.map(|line| format!("{INDENT}{line}")));
    lines.extend(rows);
    let format = question.format().map_or("", Format::name).replace("integer", "number");
    let invalid = format!("Typed, but not a valid {format}, so no answer");
    let text_heading = match answer.state {
        _ if sheet.format_problem(index).is_some() => &invalid,
        _ if answer.is_delegated => "Typed before they left it to you, so no answer",
        AnswerState::Unanswered => "Typed for an earlier wording and not confirmed, so no answer",
        _ if traits.is_typed => heading,
        _ if sheet.is_by_script && answer.selected.is_empty() => "Answer, as text",
        _ if sheet.is_by_script => "Also, as text",
        _ if answer.selected.is_empty() => "Answer, in the user's own words",
        _ if traits.picks_one => "Remark",
        _ => "Also, in the user's own words",
    };
    if sheet.is_secret(Slot::Answer(index)) {
        if answer.state == AnswerState::Default || answer.is_accepted {
            lines.push(format!("{INDENT}{heading}."));
        }
        lines.extend(rich_parts::secret_text(sheet, index));
    } else if answer.state != AnswerState::Hidden {
        lines.extend(answer.text.as_ref().map(|text| user_text(INDENT, text_heading, text)));
    }

    lines.extend(rich_parts::changes_text(sheet, index, budget));
    lines.extend(answer.images.iter().map(|path| format!("{INDENT}{}", about_image(path))));

    let left_out = unselected(question, answer);
    if answer.state == AnswerState::Answered
        && !answer.is_accepted
        && (1..=NAMED_AS_NOT_CHOSEN).contains(&left_out.len())
    {
        lines.push(format!("{INDENT}Not chosen: {}", some(left_out.iter().copied().map(name), budget.left_out)));
    }
    for (&choice, note) in &answer.choice_notes {
        let unchosen = if !traits.is_ordered && left_out.binary_search(&choice).is_ok() { " (not chosen)" } else { "" };
        lines.push(user_text(INDENT, &format!("Note on {}{unchosen}", name(choice)), note));
    }
    lines.extend(answer.note.as_ref().map(|note| user_text(INDENT, "Note on the question", note)));
    lines.extend(answer.asks.as_ref().map(|asks| user_text(INDENT, "The user asks you about this", asks)));
    lines.join("\n")
}

/// Not every client hands an image on, and none hands on any number of them.
pub fn about_image(path: &str) -> String {
    format!(
        "The user attached the image {}. If you were not given it, open that file and look.",
        quoted(path, usize::MAX)
    )
}

/// Shortened labels may no longer differ, so they get their number.
fn choice_name(question: &Question, index: usize, budget: Budget) -> String {
    let choice = &question.choices()[index];
    let label = quoted(&choice.label, budget.length);
    let name = if choice.label.chars().count().max(choice.value.chars().count()) > budget.length {
        format!("{label} (option {})", choice.position + 1)
    } else if choice.value.given() == &*choice.label {
        label
    } else {
        format!("{label} (value {})", quoted(choice.value.given(), budget.length))
    };
    match question.section_of(index) {
        Some(section) => format!("{name} under {}", quoted(&section.heading, budget.length)),
        None => name,
    }
}

fn summary(details: &Value) -> Option<Summary> {
    let details = Details::deserialize(details).ok()?;
    let ending = details.status.ending()?;
    Some(summary_of(details, ending))
}

pub(super) fn summary_of(details: Details, ending: Ending) -> Summary {
    let chat_about = details.answers.iter().find(|answer| Some(&answer.id) == details.chat_about.as_ref());
    let count = details.answers.len();
    let numbered = |(answer, number)| Some(Recap { number: (count > 1).then_some(number), ..recap(answer)? });
    Summary {
        ending,
        is_by_script: false,
        chat_about: chat_about.map(|answer| answer.header.clone()),
        recaps: details.answers.into_iter().zip(1..).filter_map(numbered).collect(),
        additional: details.additional_text,
    }
}

/// The labels of its rows, under each answer that they have.
fn groups(answer: &AnswerDetails) -> Vec<(String, Vec<String>)> {
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for (row, given) in answer.rows.iter().flatten().filter_map(|row| Some((row, row.answer.as_ref()?))) {
        match groups.iter_mut().find(|(option, _)| option == given) {
            Some((_, rows)) => rows.push(row.label.clone()),
            None => groups.push((given.clone(), vec![row.label.clone()])),
        }
    }
    groups
}

fn comment_note(comment: &CommentDetails) -> RecapNote {
    let (lines, is_old) = (comment.line.zip(comment.end_line), comment.side == Some(Side::Old));
    let place = comment.path.as_ref().map(|path| Location { path: path.clone(), lines, is_old }.label(path));
    let subject =
        place.unwrap_or_else(|| line_numbers(&(comment.from.saturating_sub(1)..=comment.to.saturating_sub(1))));
    let quote = comment
        .quote
        .lines()
        .find(|line| !line.trim().is_empty())
        .filter(|_| comment.path.is_none() || lines.is_some());
    RecapNote { subject: Some(subject), text: comment.text.clone(), quote: quote.map(str::to_owned) }
}

fn recap(answer: AnswerDetails) -> Option<Recap> {
    let labels = |choices: &[ChoiceDetails]| choices.iter().map(|choice| choice.label.clone()).collect();
    let on_choices = answer.selected.iter().chain(&answer.unselected);
    let on_choices = on_choices.filter_map(|choice| {
        Some(RecapNote { subject: Some(choice.label.clone()), text: choice.note.clone()?, quote: None })
    });
    let on_rows =
        answer.rows.iter().flatten().filter_map(|row| {
            Some(RecapNote { subject: Some(row.label.clone()), text: row.note.clone()?, quote: None })
        });
    let is_yes_or_no = answer.selected.iter().chain(&answer.unselected).all(|it| yes_or_no(&it.label).is_some());
    let first_line = answer.question.lines().next().unwrap_or("").replace(['*', '`'], "");
    let is_cut = answer.header.strip_suffix('…').is_some_and(|start| first_line.starts_with(start));
    let on_lines = answer.comments.iter().flatten().map(comment_note);
    Some(Recap {
        number: None,
        groups: groups(&answer),
        is_accepted: answer.accepted == Some(true),
        is_delegated: answer.delegated == Some(true),
        asks: answer.asks.clone(),
        images: answer.images.iter().flatten().map(|image| image.path.clone()).collect(),
        state: match answer.state {
            State::Answered => AnswerState::Answered,
            State::Default => AnswerState::Default,
            State::Unanswered => AnswerState::Unanswered,
            State::Hidden => return None,
        },
        notes: on_choices
            .chain(on_rows)
            .chain(on_lines)
            .chain(answer.note.map(|text| RecapNote { subject: None, text, quote: None }))
            .collect(),
        selected: labels(&answer.selected),
        left_out: if is_yes_or_no { Vec::new() } else { labels(&answer.unselected) },
        is_ranking: answer.kind == QuestionType::Rank,
        heading: if is_cut { first_line } else { answer.header },
        text: answer
            .text
            .or((answer.secret_file.is_some() || answer.secret_expired.is_some()).then(|| MASK.to_owned())),
    })
}
