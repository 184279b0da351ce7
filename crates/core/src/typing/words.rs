//! Where words go that were typed or pasted where no text was asked for.

use crate::form::Question;
use crate::place::Slot;
use crate::sheet::{AnswerState, Sheet};

/// What the user had before them. `cursor` is the choice that they have gone to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordsOn {
    /// A terminal's list.
    List { cursor: Option<usize>, can_filter: bool },
    /// The page, on which all of a question is in view.
    Page { cursor: Option<usize> },
    /// A plain prompt, which cannot show the words in their place. There they are never the answer.
    Prompt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordsGo {
    To(Slot),
    Filter,
}

impl WordsOn {
    /// `question` is `None` on the review.
    pub fn place(self, sheet: &Sheet, question: Option<usize>) -> WordsGo {
        let Some(index) = question else { return WordsGo::To(Slot::Additional) };
        let (asked, answer, note) = (sheet.question(index), Slot::Answer(index), Slot::QuestionNote(index));
        let has_options = asked.traits().picks_one || asked.traits().picks_many;
        match self {
            _ if sheet.is_secret(answer) => WordsGo::To(answer),
            Self::Prompt => WordsGo::To(note),
            // As an answer, they would take back the user's decision.
            _ if sheet.is_delegated(index) || self.is_on_own_pick(sheet, index) => WordsGo::To(note),
            _ if asked.takes_text() => WordsGo::To(answer),
            Self::List { can_filter: true, .. } if has_options => WordsGo::Filter,
            Self::List { cursor, .. } | Self::Page { cursor } => {
                // The cursor starts on the first row, so being there says nothing until it is answered.
                let is_aimed = |&row: &usize| sheet.cell(index, row).is_some() || (row > 0 && asked.rows().is_some());
                WordsGo::To(cursor.filter(is_aimed).map_or(note, |row| Slot::ChoiceNote(index, row)))
            }
        }
    }

    /// Words there are a remark on the user's one choice, which text under Other would replace.
    pub fn is_on_own_pick(self, sheet: &Sheet, question: usize) -> bool {
        let is_aimed_at = |choice: usize| !matches!(self, Self::List { cursor, .. } if cursor != Some(choice));
        sheet.question(question).traits().picks_one
            && sheet.state(question) == AnswerState::Answered
            && sheet.selected(question).any(is_aimed_at)
    }
}

/// Whether keys that chose options, with an Enter after them, were a number. No option has one of several digits.
pub fn is_number_for_text(question: &Question, spelled: &str) -> bool {
    let is_number = spelled.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    is_number && question.traits().picks_one && spelled.trim().len() > 1 && !spelled.ends_with(' ')
}

pub fn on_new_line(earlier: &str, words: &str) -> String {
    let gap = if earlier.is_empty() || earlier.ends_with('\n') { "" } else { "\n" };
    format!("{earlier}{gap}{words}")
}
