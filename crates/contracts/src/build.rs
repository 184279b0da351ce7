//! Builds a [`Form`] from a repaired call: cleans its text, makes names unique and resolves references.

use std::collections::{HashMap, HashSet};

use askform_form::{Choice, Flow, Form, Label, Question, Section, Text, When, shorten};

use crate::prose::quoted;
use crate::rejection::Rejection;
use crate::repair::{Asked, AskedOption, AskedQuestion};

const HEADER_LENGTH: usize = 18;
const NAMES_IN_ERRORS: usize = 8;

pub(crate) fn form(asked: Asked, flow: Flow) -> Result<Form, Rejection> {
    let given: Vec<Option<Label>> =
        asked.questions.iter().map(|question| question.id.as_deref().and_then(Label::optional)).collect();
    let wanted =
        given.iter().zip(1..).map(|(id, n)| (id.clone().unwrap_or_else(|| Label::new(&format!("q{n}"))), id.is_some()));
    let ids = unique(wanted.collect());
    let mut questions: Vec<Question> = Vec::new();
    for (index, source) in asked.questions.iter().enumerate() {
        let when = source.when.as_ref().map(|when| condition(when, &source.path, &ids, &asked.questions, &questions));
        questions.push(Question { id: ids[index].clone(), when: when.transpose()?, ..question(source)? });
    }
    let label = |text: Option<String>| Label::optional(&text?);
    Ok(Form {
        title: label(asked.title),
        context: asked.context.as_deref().and_then(Text::optional),
        source: None,
        questions,
        submit_label: label(asked.submit_label),
        stamp: label(asked.timestamp),
        flow,
    })
}

/// Keeps letters, digits, `_`, `-` and `.`, and joins what is left with `_`.
pub(crate) fn clean_id(id: &str) -> String {
    let id = Label::new(id);
    let parts = id.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
}

/// Gives each repeat a suffix from `_2` on. A name that was given (`true`) is never taken by one that is made up.
fn unique(names: Vec<(Label, bool)>) -> Vec<Label> {
    let given: HashSet<Label> = names.iter().filter(|(_, is_given)| *is_given).map(|(name, _)| name.clone()).collect();
    let (mut taken, mut last_suffix) = (HashSet::new(), HashMap::new());
    let claim = |(name, is_given): (Label, bool)| {
        let (mut candidate, mut is_own) = (name.clone(), is_given);
        while taken.contains(&candidate) || (!is_own && given.contains(&candidate)) {
            let suffix = last_suffix.entry(name.clone()).and_modify(|n| *n += 1).or_insert(2);
            (candidate, is_own) = (Label::new(&format!("{name}_{suffix}")), false);
        }
        taken.insert(candidate.clone());
        candidate
    };
    names.into_iter().map(claim).collect()
}

fn question(source: &AskedQuestion) -> Result<Question, Rejection> {
    let (choices, sections, loose_context) = choices(source);
    let context = source.context.iter().cloned().chain(loose_context).collect::<Vec<_>>().join("\n\n");
    let names = Names::new(&choices);
    let by_flag = (0..choices.len()).filter(|&index| source.options[choices[index].position].is_default);
    let default_choices = source.default.iter().filter_map(|name| names.find(name)).chain(by_flag).collect();
    let allow_other = source.allow_other.unwrap_or(true);
    let traits = source.kind.traits();
    let min = source.min.filter(|&min| traits.picks_many || (min == 0 && traits.is_typed));
    let max = if traits.picks_many { source.max } else { None };
    let most = max.unwrap_or(usize::MAX).min(choices.len() + usize::from(allow_other));
    if let Some(min) = min.filter(|&min| min > most) {
        let fix = format!("{min} cannot be met, because at most {most} can be ticked. Lower it.");
        return Err(Rejection::at(&format!("{}min", source.path), &fix));
    }
    Ok(Question {
        id: Label::default(),
        prompt: Text::new(&source.prompt),
        header: source.header.as_deref().and_then(Label::optional).unwrap_or_else(|| derived_header(source)),
        kind: source.kind,
        context: Text::optional(&context),
        default_text: if traits.is_typed { Text::optional(&source.default.join("\n")) } else { None },
        default_choices,
        choices,
        sections,
        required: source.required.unwrap_or(true),
        allow_other,
        placeholder: source.placeholder.as_deref().and_then(Label::optional),
        min,
        max,
        when: None,
    })
}

