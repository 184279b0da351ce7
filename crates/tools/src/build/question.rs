//! Builds one question: its shape, its list and its document.

use askform_core::{
    Checkbox, Choice, Document, Format, Label, List, Other, Question, Radio, Rank, Rows, Section, Shape, Text,
    TextInput, shorten,
};

use super::Surroundings;
use crate::build::{HashMap, HashSet};
use crate::details::QuestionType;
use crate::names::Names;
use crate::repair::{AskedOption, AskedQuestion};
use crate::{NamedFile, Reading, Rejection, quoted};

const HEADER_LENGTH: usize = 18;

/// A name that comes back in the result as it was given.
pub(super) fn exact(name: &str, reading: Reading) -> Label {
    if reading.is_faithful { Label::verbatim(name) } else { Label::new(name) }
}

/// Gives each repeat a suffix from `_2` on. A name that was given (`true`) is never taken by one that is made up.
pub(super) fn unique(names: Vec<(Label, bool)>) -> Vec<Label> {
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

pub(super) fn question(source: &AskedQuestion, around: &mut Surroundings<'_>) -> Result<Question, Rejection> {
    let (reading, extras) = (around.reading, &source.extras);
    refuse_unanswerable(source, around)?;
    let (list, mut loose_context) =
        list(if extras.rows.is_empty() { &source.options } else { &extras.rows }, source, reading);
    let text = if reading.is_faithful { Text::verbatim } else { Text::new };
    let shape = if extras.rows.is_empty() {
        let (defaults, unknown) = defaults(source, &list.choices);
        if reading.is_faithful && !list.choices.is_empty() && !unknown.is_empty() {
            loose_context.push(format!("default: {}", unknown.join("; ")));
        }
        shape(source, list, defaults, text)?
    } else {
        Shape::Rows(rows(source, list, reading)?)
    };
    let context = source.context.iter().cloned().chain(loose_context).collect::<Vec<_>>().join("\n\n");
    let header = source.header.as_deref().and_then(Label::optional);
    Ok(Question {
        id: Label::default(),
        prompt: text(&source.prompt),
        is_header_made_up: header.is_none(),
        header: header.unwrap_or_else(|| derived_header(source)),
        context: Text::optional(&context),
        shape,
        document: document(source, around)?,
        required: source.required.unwrap_or(true),
        placeholder: source.placeholder.as_deref().and_then(Label::optional),
        when: None,
    })
}

fn refuse_unanswerable(source: &AskedQuestion, around: &Surroundings<'_>) -> Result<(), Rejection> {
    let (extras, is_strict) = (&source.extras, around.reading.is_strict);
    let is_ranking = is_strict && source.kind == QuestionType::Rank;
    let has_other_text = extras.document.is_some() || extras.file.is_some() || !extras.rows.is_empty() || is_ranking;
    if extras.format == Some(Format::Secret) && has_other_text {
        let fix = "a secret cannot have a document, rows or a ranking, where it could be typed in plain sight. Ask for it by itself.";
        return Err(Rejection::at(&format!("{}format", source.path), fix));
    }
    // A model that must fill in every field writes this for a text question.
    if source.has_empty_list && source.allow_other == Some(false) && is_strict && !around.is_for_model {
        let fix = "there are none, and allowOther is false, so nothing could be answered. Pass at least one.";
        return Err(Rejection::at(&format!("{}options", source.path), fix));
    }
    Ok(())
}

fn shape(
    source: &AskedQuestion,
    options: List,
    defaults: Vec<usize>,
    text: fn(&str) -> Text,
) -> Result<Shape, Rejection> {
    let (format, min, max) = (source.extras.format, source.min, source.max);
    let other = match source.allow_other {
        _ if format == Some(Format::Secret) => Other::Secret,
        Some(false) => Other::Absent,
        _ => Other::Text,
    };
    Ok(match source.kind {
        QuestionType::Radio => Shape::Radio(Radio { options, default: defaults.first().copied(), other }),
        QuestionType::Rank => Shape::Rank(Rank { options, defaults }),
        QuestionType::Text => {
            let default = Some(text(source.default_text.as_ref().unwrap_or(&source.default.join("\n"))));
            let default = default.filter(|text| !text.given().is_empty());
            Shape::Text(TextInput { default, format, can_be_empty: min == Some(0) })
        }
        QuestionType::Checkbox => {
            let most = max.unwrap_or(usize::MAX).min(options.choices.len() + usize::from(other != Other::Absent));
            if let Some(min) = min.filter(|&min| min > most) {
                let fix = format!("{min} cannot be met, because at most {most} can be ticked. Lower it.");
                return Err(Rejection::at(&format!("{}min", source.path), &fix));
            }
            Shape::Checkbox(Checkbox { options, defaults, other, min, max })
        }
    })
}

fn rows(source: &AskedQuestion, rows: List, reading: Reading) -> Result<Rows, Rejection> {
    if source.options.len() > Rows::MAX_OPTIONS {
        return Err(Rejection::at(
            &format!("{}options", source.path),
            "a question with rows has at most 26. Pass fewer.",
        ));
    }
    let mut options = list(&source.options, source, reading).0.choices;
    options.sort_by_cached_key(|option| option.position);
    let names = Names::new(&options);
    // A row with no recommendation of its own has the question's, or else its default.
    let usual = options.iter().position(|option| option.recommended).or_else(|| names.find(source.default.first()?));
    let suggestion =
        |row: &Choice| source.extras.rows[row.position].suggestion.as_deref().map_or(usual, |it| names.find(it));
    let suggested = rows.choices.iter().map(suggestion).collect();
    let choices = rows.choices.into_iter().map(|row| Choice { recommended: false, ..row }).collect();
    Ok(Rows { list: List { choices, ..rows }, options, suggested })
}

fn document(source: &AskedQuestion, around: &mut Surroundings<'_>) -> Result<Option<Document>, Rejection> {
    let name = source.extras.file.as_deref();
    Ok(match (&source.extras.document, name) {
        (Some(text), _) => Some(Document::new(name, None, text)),
        (None, Some(path)) => {
            let unread =
                |error| Rejection::at(&format!("{}file", source.path), &format!("{}: {error}.", quoted(path, 200)));
            let NamedFile { text, outside, path } = (around.read_file)(path).map_err(unread)?;
            let mut document = Document::new(name, outside.as_deref(), &text);
            document.key = path;
            Some(document)
        }
        (None, None) => None,
    })
}

/// A warning for each default, and each row's recommendation, that names no option.
pub(crate) fn unknown_defaults(source: &AskedQuestion) -> Vec<String> {
    if source.options.is_empty() || (source.default.is_empty() && source.extras.rows.is_empty()) {
        return Vec::new();
    }
    let options = list(&source.options, source, Reading::default()).0.choices;
    let names = Names::new(&options);
    let warning =
        |name| format!("{}default: {} matches no option, so nothing is filled in.", source.path, quoted(name, 60));
    let rows =
        source.extras.rows.iter().filter(|row| row.suggestion.as_ref().is_some_and(|it| names.find(it).is_none()));
    let rows = rows.map(|row| format!("{}.recommended: it names no option, so it is ignored.", row.path));
    defaults(source, &options).1.into_iter().map(warning).chain(rows).collect()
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

/// Options or rows grouped by section, and any section context that has no section to stand under.
fn list(entries: &[AskedOption], source: &AskedQuestion, reading: Reading) -> (List, Vec<String>) {
    let value = |option: &AskedOption| (exact(option.value.as_ref().unwrap_or(&option.label), reading), true);
    let values = unique(entries.iter().map(value).collect());
    let mut groups: Vec<(Option<Label>, Vec<Choice>)> = vec![(None, Vec::new())];
    let is_ordered = source.kind == QuestionType::Rank;
    let mut group_of = HashMap::new();
    for (option, value) in entries.iter().zip(values) {
        let heading = if is_ordered { None } else { option.section.as_deref().and_then(Label::optional) };
        let group = heading.map_or(0, |heading| {
            *group_of.entry(heading.to_lowercase()).or_insert_with(|| {
                groups.push((Some(heading), Vec::new()));
                groups.len() - 1
            })
        });
        groups[group].1.push(Choice {
            value,
            label: exact(&option.label, reading),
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
    (List { choices, sections }, loose)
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
