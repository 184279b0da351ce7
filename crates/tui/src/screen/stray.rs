//! Words that were typed where none were asked for. What their first letters did is taken back, and they become text.

use std::ops::Range;

use askform_core::{Answers, Close, Edit, Filter, Place, Row, Slot, WordsGo, WordsOn, is_number_for_text, on_new_line};

use super::ActiveScreen;
use crate::scene::{Layer, Target};

/// How things stood before a key.
pub(crate) struct Before {
    answers: Answers,
    pub place: Place,
    undo_steps: usize,
    from_review: bool,
    filter: Option<String>,
    /// With the question whose document they are in.
    folds: (Option<usize>, Vec<Range<usize>>),
}

/// The text that the open editor got from keys that were not aimed at it.
#[derive(Clone)]
pub(crate) struct StrayWords {
    pub target: Target,
    /// Where the cursor was, and goes back to if the text is erased.
    pub from: Place,
    /// The question's note without these words.
    note: String,
}

impl ActiveScreen<'_> {
    pub(crate) fn before(&self) -> Before {
        Before {
            answers: self.draft.sheet.answers().clone(),
            place: self.place(),
            undo_steps: self.memory.undo.steps(),
            from_review: self.memory.from_review,
            filter: self.state.filter.as_ref().map(|filter| filter.query().to_owned()),
            folds: (self.state.shown.question, self.state.shown.folds.clone()),
        }
    }

    /// A menu takes no text.
    pub(crate) fn takes_words(&self) -> bool {
        self.draft.sheet.form().flow.close != Close::Menu
    }

    /// Makes text of the line's commands from `start` on. With `is_key_due`, the host has yet to type its last key.
    pub(crate) fn take_line_from(&mut self, start: usize, is_key_due: bool) {
        let (mut words, before) = self.memory.line.take_back_from(start);
        if is_key_due {
            words.pop();
        }
        if let Some(before) = before {
            self.go_back_to(&before);
        }
        self.place_words(words.trim_start());
    }

    /// A guess can be wrong, so commands that ran into the text are shown with it. A filter shows its own `/`.
    pub(crate) fn show_split_words(&mut self) {
        let is_search = self.state.editing == Some(Target::Filter) || self.state.search.is_some();
        self.state.split_words = self.memory.line.split_words().filter(|words| !(is_search && words.starts_with('/')));
    }

    fn go_back_to(&mut self, before: &Before) {
        self.change(&self.draft.sheet.back_to(&before.answers));
        self.memory.undo.truncate(before.undo_steps);
        let (question, folds) = &before.folds;
        let question = question.filter(|_| *question == self.state.shown.question && *folds != self.state.shown.folds);
        if let Some(document) = question.and_then(|question| self.draft.sheet.document(question)) {
            self.state.shown.fold(document, folds.clone());
        }
        self.return_to(Place { row: None, ..before.place });
        let filter = self.scene().question().zip(before.filter.as_deref());
        self.state.filter = filter.map(|(question, query)| Filter::new(&self.draft.sheet, question, query));
        self.return_to(Place { editing: None, ..before.place });
        self.memory.from_review = before.from_review;
    }

    /// Opens the place where words from this row belong, and puts `words` there.
    pub(crate) fn place_words(&mut self, words: &str) {
        (self.state.layer, self.state.news) = (Layer::Form, None);
        self.viewport.forget_rows();
        if let (Some(question), None) = (self.scene().secret_question(), self.scene().question()) {
            self.reopen(question);
        }
        let (from, own) = (Place { editing: None, ..self.place() }, self.scene().slot_of_row());
        let target = own.or(self.scene().comment_slot()).map_or_else(|| self.target_of_words(), Target::Slot);
        let note = self.scene().question().map_or("", |question| self.draft.sheet.text(Slot::QuestionNote(question)));
        let stray = StrayWords { target, from, note: note.to_owned() };
        let Target::Slot(slot) = target else {
            self.open_filter();
            self.memory.stray = Some(stray);
            return self.filter_by(words);
        };
        let rows = self.scene().row_list();
        let row = [Row::Other, Row::Text, Row::Additional].into_iter().find_map(|row| rows.position(row));
        if let Slot::Comment(_, _, last) = slot {
            (self.state.line, self.state.anchor) = (last, None);
        } else if let Slot::ChoiceNote(_, choice) = slot {
            self.set_cursor(rows.position(Row::Choice(choice)).unwrap_or(self.state.cursor));
        } else if let (None, Some(row), Slot::Answer(_) | Slot::Additional) = (own, row, slot) {
            self.set_cursor(row);
        }
        self.open_editor(slot);
        self.replace_selected(self.draft.sheet.is_secret(slot));
        let earlier = self.draft.sheet.text(slot);
        let text = if own.is_some() { format!("{earlier}{words}") } else { on_new_line(earlier, words) };
        self.change(&Edit::Write { slot, text });
        self.memory.stray = own.is_none().then_some(stray);
    }

    fn words_on(&self) -> WordsOn {
        let row_of = |before: &Before| if let Some(Row::Choice(row)) = before.place.row { Some(row) } else { None };
        let cursor = self.memory.line.choice_for_words(self.scene().choice(), row_of);
        WordsOn::List { cursor, can_filter: !self.memory.is_overrun }
    }

    fn target_of_words(&self) -> Target {
        match self.words_on().place(&self.draft.sheet, self.scene().question()) {
            WordsGo::To(slot) => Target::Slot(slot),
            WordsGo::Filter => Target::Filter,
        }
    }

    /// No draft holds a filter, so stray words that match no option are the question's note for as long as that is so.
    pub(crate) fn note_unmatched_words(&mut self) {
        let (Some(stray), Some(question)) = (&self.memory.stray, self.scene().question()) else { return };
        let text = match &self.state.filter {
            Some(filter) if filter.matches().is_empty() => on_new_line(&stray.note, filter.query()),
            _ => stray.note.clone(),
        };
        self.change(&Edit::Write { slot: Slot::QuestionNote(question), text });
    }

    /// Stray words that named no option have ended. The cursor is on one all the same, which Enter must not choose.
    pub(crate) fn end_unmatched_words(&mut self, stray: &StrayWords) {
        let has_no_match = match stray.target {
            Target::Filter => self.scene().row_list().choice_count() == 0,
            Target::Slot(Slot::QuestionNote(question)) => {
                self.draft.sheet.question(question).traits().picks_one
                    && !self.words_on().is_on_own_pick(&self.draft.sheet, question)
            }
            Target::Slot(_) => false,
        };
        if has_no_match {
            self.state.filter = None;
            self.return_to(stray.from);
            self.memory.is_unaimed = true;
            self.state.notice = Some(self.state.lang.text("status.noMatch").to_owned());
        }
    }

    /// Whether these commands, with this Enter after them, were words after all.
    pub(crate) fn are_commands_words(&self, spelled: &str) -> bool {
        let Some(question) = self.scene().question().map(|question| self.draft.sheet.question(question)) else {
            return self.memory.is_overrun;
        };
        // `N` has opened a note, and Enter would leave the cursor on Yes.
        let is_yes_or_no = self.scene().is_typing() && question.yes_or_no(spelled).is_some();
        self.memory.is_overrun || is_yes_or_no || is_number_for_text(question, spelled)
    }

    /// The edits that choose the option that stray words name, in place of those words.
    pub(crate) fn named_choice(&self, stray: &StrayWords) -> Option<[Edit; 2]> {
        let question = self.scene().question().filter(|_| !self.state.is_in_document)?;
        let (slot, words, earlier) = match stray.target {
            Target::Slot(slot) => (slot, self.draft.sheet.written(slot)?, ""),
            Target::Filter => (Slot::QuestionNote(question), self.state.filter.as_ref()?.query(), &*stray.note),
        };
        let choice = self.draft.sheet.question(question).named(words)?;
        Some([Edit::write(slot, earlier), Edit::Choose { question, choices: vec![choice] }])
    }
}
