//! Builds a [`Form`] from a repaired call: cleans its text, makes names unique and resolves references.

use std::collections::{HashMap, HashSet};

use askform_form::{Choice, Flow, Form, Label, Question, Section, Text, When, shorten};

use crate::names::{Names, find_id, some_of};
use crate::prose::quoted;
use crate::rejection::Rejection;
use crate::repair::{Asked, AskedOption, AskedQuestion, Revision};

const HEADER_LENGTH: usize = 18;

pub(crate) fn form(asked: Asked, flow: Flow) -> Result<Form, Rejection> {
    let given: Vec<Option<Label>> = asked
        .questions
        .iter()
        .map(|question| Some(exact(question.id.as_ref()?, asked.revision)).filter(|id| !id.is_empty()))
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
        questions.push(Question {
            id: ids[index].clone(),
            when: when.transpose()?,
            ..question(source, asked.revision)?
        });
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

/// A name that comes back in the result as it was given.
fn exact(name: &str, revision: Revision) -> Label {
    if revision.is_faithful() { Label::verbatim(name) } else { Label::new(name) }
}

/// Gives each repeat a suffix from `_2` on. A name that was given (`true`) is never taken by one that is made up.
fn unique(names: Vec<(Label, bool)>) -> Vec<Label> {
    if names.iter().map(|(name, _)| name).collect::<HashSet<_>>().len() == names.len() {
        return names.into_iter().map(|(name, _)| name).collect();
    }
    let given: HashSet<Label> = names.iter().filter(|(_, is_given)| *is_given).map(|(name, _)| name.clone()).collect();
    let (mut taken, mut last_suffix) = (HashSet::new(), HashMap::new());
    let claim = |(name, is_given): (Label, bool)| {
        let (mut candidate, mut is_own) = (name.clone(), is_given);
        while taken.contains(&candidate) || (!is_own && given.contains(&candidate)) {
            let suffix = last_suffix.entry(name.clone()).and_modify(|n| *n += 1).or_insert(2);
            (candidate, is_own) = (Label::verbatim(&format!("{}_{suffix}", name.given())), false);
        }
        taken.insert(candidate.clone());
        candidate
    };
    names.into_iter().map(claim).collect()
}

fn question(source: &AskedQuestion, revision: Revision) -> Result<Question, Rejection> {
    let (choices, sections, mut loose_context) = choices(source, revision);
    let (default_choices, unknown) = defaults(source, &choices);
    if revision.is_faithful() && !choices.is_empty() && !unknown.is_empty() {
        loose_context.push(format!("default: {}", unknown.join("; ")));
    }
    let context = source.context.iter().cloned().chain(loose_context).collect::<Vec<_>>().join("\n\n");
    let text = if revision.is_faithful() { Text::verbatim } else { Text::new };
    let default_text = text(source.default_text.as_ref().unwrap_or(&source.default.join("\n")));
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
        prompt: text(&source.prompt),
        header: source
            .header
            .as_deref()
            .and_then(Label::optional)
            .unwrap_or_else(|| derived_header(source).standing_in()),
        kind: source.kind,
        context: Text::optional(&context),
        default_text: (traits.is_typed && !default_text.given().is_empty()).then_some(default_text),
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

/// A warning for each name in a default that is no option's.
pub(crate) fn unknown_defaults(source: &AskedQuestion) -> Vec<String> {
    if source.default.is_empty() || source.options.is_empty() {
        return Vec::new();
    }
    let (_, unknown) = defaults(source, &choices(source, Revision::CURRENT).0);
    let warning =
        |name| format!("{}default: {} matches no option, so nothing is filled in.", source.path, quoted(name, 60));
    unknown.into_iter().map(warning).collect()
}

/// The choices that start picked, and the names that are no choice's.
fn defaults<'a>(source: &'a AskedQuestion, choices: &[Choice]) -> (Vec<usize>, Vec<&'a str>) {
    let flagged: HashSet<usize> =
        source.options.iter().filter(|option| option.is_default).map(|option| option.position).collect();
    let (mut picked, mut unknown) = (Vec::new(), Vec::new());
    if !source.default.is_empty() || source.default_text.is_some() {
        let names = Names::new(choices);
        for name in &source.default {
            names.find(name).map_or_else(|| unknown.push(name.as_str()), |choice| picked.push(choice));
        }
        // A value of white space is in no list of names.
        if source.default.is_empty() {
            picked.extend(source.default_text.as_deref().and_then(|name| names.find(name)));
        }
    }
    picked.extend((0..choices.len()).filter(|&index| flagged.contains(&choices[index].position)));
    (picked, unknown)
}

/// The choices grouped by section, the sections, and any section context that has no section to stand under.
pub(crate) fn choices(source: &AskedQuestion, revision: Revision) -> (Vec<Choice>, Vec<Section>, Vec<String>) {
    let value = |option: &AskedOption| (exact(option.value.as_ref().unwrap_or(&option.label), revision), true);
    let values = unique(source.options.iter().map(value).collect());
    let mut groups: Vec<(Option<Label>, Vec<Choice>)> = vec![(None, Vec::new())];
    let is_ordered = source.kind.traits().is_ordered;
    let mut group_of = HashMap::new();
    for (option, value) in source.options.iter().zip(values) {
        let heading = if is_ordered { None } else { option.section.as_deref().and_then(Label::optional) };
        let group = heading.map_or(0, |heading| {
            *group_of.entry(heading.to_lowercase()).or_insert_with(|| {
                groups.push((Some(heading), Vec::new()));
                groups.len() - 1
            })
        });
        groups[group].1.push(Choice {
            value,
            label: exact(&option.label, revision),
            description: option.description.as_deref().and_then(Text::optional),
            preview: option.preview.as_deref().and_then(Text::optional),
            // A ranking has no headings, so an option carries its own.
            tag: option
                .tag
                .as_deref()
                .or(if is_ordered { option.section.as_deref() } else { None })
                .and_then(Label::optional),
            recommended: option.recommended,
            position: option.position,
        });
    }
    let (mut contexts, mut loose) = (vec![String::new(); groups.len()], Vec::new());
    for (heading, context) in &source.sections {
        match group_of.get(&Label::new(heading).to_lowercase()) {
            Some(&group) => contexts[group].extend([context, "\n"]),
            None if heading.is_empty() => loose.push(context.clone()),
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
    names: &mut HashMap<usize, Names>,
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
    let names = names.entry(index).or_insert_with(|| Names::new(&parent.choices));
    let mut when = When { question: index, choices: Vec::new(), texts: Vec::new(), other: false };
    let mut seen = HashSet::new();
    for value in values {
        if parent.kind.traits().is_typed {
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
            let known = some_of(parent.choices.iter().map(|choice| &choice.value));
            let message =
                format!("{} is not a value of {}. Its values: {known}.", quoted(value, 60), quoted(&parent.id, 60));
            return Err(Rejection::at(&format!("{prefix}when.is"), &message));
        }
    }
    Ok(when)
}
