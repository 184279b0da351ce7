//! Words that were typed where none were asked for. What their first letters did is taken back, and they become text.

use super::Screen;
use crate::state::{AnswerState, Answers, Close, Edit, Place, Row, Slot};
use crate::terminal::filter::Filter;
use crate::terminal::scene::{Layer, Target};

/// How things stood before a key.
pub(super) struct Before {
    answers: Answers,
    place: Place,
    undo_steps: usize,
    filter: Option<String>,
}

/// The text that the open editor got from keys that were not aimed at it.
#[derive(Clone)]
pub(super) struct Stray {
    pub target: Target,
    /// Where the cursor was, and goes back to if the text is erased.
    pub from: Place,
    /// The question's note without these words.
    note: String,
}

impl Screen {
    pub(super) fn before(&self) -> Before {
        Before {
            answers: self.scene.sheet.answers().clone(),
            place: self.place(),
            undo_steps: self.undo.len(),
            filter: self.scene.filter.as_ref().map(|filter| filter.query().to_owned()),
        }
    }

    /// A menu takes no text.
    pub(super) fn takes_words(&self) -> bool {
        self.scene.sheet.form().flow.close != Close::Menu
    }

    /// Makes text of the line's commands from `start` on. With `is_key_due`, the host has yet to type its last key.
    pub(super) fn take_line_from(&mut self, start: usize, is_key_due: bool) {
        let (mut words, before) = self.line.take_back_from(start);
        if is_key_due {
            words.pop();
        }
        if let Some(before) = before {
            self.go_back_to(&before);
        }
        self.place_words(words.trim_start());
    }

    /// A guess can be wrong, so commands that ran into the text are shown with it. A filter shows its own `/`.
    pub(super) fn show_split_words(&mut self) {
        let is_search = self.scene.editing == Some(Target::Filter) || self.scene.search.is_some();
        self.scene.split_words = self.line.split_words().filter(|words| !(is_search && words.starts_with('/')));
    }

    fn go_back_to(&mut self, before: &Before) {
        self.change(&self.scene.sheet.back_to(&before.answers));
        self.undo.truncate(before.undo_steps);
        self.return_to(Place { row: None, ..before.place });
        let filter = self.scene.question().zip(before.filter.as_deref());
        self.scene.filter = filter.map(|(question, query)| Filter::new(&self.scene.sheet, question, query));
        self.return_to(Place { editing: None, ..before.place });
    }

    /// Opens the place where words from this row belong, and puts `words` there.
    pub(super) fn place_words(&mut self, words: &str) {
        (self.scene.layer, self.scene.news) = (Layer::Form, None);
        self.viewport.forget_rows();
        let (from, own) = (Place { editing: None, ..self.place() }, self.scene.slot_of_row());
        let target = own.or(self.scene.comment_slot()).map_or_else(|| self.target_of_words(), Target::Slot);
        let note = self.scene.question().map_or("", |question| self.scene.sheet.text(Slot::QuestionNote(question)));
        let stray = Stray { target, from, note: note.to_owned() };
        let Target::Slot(slot) = target else {
            self.open_filter();
            self.stray = Some(stray);
            return self.filter_by(words);
        };
        let rows = self.scene.rows();
        let row = [Row::Other, Row::Text, Row::Additional].into_iter().find_map(|row| rows.position(row));
        if let Slot::Comment(_, _, last) = slot {
            (self.scene.line, self.scene.anchor) = (last, None);
        } else if let (None, Some(row), Slot::Answer(_) | Slot::Additional) = (own, row, slot) {
            self.set_cursor(row);
        }
        self.open_editor(slot);
        self.replace_selected(self.scene.sheet.is_secret(slot));
        let earlier = self.scene.sheet.text(slot);
        let text = if own.is_some() { format!("{earlier}{words}") } else { on_new_line(earlier, words) };
        self.change(&Edit::Write { slot, text });
        self.stray = own.is_none().then_some(stray);
    }

