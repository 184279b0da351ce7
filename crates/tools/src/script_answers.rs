//! Answering a form from outside it: from another extension, or from a file.

use askform_core::{Choice, Edit, Form, Format, Label, Lang, Problem, Question, Sheet};
use serde::Serialize;
use serde_json::Value;

use crate::details::QuestionType;
use crate::meanings::Meanings;
use crate::names::{find_id, some_of};
use crate::prose::quoted;
use crate::repair::one_or_many;
use crate::{Code, Rejection};

/// Each text is compared with every option, so their number is limited.
const MAX_TEXTS: usize = 100;

/// A question as it is shown, with the id and values that answers must use.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct OpenQuestion {
    id: String,
    header: String,
    question: String,
    #[serde(rename = "type")]
    kind: QuestionType,
    options: Vec<OpenChoice>,
    required: bool,
    allow_other: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "{ id: string, is: Array<string> }"))]
    when: Option<Value>,
    /// Its answer is then an object from each row's value to an option's.
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<OpenChoice>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct OpenChoice {
    value: String,
    label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    recommended: bool,
}

pub fn open_questions(form: &Form) -> Vec<OpenQuestion> {
    let describe = |question: &Question| OpenQuestion {
        id: question.id.given().to_owned(),
        header: question.header.to_string(),
        question: question.prompt.to_string(),
        kind: (&question.shape).into(),
        options: open_choices(question.rows().map_or(question.choices(), |rows| &rows.options)),
        rows: question.rows().map(|_| open_choices(question.choices())),
        format: question.format().map(Format::name),
        required: question.required,
        allow_other: question.has_other(),
        min: question.limits().0,
        max: question.limits().1,
        when: question.when.as_ref().map(|when| {
            let parent = &form.questions[when.question];
            let values = when.choices.iter().map(|&choice| &parent.choices()[choice].value).chain(&when.texts);
            let values: Value = values.map(Label::given).chain(when.other.then_some("Other")).collect();
            serde_json::json!({ "id": parent.id.given(), "is": values })
        }),
    };
    form.questions.iter().map(describe).collect()
}

fn open_choices(choices: &[Choice]) -> Vec<OpenChoice> {
    let open = |choice: &Choice| OpenChoice {
        value: choice.value.given().to_owned(),
        label: choice.label.to_string(),
        description: choice.description.as_ref().map(ToString::to_string),
        recommended: choice.recommended,
    };
    choices.iter().map(open).collect()
}

/// A blank sheet made ready to submit, from an object of a string or a list of strings by question id.
/// Questions that it leaves out keep their defaults.
pub fn answer_sheet(sheet: Sheet, answers: &Value) -> Result<Sheet, Rejection> {
    answer_each(sheet, answers).map_err(|message| Rejection::new(Code::InvalidAnswers, &message))
}

/// An error is a sentence for the program's author.
fn answer_each(mut sheet: Sheet, answers: &Value) -> Result<Sheet, String> {
    sheet.is_by_script = true;
    let asked = sheet.clone();
    let form = asked.form();
    let answers = answers.as_object().ok_or("answers: expected an object of answers by question id.")?;
    let ids = || form.questions.iter().map(|question| &question.id);
    let mut given = Vec::new();
    for (id, value) in answers.iter().filter(|(_, value)| !value.is_null()) {
        let unknown = || format!("answers: {} is no question's id. The ids are {}.", quoted(id, 60), some_of(ids()));
        given.push((find_id(&ids(), id).ok_or_else(unknown)?, value));
    }
    // In the form's order, so that each follow-up is judged by the answers before it.
    given.sort_by_cached_key(|&(index, _)| index);
    let at = |index: usize, error: String| format!("answers.{}: {error}", form.questions[index].id);
    for (index, value) in given {
        answer(&mut sheet, &form.questions[index], index, value).map_err(|error| at(index, error))?;
    }
    sheet.first_problem().map_or(Ok(()), |(index, problem)| Err(at(index, explain(&problem))))?;
    Ok(sheet)
}

