//! Builds a sheet whose questions have their rows, documents and formats.

use askform_form::internal::{Format, Grid, Paper, Refinement};
use askform_form::{Choice, Form, Kind, Sheet};

use crate::build;
use crate::names::{Names, clean_id};
use crate::rejection::Rejection;
use crate::repair::{Asked, AskedFormat, AskedQuestion, AskedRefinement, Revision};

/// What a call does not say itself.
pub(crate) struct Surroundings<'a> {
    pub folder: &'a str,
    pub is_for_model: bool,
    /// The text of a file that the call names, or why it has none.
    pub read: &'a mut dyn FnMut(&str) -> Result<NamedFile, String>,
    /// Gets what the call's author should know of how it was read.
    pub warnings: &'a mut Vec<String>,
}

#[derive(Default)]
pub(crate) struct NamedFile {
    pub text: String,
    /// Where it really is, if that is outside the asker's folder.
    pub outside: Option<String>,
}

pub(crate) fn sheet(
    mut asked: Asked,
    form: fn(Asked) -> Result<Form, Rejection>,
    around: &mut Surroundings<'_>,
) -> Result<Sheet, Rejection> {
    let (mut refinements, mut suggestions) = (Vec::<Refinement>::new(), Vec::new());
    for question in &mut asked.questions {
        let AskedRefinement { rows, document, file, format } = std::mem::take(&mut question.refinement);
        if matches!(format, Some(AskedFormat::Secret)) {
            let is_ranking = asked.revision.is_strict() && question.kind.traits().is_ordered;
            if document.is_some() || file.is_some() || !rows.is_empty() || is_ranking {
                let fix = "a secret cannot have a document, rows or a ranking, where it could be typed in plain sight. Ask for it by itself.";
                return Err(Rejection::at(&format!("{}format", question.path), fix));
            }
            // The secret is typed under Other.
            question.allow_other = Some(true);
        }
        let has_no_answer = question.has_empty_list && question.allow_other == Some(false);
        // A model that must fill in every field writes this for a text question.
        if has_no_answer && asked.revision.is_strict() && !around.is_for_model {
            let fix = "there are none, and allowOther is false, so nothing could be answered. Pass at least one.";
            return Err(Rejection::at(&format!("{}options", question.path), fix));
        }
        let unread = |reason: String| Rejection::at(&format!("{}file", question.path), &reason);
        let given = document.map(|text| Ok(NamedFile { text, outside: None }));
        let source = given.or_else(|| file.as_deref().map(&mut *around.read)).transpose().map_err(unread)?;
        let grid = if rows.is_empty() { None } else { Some(options_of(question, asked.revision)?) };
        suggestions.push(grid.as_ref().map(|options| suggest(question, options, &rows)));
        if let Some(options) = &grid {
            let names = Names::new(options);
            let unknown = rows.iter().filter(|row| row.suggestion.as_ref().is_some_and(|it| names.find(it).is_none()));
            around
                .warnings
                .extend(unknown.map(|row| format!("{}.recommended: it names no option, so it is ignored.", row.path)));
            let min = (question.required != Some(false)).then_some(rows.len());
            (question.options, question.kind, question.min, question.max) = (rows, Kind::Checkbox, min, None);
            (question.allow_other, question.default, question.default_text) = (Some(false), Vec::new(), None);
            question.options.iter_mut().for_each(|row| (row.recommended, row.is_default) = (false, false));
        }
        refinements.push(Refinement {
            grid: grid.map(|options| Grid { options, suggested: Vec::new() }),
            paper: source
                .map(|NamedFile { text, outside }| Paper::new(file.as_deref(), &text).outside_at(outside.as_deref())),
            format: format.map(|format| match format {
                AskedFormat::Number(bounds) => Format::Number(bounds),
                AskedFormat::Path => Format::Path(around.folder.to_owned()),
                AskedFormat::Secret => Format::Secret { is_for_model: around.is_for_model },
            }),
        });
    }
    refuse_conditions(&asked, &refinements)?;
    around.warnings.append(&mut asked.warnings);
    around.warnings.extend(asked.questions.iter().flat_map(build::unknown_defaults));
    let form = form(asked)?;
    for ((refinement, question), suggested) in refinements.iter_mut().zip(&form.questions).zip(suggestions) {
        if let Some((grid, suggested)) = refinement.grid.as_mut().zip(suggested) {
            grid.suggested = question.choices.iter().map(|row| suggested[row.position]).collect();
        }
    }
    Ok(Sheet::refined(form, refinements))
}

fn options_of(question: &mut AskedQuestion, revision: Revision) -> Result<Vec<Choice>, Rejection> {
    if question.options.len() > Grid::MAX_OPTIONS {
        return Err(Rejection::at(
            &format!("{}options", question.path),
            "a question with rows has at most 26. Pass fewer.",
        ));
    }
    question.options.iter_mut().for_each(|option| option.section = None);
    Ok(build::choices(question, revision).0)
}

/// For each row as it was asked: its own recommendation, or else the question's, or its default.
fn suggest(question: &AskedQuestion, options: &[Choice], rows: &[crate::repair::AskedOption]) -> Vec<Option<usize>> {
    let names = Names::new(options);
    let usual = options.iter().position(|option| option.recommended).or_else(|| names.find(question.default.first()?));
    rows.iter().map(|row| row.suggestion.as_deref().map_or(usual, |name| names.find(name))).collect()
}

fn refuse_conditions(asked: &Asked, refinements: &[Refinement]) -> Result<(), Rejection> {
    let with_rows = asked.questions.iter().zip(refinements).filter(|(_, refinement)| refinement.grid.is_some());
    let ids: Vec<String> = with_rows.filter_map(|(question, _)| question.id.as_deref().map(clean_id)).collect();
    let follower = asked
        .questions
        .iter()
        .find(|question| question.when.as_ref().is_some_and(|(id, _)| ids.contains(&clean_id(id))));
    follower.map_or(Ok(()), |question| {
        Err(Rejection::at(
            &format!("{}when.id", question.path),
            "that question has rows, and so no single answer. Ask this one later.",
        ))
    })
}