/// The choices grouped by section, the sections, and any section context that has no section to stand under.
fn choices(source: &AskedQuestion) -> (Vec<Choice>, Vec<Section>, Vec<String>) {
    let value = |option: &AskedOption| (Label::new(option.value.as_ref().unwrap_or(&option.label)), true);
    let values = unique(source.options.iter().map(value).collect());
    let mut groups: Vec<(Option<Label>, Vec<Choice>)> = vec![(None, Vec::new())];
    let mut group_of = HashMap::from([(None, 0)]);
    for (position, (option, value)) in source.options.iter().zip(values).enumerate() {
        let heading =
            if source.kind.traits().is_ordered { None } else { option.section.as_deref().and_then(Label::optional) };
        let group = *group_of.entry(heading.as_deref().map(str::to_lowercase)).or_insert_with(|| {
            groups.push((heading, Vec::new()));
            groups.len() - 1
        });
        groups[group].1.push(Choice {
            value,
            label: Label::new(&option.label),
            description: option.description.as_deref().and_then(Text::optional),
            preview: option.preview.as_deref().and_then(Text::optional),
            tag: option.tag.as_deref().and_then(Label::optional),
            recommended: option.recommended,
            position,
        });
    }
    let (mut contexts, mut loose) = (vec![String::new(); groups.len()], Vec::new());
    for (heading, context) in &source.sections {
        match group_of.get(&Some(Label::new(heading).to_lowercase())) {
            Some(&group) => contexts[group].extend([context, "\n"]),
            None => loose.push(format!("{heading}: {context}")),
        }
    }
    let (mut choices, mut sections) = (Vec::new(), Vec::new());
    for ((heading, members), context) in groups.into_iter().zip(contexts) {
        let range = choices.len()..choices.len() + members.len();
        sections.extend(heading.map(|heading| Section { heading, context: Text::optional(&context), choices: range }));
        choices.extend(members);
    }
    (choices, sections, loose)
}

/// A meaningful id, or else the question's first words.
fn derived_header(source: &AskedQuestion) -> Label {
    let is_wordy = |id: &&String| id.chars().filter(|c| c.is_alphabetic()).count() > 1 && !id.starts_with("question");
    if let Some(id) = source.id.as_ref().filter(is_wordy) {
        let words = Label::new(&id.replace(['_', '-'], " "));
        let mut chars = words.chars();
        return Label::new(&chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect::<String>());
    }
    let prompt = Text::new(&source.prompt);
    let line = prompt.lines().next().unwrap_or("").replace(['*', '`'], "");
    let line = line.trim_start_matches(['#', '>', ' ']).trim_end_matches(['?', '？', ':', ' ']);
    let short = shorten(line, HEADER_LENGTH);
    let whole_words = short.rsplit_once(' ').filter(|(words, _)| short != line && words.len() > HEADER_LENGTH / 2);
    let header = whole_words.map_or_else(|| short.to_string(), |(words, _)| format!("{words}…"));
    Label::optional(&header).unwrap_or_else(|| Label::new("?"))
}

fn condition(
    (id, values): &(String, Vec<String>),
    prefix: &str,
    ids: &[Label],
    sources: &[AskedQuestion],
    earlier: &[Question],
) -> Result<When, Rejection> {
    let target = find_id(&ids.iter(), id);
    let Some((index, parent)) = target.and_then(|index| Some((index, earlier.get(index)?))) else {
        let fault = if target.is_some() { "is not an earlier question" } else { "is no question's id" };
        let known = some_of(ids[..earlier.len()].iter());
        return Err(Rejection::at(
            &format!("{prefix}when.id"),
            &format!("{} {fault}. Earlier ids: {known}.", quoted(id, 60)),
        ));
    };
    let names = Names::new(&parent.choices);
    let mut when = When { question: index, choices: Vec::new(), texts: Vec::new(), other: false };
    for value in values {
        if parent.kind.traits().is_typed {
            when.texts.push(Label::new(value));
        } else if let Some(choice) = names.find(value) {
            when.choices.push(choice);
        } else if sources[index].catch_all.contains(value)
            || (parent.has_other() && value.eq_ignore_ascii_case("other"))
        {
            when.other = true;
        } else {
            let known = some_of(parent.choices.iter().map(|choice| &choice.value));
            let message =
                format!("{} is not a value of {}. Its values: {known}.", quoted(value, 60), quoted(&parent.id, 60));
            return Err(Rejection::at(&format!("{prefix}when.is"), &message));
        }
    }
    Ok(when)
}

/// Finds an id as it stands, or as it was before cleaning.
pub(crate) fn find_id<'a>(ids: &(impl Iterator<Item = &'a Label> + Clone), id: &str) -> Option<usize> {
    [id.to_owned(), clean_id(id)].iter().find_map(|id| ids.clone().position(|known| **known == **id))
}

pub(crate) fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a Label>) -> String {
    let more = (names.len() > NAMES_IN_ERRORS).then(|| "…".to_owned());
    let listed: Vec<String> = names.take(NAMES_IN_ERRORS).map(|name| quoted(name, 30)).chain(more).collect();
    if listed.is_empty() { "none".into() } else { listed.join(", ") }
}

/// Finds a choice by its value, else its label, else either of them in any case.
pub(crate) struct Names<'a> {
    choices: &'a [Choice],
    index: std::cell::OnceCell<HashMap<(bool, String), usize>>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(choices: &'a [Choice]) -> Self {
        Self { choices, index: std::cell::OnceCell::new() }
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let index = self.index.get_or_init(|| {
            let numbered = || self.choices.iter().enumerate().rev();
            let names = numbered()
                .map(|(index, choice)| (&choice.label, index))
                .chain(numbered().map(|(index, choice)| (&choice.value, index)));
            names
                .flat_map(|(name, index)| [((true, name.to_string()), index), ((false, name.to_lowercase()), index)])
                .collect()
        });
        let name = Label::new(name);
        let as_word = match &*name {
            "true" => "yes",
            "false" => "no",
            other => other,
        };
        [(true, name.to_string()), (false, name.to_lowercase()), (false, as_word.to_owned())]
            .iter()
            .find_map(|key| index.get(key).copied())
    }
}