    fn target_of_words(&self) -> Target {
        let Some(question) = self.scene.question() else { return Target::Slot(Slot::Additional) };
        let (sheet, asked) = (&self.scene.sheet, self.scene.sheet.question(question));
        let is_list = sheet.grid(question).is_none() && !asked.kind.traits().is_ordered;
        if sheet.is_secret(Slot::Answer(question)) {
            Target::Slot(Slot::Answer(question))
        } else if self.is_on_own_pick(question) {
            Target::Slot(Slot::QuestionNote(question))
        } else if asked.takes_text() {
            Target::Slot(Slot::Answer(question))
        } else if is_list && !self.is_overrun {
            Target::Filter
        } else {
            Target::Slot(Slot::QuestionNote(question))
        }
    }

    /// Words there are a remark on the user's one choice, which text under Other would replace.
    fn is_on_own_pick(&self, question: usize) -> bool {
        let sheet = &self.scene.sheet;
        sheet.question(question).kind.traits().picks_one
            && sheet.state(question) == AnswerState::Answered
            && sheet.selected(question).any(|choice| self.scene.choice() == Some(choice))
    }

    /// No draft holds a filter, so stray words that match no option are the question's note for as long as that is so.
    pub(super) fn note_unmatched_words(&mut self) {
        let (Some(stray), Some(question)) = (&self.stray, self.scene.question()) else { return };
        let text = match &self.scene.filter {
            Some(filter) if filter.matches().is_empty() => on_new_line(&stray.note, filter.query()),
            _ => stray.note.clone(),
        };
        self.change(&Edit::Write { slot: Slot::QuestionNote(question), text });
    }

    /// Stray words that named no option have ended. The cursor is on one all the same, which Enter must not choose.
    pub(super) fn end_unmatched_words(&mut self, stray: &Stray) {
        let has_no_match = match stray.target {
            Target::Filter => self.scene.rows().choice_count() == 0,
            Target::Slot(Slot::QuestionNote(question)) => {
                self.scene.sheet.question(question).kind.traits().picks_one && !self.is_on_own_pick(question)
            }
            Target::Slot(_) => false,
        };
        if has_no_match {
            self.scene.filter = None;
            self.return_to(stray.from);
            self.is_unaimed = true;
            self.scene.notice = Some(self.scene.lang.text("status.noMatch").to_owned());
        }
    }

    /// Whether these commands, with this Enter after them, were words after all.
    pub(super) fn are_commands_words(&self, spelled: &str) -> bool {
        let is_number = spelled.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
        let Some(question) = self.scene.question().map(|question| self.scene.sheet.question(question)) else {
            return self.is_overrun;
        };
        let is_word = if is_number {
            // No row has a number of several digits.
            question.kind.traits().picks_one && spelled.trim().len() > 1 && !spelled.ends_with(' ')
        } else {
            // `N` has opened a note, and Enter would leave the cursor on Yes.
            self.scene.is_typing() && question.yes_or_no(spelled).is_some()
        };
        self.is_overrun || is_word
    }

    /// The edits that choose the option that stray words name, in place of those words.
    pub(super) fn named_choice(&self, stray: &Stray) -> Option<[Edit; 2]> {
        let question = self.scene.question().filter(|_| !self.scene.is_on_paper)?;
        let (slot, words, earlier) = match stray.target {
            Target::Slot(slot) => (slot, self.scene.sheet.written(slot)?, ""),
            Target::Filter => (Slot::QuestionNote(question), self.scene.filter.as_ref()?.query(), &*stray.note),
        };
        let choice = self.scene.sheet.question(question).named(words)?;
        Some([Edit::write(slot, earlier), Edit::Choose { question, choices: vec![choice] }])
    }
}

fn on_new_line(earlier: &str, words: &str) -> String {
    let gap = if earlier.is_empty() || earlier.ends_with('\n') { "" } else { "\n" };
    format!("{earlier}{gap}{words}")
}
