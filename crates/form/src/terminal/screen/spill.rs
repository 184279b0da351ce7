//! Words that were typed on the rows. What their first letters did is taken back, and all of them become text.

use super::Screen;
use crate::base::{AFTER_WORDS, Command};
use crate::state::{AnswerState, Answers, Close, Edit, Place, Row, Slot};
use crate::terminal::scene::{Layer, Target};

/// After a typed answer, an Enter this soon comes before the next question can have been read.
const AFTER_ANSWER: u64 = 500;
/// And one this soon after that Enter is a further line break.
const NEXT_BREAK: u64 = 300;

/// How things stood before a key.
pub(super) struct Before {
    answers: Answers,
    place: Place,
    undo_steps: usize,
    had_filter: bool,
}

/// The text that the open editor got from keys that were not aimed at it.
#[derive(Clone, Copy)]
pub(super) struct Spill {
    pub slot: Slot,
    /// Where the cursor was, and goes back to if the text is erased.
    pub from: Place,
}

impl Screen {
    pub(super) fn before(&self) -> Before {
        let (answers, had_filter) = (self.scene.sheet.answers().clone(), self.scene.filter.is_some());
        Before { answers, place: self.place(), undo_steps: self.undo.len(), had_filter }
    }

    /// A menu takes no text.
    pub(super) fn takes_words(&self) -> bool {
        self.scene.sheet.form().flow.close != Close::Menu
    }

    /// Opens the place where words from this row belong, and puts `words` there.
    pub(super) fn spill(&mut self, (words, before): (String, Before)) {
        self.change(&self.scene.sheet.back_to(&before.answers));
        self.undo.truncate(before.undo_steps);
        if !before.had_filter {
            self.scene.filter = None;
        }
        self.scene.layer = Layer::Form;
        self.return_to(Place { editing: None, ..before.place });
        self.viewport.forget_rows();

        let own = self.scene.slot_of_row();
        let comment = self.scene.comment_slot();
        let slot = own.or(comment).unwrap_or_else(|| match self.scene.question() {
            Some(question) if self.scene.sheet.question(question).takes_text() && !self.is_on_own_pick(question) => {
                Slot::Answer(question)
            }
            Some(question) => Slot::QuestionNote(question),
            None => Slot::Additional,
        });
        let rows = self.scene.rows();
        let row = [Row::Other, Row::Text, Row::Additional].into_iter().find_map(|row| rows.position(row));
        if let Some(Slot::Comment(_, _, last)) = comment {
            (self.scene.line, self.scene.anchor) = (last, None);
        } else if let (None, Some(row), Slot::Answer(_) | Slot::Additional) = (own, row, slot) {
            self.set_cursor(row);
        }
        self.open_editor(slot);
        let earlier = self.scene.sheet.text(slot);
        let gap = if own.is_some() || earlier.is_empty() || earlier.ends_with('\n') { "" } else { "\n" };
        self.change(&Edit::write(slot, &format!("{earlier}{gap}{words}")));
        self.spill = own.is_none().then_some(Spill { slot, from: before.place });
    }

    /// Words there are a remark on the user's one choice, which text under Other would replace.
    fn is_on_own_pick(&self, question: usize) -> bool {
        let sheet = &self.scene.sheet;
        sheet.question(question).kind.traits().picks_one
            && sheet.grid(question).is_none()
            && sheet.state(question) == AnswerState::Answered
            && sheet.selected(question).any(|choice| self.scene.choice() == Some(choice))
    }

    /// Whether the keys before this Enter were words after all: typed as the form came, or a number that is no row's.
    pub(super) fn run_ends_as_words(&self) -> bool {
        let spelled = self.run.spelled();
        let is_number = spelled.trim().len() > 1 && spelled.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
        let picks_one = self.scene.traits().is_some_and(|traits| traits.picks_one);
        !spelled.is_empty() && (self.is_overrun || (is_number && picks_one && !spelled.ends_with(' ')))
    }

    /// An Enter that is only a line break in what the user is typing. It is written down where it can be.
    pub(super) fn absorbs_enter(&mut self, now: u64) -> bool {
        if self.is_overrun
            && let Some(Target::Slot(slot)) = self.scene.editing
        {
            self.change(&Edit::write(slot, &format!("{}\n", self.scene.sheet.text(slot))));
            self.scene.notice = Some(self.scene.lang.text("status.overrun").to_owned());
            return true;
        }
        let Some((_, length)) = self.unread.filter(|&(since, length)| now < since + length) else { return false };
        let would_decide = match (self.scene.row(), self.scene.question()) {
            (Some(Row::Text), Some(question)) => {
                self.scene.sheet.state(question) == AnswerState::Default || self.scene.sheet.is_carried(question)
            }
            (Some(Row::Choice(_) | Row::Next | Row::Chat), _) => self.scene.editing.is_none(),
            _ => false,
        };
        if would_decide {
            // Words go on being words, but someone who is answering must not be held up for long.
            self.unread = Some((now, if length == AFTER_WORDS { length } else { NEXT_BREAK }));
            self.scene.notice = Some(self.scene.lang.text("status.tooSoon").to_owned());
        }
        would_decide
    }

    /// Runs an Enter, and remembers if it has ended some text and left the user before choices that they have not read.
    pub(super) fn run_enter(&mut self, command: Command, now: u64) -> super::Effect {
        let (page, was_typing, was_spill) =
            (self.scene.page, std::mem::take(&mut self.was_typing), self.spill.is_some());
        let effect = self.run(command);
        if was_spill {
            self.unread = Some((now, AFTER_WORDS));
        } else if was_typing && self.scene.page != page {
            self.unread = Some((now, AFTER_ANSWER));
        } else if let Some((since, length)) = &mut self.unread
            && now < *since + *length
        {
            *since = now;
        }
        effect
    }

    /// The option that spilled words name, which the user has then aimed at.
    pub(super) fn named_choice(&self, question: usize) -> Option<usize> {
        let slot = self.spill.filter(|_| !self.scene.is_on_paper)?.slot;
        let (asked, words) = (self.scene.sheet.question(question), self.scene.sheet.written(slot)?);
        let by_label = asked.choices.iter().position(|choice| choice.label.to_lowercase() == words.to_lowercase());
        if asked.kind.traits().picks_one {
            by_label.or_else(|| asked.yes_or_no(words)).or_else(|| asked.lettered(words))
        } else {
            None
        }
    }
}
