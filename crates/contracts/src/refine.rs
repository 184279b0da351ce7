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
    pub read: &'a mut dyn FnMut(&str) -> Result<String, String>,
}

pub(crate) fn sheet(
    mut asked: Asked,
    form: fn(Asked) -> Result<Form, Rejection>,
    around: &mut Surroundings<'_>,
) -> Result<Sheet, Rejection> {
    let (mut refinements, mut suggestions) = (Vec::<Refinement>::new(), Vec::new());
    for question in &mut asked.questions {
        let AskedRefinement { rows, document, file, format } = std::mem::take(&mut question.refinement);
        if matches!(format, Some(AskedFormat::Secret)) && (document.is_some() || file.is_some() || !rows.is_empty()) {
            let fix = "a secret cannot have a document or rows, where it could be typed in plain sight. Ask for it by itself.";
            return Err(Rejection::at(&format!("{}format", question.path), fix));
        }
        let unread = |reason: String| Rejection::at(&format!("{}file", question.path), &reason);
        let text = document.map(Ok).or_else(|| file.as_deref().map(&mut *around.read)).transpose().map_err(unread)?;
        let grid = if rows.is_empty() { None } else { Some(options_of(question, asked.revision)?) };
        suggestions.push(grid.as_ref().map(|options| suggest(question, options, &rows)));
        if grid.is_some() {
            let min = (question.required != Some(false)).then_some(rows.len());
            (question.options, question.kind, question.min, question.max) = (rows, Kind::Checkbox, min, None);
            (question.allow_other, question.default, question.default_text) = (Some(false), Vec::new(), None);
            question.options.iter_mut().for_each(|row| (row.recommended, row.is_default) = (false, false));
        }
        refinements.push(Refinement {
            grid: grid.map(|options| Grid { options, suggested: Vec::new() }),
            paper: text.map(|text| Paper::new(file.as_deref(), &text)),
            format: format.map(|format| match format {
                AskedFormat::Number(bounds) => Format::Number(bounds),
                AskedFormat::Path => Format::Path(around.folder.to_owned()),
                AskedFormat::Secret => Format::Secret { is_for_model: around.is_for_model },
            }),
        });
    }
    refuse_conditions(&asked, &refinements)?;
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
