//! A form as the page is given it.

use askform_core::{Choice, Close, Document, Format, Label, Sheet, Syntax, visible};

use crate::html::{BLOCK_LINES, Markup, is_right_to_left};
use crate::wire::{Asked, DocumentOutline, Earlier, FilePart, Heading, Html, Offered, Outline, Part, Shape};

/// Up to this many previews stand side by side, and come with the form. More are fetched as they are looked at.
const SIDE_BY_SIDE: usize = 6;
const MAX_HEADINGS: usize = 1000;

pub(crate) fn outline(sheet: &Sheet, markup: &mut Markup) -> Outline {
    let (form, shortcuts, lang) = (sheet.form(), sheet.form().shortcuts, markup.lang);
    let label = form.submit_label.as_deref().filter(|label| !label.is_empty());
    Outline {
        title: form.name(),
        is_title_made_up: form.title.is_none(),
        is_right_to_left: is_right_to_left(&form.name()),
        context: form.context.as_ref().map(|text| markup.block(text)),
        source: form.source.as_ref().map(|text| markup.block(text)),
        submit_label: label.unwrap_or(lang.text("form.submit")).to_owned(),
        questions: (0..form.questions.len()).map(|index| asked(sheet, index, markup)).collect(),
        takes_additional: form.flow.close == Close::Review,
        takes_choice_notes: form.flow.choice_notes,
        takes_images: shortcuts.accept,
        can_chat: form.flow.chat_row,
        takes_reply: form.flow.takes_reply(),
        can_delegate: shortcuts.delegate,
    }
}

fn asked(sheet: &Sheet, index: usize, markup: &mut Markup) -> Asked {
    let (question, rows) = (&sheet.form().questions[index], sheet.rows_of(index));
    let (prompt, context) = (markup.block(&question.prompt), question.context.as_ref().map(|text| markup.block(text)));
    let lang = markup.lang;
    let is_side_by_side = rows.is_none() && question.choices().len() <= SIDE_BY_SIDE;
    let mut offered = |choice: &Choice, suggested: Option<usize>, has_preview_along: bool| Offered {
        label: choice.label.to_string(),
        value: (sheet.form().flow.show_values && *choice.value != *choice.label).then(|| choice.value.to_string()),
        tag: choice.tag.as_ref().map(Label::to_string),
        description: choice.description.as_ref().map(|text| markup.block(text)),
        preview: choice
            .preview
            .as_ref()
            .map(|text| if has_preview_along { markup.block(text) } else { Html::default() }),
        suggested: suggested.or(choice.recommended.then_some(0)),
    };
    let choices = question.choices().iter().enumerate();
    let choices = choices
        .map(|(row, choice)| offered(choice, rows.and_then(|rows| rows.suggested[row]), is_side_by_side))
        .collect();
    let columns = rows.iter().flat_map(|rows| &rows.options).map(|choice| offered(choice, None, true)).collect();
    let sections = question.sections().iter().map(|section| Heading {
        heading: section.heading.to_string(),
        context: section.context.as_ref().map(|text| markup.block(text)),
        start: section.choices.start,
        end: section.choices.end,
    });
    Asked {
        header: question.header.to_string(),
        is_header_made_up: question.is_header_made_up,
        prompt,
        is_right_to_left: is_right_to_left(&question.prompt),
        context,
        last_time: sheet.last_time(index).map(|last| last.with_answer(lang)),
        shape: match question.shape {
            askform_core::Shape::Radio(_) => Shape::Radio,
            askform_core::Shape::Checkbox(_) => Shape::Checkbox,
            askform_core::Shape::Text(_) => Shape::Text,
            askform_core::Shape::Rank(_) => Shape::Rank,
            askform_core::Shape::Rows(_) => Shape::Rows,
        },
        choices,
        columns,
        sections: sections.collect(),
        has_other: question.has_other(),
        placeholder: question.placeholder.as_deref().unwrap_or("").to_owned(),
        format: sheet.question(index).format().map(Format::name),
        document: sheet.document(index).map(|it| document(it, markup)),
    }
}

fn document(document: &Document, markup: &mut Markup) -> DocumentOutline {
    let lang = markup.lang;
    let files = document.files().iter().enumerate().map(|(index, file)| {
        let as_before = document.is_file_as_before(index).then(|| lang.text("round.asBefore").to_owned());
        let facts = file.facts(lang).into_iter().chain(as_before).map(|fact| visible(&fact)).collect();
        let part = FilePart { body: file.body, end: file.lines.end, facts, added: file.added, removed: file.removed };
        Part { line: file.lines.start, title: visible(&file.title()), level: 1, file: Some(part) }
    });
    let headings = document.headings().take(MAX_HEADINGS).map(|it| Part {
        line: it.line,
        title: visible(it.title).replace(['*', '`'], ""),
        level: it.level,
        file: None,
    });
    let earlier = document.round().into_iter().flat_map(|round| {
        round.comments.iter().map(move |it| Earlier {
            line: it.was_on.is_none().then_some(it.to),
            heading: visible(&round.heading_of(it, lang)),
            text: it.text.clone(),
        })
    });
    let revisions = document.round().into_iter().flat_map(|round| &round.revisions);
    DocumentOutline {
        name: document.name.as_ref().map(Label::to_string),
        lines: document.line_count(),
        block_lines: BLOCK_LINES,
        first_block: markup.document_lines(document, 0..BLOCK_LINES),
        is_diff: document.syntax == Syntax::Diff,
        parts: files.chain(headings).collect(),
        folds: document.folds().into_iter().map(|fold| (fold.start, fold.end)).collect(),
        round: document.round().map(|round| visible(&round.summary(lang))),
        changes: revisions.map(|it| it.lines.start.min(document.line_count() - 1)).collect(),
        earlier: earlier.collect(),
    }
}
