//! The answers as the page draws them, with every rule already applied.

use askform_core::{AnswerState, Document, Lang, Sheet, Slot, WordsGo, WordsOn, image_name};
use askform_tui::visible;

use crate::wire::{AnswerView, AsideView, CommentView, Mark, Snapshot};

pub(crate) fn snapshot(sheet: &Sheet, lang: Lang) -> Snapshot {
    let questions: Vec<AnswerView> =
        (0..sheet.form().questions.len()).map(|index| answer(sheet, index, lang)).collect();
    let done = questions.iter().filter(|it| matches!(it.mark, Mark::Answered | Mark::Delegated)).count();
    let texts = sheet.texts().filter(|&(slot, _)| !sheet.is_secret(slot));
    Snapshot {
        version: 0,

        asides: sheet
            .set_aside()
            .map(|it| AsideView { question: it.slot.question(), slot: it.slot, id: it.id, text: it.text.to_owned() })
            .collect(),
        texts: texts.map(|(slot, text)| (serde_json::json!(slot).to_string(), text.to_owned())).collect(),
        progress: lang.fill("page.progress", &[("n", &done), ("total", &sheet.shown().count())]),
        can_accept: sheet.can_accept(),
        can_delegate: sheet.form().shortcuts.delegate && sheet.shown().any(|index| sheet.is_open(index)),
        can_undo: false,
        warning: None,
        questions,
    }
}

fn answer(sheet: &Sheet, index: usize, lang: Lang) -> AnswerView {
    let (question, state) = (&sheet.form().questions[index], sheet.state(index));
    let (is_ranking, rows) = (question.traits().is_ordered, sheet.rows_of(index).map(|rows| rows.suggested.len()));
    let round = question.document.as_ref().and_then(Document::round);
    let remark = if sheet.is_carried(index) {
        Some("status.carried")
    } else if sheet.is_delegated(index) {
        Some("status.delegated")
    } else {
        (state == AnswerState::Default).then_some("recap.default")
    };
    let facts = remark.map(|key| lang.text(key).to_owned()).into_iter().chain(sheet.facts(index, lang, usize::MAX));
    let confirmation = match state {
        _ if is_ranking => "page.keepOrder",
        AnswerState::Unanswered if !sheet.is_carried(index) => "page.none",
        _ => "page.confirm",
    };
    AnswerView {
        mark: match state {
            AnswerState::Hidden => Mark::Hidden,
            _ if sheet.written(Slot::Asks(index)).is_some() => Mark::Asks,
            _ if sheet.is_delegated(index) => Mark::Delegated,
            AnswerState::Answered => Mark::Answered,
            AnswerState::Default => Mark::Default,
            AnswerState::Unanswered => Mark::Open,
        },
        choices: match rows {
            Some(_) => Vec::new(),
            None if is_ranking => sheet.order(index).to_vec(),
            None => sheet.selected(index).collect(),
        },
        cells: (0..rows.unwrap_or(0)).map(|row| sheet.cell(index, row)).collect(),
        text_counts: sheet.text_counts(index),
        comments: sheet
            .comments(index)
            .zip(sheet.comment_notes(index))
            .map(|((lines, _), note)| CommentView {
                from: *lines.start(),
                to: *lines.end(),
                label: visible(&note.subject.unwrap_or_default()),
                quote: note.quote.as_deref().map(visible),
            })
            .collect(),
        sent_again: round
            .iter()
            .flat_map(|round| &round.comments)
            .map(|it| sheet.to_send_again(index, it).is_none())
            .collect(),
        images: sheet.images(index).into_iter().map(|path| (path.to_owned(), image_name(path).to_owned())).collect(),
        facts: facts.collect::<Vec<_>>().join(" · "),
        problem: sheet.problem(index).map(|problem| problem.explain(lang)),
        words_go: slot_of(WordsOn::Page.place(sheet, Some(index))),
        words_go_after_choice: slot_of(WordsOn::Page.place_after_choice(sheet, index)),
        lacks_secret: sheet.is_secret_missing(index),
        confirmation: sheet.awaits_confirmation(index).then(|| lang.text(confirmation)),
    }
}

fn slot_of(words_go: WordsGo) -> Slot {
    match words_go {
        WordsGo::To(slot) => slot,
        WordsGo::Filter => unreachable!("only a terminal's list is filtered by words"),
    }
}