fn answer(sheet: &mut Sheet, question: &Question, index: usize, value: &Value) -> Result<(), String> {
    if !sheet.is_shown(index) {
        return Err("this question is hidden by its `when`, so it takes no answer.".into());
    }
    if let Some(rows) = question.rows() {
        return answer_rows(sheet, question, index, &rows.options, value);
    }
    let (names, traits) = (Meanings::new(question.choices()), question.traits());
    let (mut chosen, mut typed) = (Vec::new(), Vec::new());
    for item in one_or_many(value) {
        let (text, is_other) = text_of(item)?;
        match if is_other { Ok(None) } else { names.find(&text) } {
            Ok(Some(choice)) => chosen.push(choice),
            Ok(None) if text.trim().is_empty() => {}
            Ok(None) if question.takes_text() && typed.len() < MAX_TEXTS => typed.push(text),
            Ok(None) if question.takes_text() => return Err(format!("more than {MAX_TEXTS} of these are no option.")),
            Ok(None) => return Err(unknown(&text, "an option", question.choices())),
            Err(doubt) if question.has_other() => {
                return Err(format!("{doubt} For text under Other, pass {{\"other\": {}}}.", quoted(&text, 60)));
            }
            Err(doubt) => return Err(doubt),
        }
    }
    if chosen.len() + typed.len() > 1 && (traits.picks_one || traits.is_typed) {
        return Err(format!("expected one answer, not {}.", chosen.len() + typed.len()));
    }
    if traits.is_ordered {
        let mut distinct = chosen.clone();
        distinct.sort_unstable();
        distinct.dedup();
        if distinct.len() != question.choices().len() || distinct.len() != chosen.len() {
            return Err(format!("a ranking lists each of its {} options once.", question.choices().len()));
        }
    }
    let give = Edit::Give { question: index, choices: chosen, text: typed.join("\n") };
    sheet.edit(&give).map_err(|_| "this answer does not fit the question.")?;
    sheet.problem(index).map_or(Ok(()), |problem| Err(explain(&problem)))
}

fn answer_rows(
    sheet: &mut Sheet,
    question: &Question,
    index: usize,
    options: &[Choice],
    value: &Value,
) -> Result<(), String> {
    let given =
        value.as_object().ok_or("this question has rows. Expected an object from each row's value to an option's.")?;
    let (row_names, option_names) = (Meanings::new(question.choices()), Meanings::new(options));
    for (row, option) in given.iter().filter(|(_, option)| !option.is_null()) {
        let option = option.as_str().map_or_else(|| option.to_string(), str::to_owned);
        let rows = vec![row_names.find(row)?.ok_or_else(|| unknown(row, "a row", question.choices()))?];
        let option = Some(option_names.find(&option)?.ok_or_else(|| unknown(&option, "an option", options))?);
        sheet
            .edit(&Edit::Assign { question: index, rows, option })
            .map_err(|_| "this answer does not fit the question.")?;
    }
    Ok(())
}

/// The text of one item of an answer, and whether it is marked as text under Other.
fn text_of(item: &Value) -> Result<(String, bool), &'static str> {
    match item {
        Value::String(text) => Ok((text.clone(), false)),
        Value::Number(_) | Value::Bool(_) => Ok((item.to_string(), false)),
        _ => {
            let other = item.as_object().filter(|fields| fields.len() == 1).and_then(|_| item["other"].as_str());
            Ok((other.ok_or("expected a string, {\"other\": \"...\"}, or a list of those.")?.to_owned(), true))
        }
    }
}

fn unknown(name: &str, what: &str, choices: &[Choice]) -> String {
    let values = some_of(choices.iter().map(|choice| &choice.value));
    format!("{} is not {what}. The values are {values}.", quoted(name, 60))
}

fn explain(problem: &Problem) -> String {
    match problem {
        Problem::Required => "this question needs an answer.".into(),
        Problem::TooFew(min) => format!("choose at least {min}."),
        Problem::TooMany(max) => format!("choose at most {max}."),
        _ => format!("{}.", problem.explain(Lang::default())),
    }
}
