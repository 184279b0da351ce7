//! Builds a [`Form`] from a repaired call: cleans its text, makes names unique and resolves references.

mod question;

use std::collections::{HashMap, HashSet};

use askform_core::{Form, Label, Question, Text, When};

pub(crate) use self::question::unknown_defaults;
use self::question::{exact, question, unique};
use crate::names::{Names, find_id, some_of};
use crate::prose::quoted;
use crate::rejection::Rejection;
use crate::repair::{Asked, AskedQuestion, Reading};

/// What a call does not say itself.
pub struct Surroundings<'a> {
    pub folder: &'a str,
    pub is_for_model: bool,
    pub reading: Reading,
    /// Gives a file that the call names.
    pub read_file: &'a mut dyn FnMut(&str) -> std::io::Result<NamedFile>,
}

#[derive(Default)]
pub struct NamedFile {
    pub text: String,
    /// Where it really is, if that is outside the asker's folder.
    pub outside: Option<String>,
    /// Its one full path.
    pub path: Option<String>,
}

pub(crate) fn form(asked: Asked, around: &mut Surroundings<'_>) -> Result<Form, Rejection> {
    let given: Vec<Option<Label>> = asked
        .questions
        .iter()
        .map(|question| Some(exact(question.id.as_ref()?, asked.reading)).filter(|id| !id.is_empty()))
        .collect();
    let wanted =
        given.iter().zip(1..).map(|(id, n)| (id.clone().unwrap_or_else(|| Label::new(&format!("q{n}"))), id.is_some()));
    let ids = unique(wanted.collect());
    let mut questions: Vec<Question> = Vec::new();
    // Many follow-ups may name the options of one question.
    let mut names = HashMap::new();
    for (index, source) in asked.questions.iter().enumerate() {
        let when = source
            .when
            .as_ref()
            .map(|when| condition(when, &source.path, &ids, &asked.questions, &questions, &mut names));
        questions.push(Question { id: ids[index].clone(), when: when.transpose()?, ..question(source, around)? });
    }
    let label = |text: Option<String>| Label::optional(&text?);
    Ok(Form {
        title: label(asked.title),
        context: asked.context.as_deref().and_then(Text::optional),

        questions,
        submit_label: label(asked.submit_label),
        stamp: label(asked.timestamp),
        folder: around.folder.to_owned(),
        is_for_model: around.is_for_model,
        ..Form::default()
    })
}

fn condition(
    (id, values): &(String, Vec<String>),
    prefix: &str,
    ids: &[Label],
    sources: &[AskedQuestion],
    earlier: &[Question],
    names: &mut HashMap<usize, Names>,
) -> Result<When, Rejection> {
    let target = find_id(&ids.iter(), id);
    let Some((index, parent)) = target.and_then(|index| Some((index, earlier.get(index)?))) else {
        let error = if target.is_some() { "is not an earlier question" } else { "is no question's id" };
        let known = some_of(ids[..earlier.len()].iter());
        return Err(Rejection::at(
            &format!("{prefix}when.id"),
            &format!("{} {error}. Earlier ids: {known}.", quoted(id, 60)),
        ));
    };
    if parent.rows().is_some() {
        let fix = "that question has rows, and so no single answer. Ask this one later.";
        return Err(Rejection::at(&format!("{prefix}when.id"), fix));
    }
    let names = names.entry(index).or_insert_with(|| Names::new(parent.choices()));
    let mut when = When { question: index, choices: Vec::new(), texts: Vec::new(), other: false };
    let mut seen = HashSet::new();
    for value in values {
        if parent.traits().is_typed {
            when.texts.push(Label::new(value));
        } else if let Some(choice) = names.find(value) {
            if seen.insert(choice) {
                when.choices.push(choice);
            }
        } else if sources[index].catch_all.contains(value)
            || (parent.has_other() && value.eq_ignore_ascii_case("other"))
        {
            when.other = true;
        } else {
            let known = some_of(parent.choices().iter().map(|choice| &choice.value));
            let message =
                format!("{} is not a value of {}. Its values: {known}.", quoted(value, 60), quoted(&parent.id, 60));
            return Err(Rejection::at(&format!("{prefix}when.is"), &message));
        }
    }
    Ok(when)
}
