//! Where words go that were typed or pasted where no text was asked for.

use crate::place::Slot;
use crate::sheet::{AnswerState, Sheet};

/// What the user had before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordsOn {
    /// A terminal's list, with the cursor on this choice.
    List { cursor: Option<usize>, can_filter: bool },
    /// The page, on which all of a question is in view.
    Page,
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
        self.place_on(sheet, index, self.is_on_own_pick(sheet, index))
    }

    /// The same, once the user has chosen an option there.
    pub fn place_after_choice(self, sheet: &Sheet, question: usize) -> WordsGo {
        self.place_on(sheet, question, sheet.question(question).traits().picks_one)
    }

    fn place_on(self, sheet: &Sheet, index: usize, is_on_own_pick: bool) -> WordsGo {
        let (asked, answer, note) = (sheet.question(index), Slot::Answer(index), Slot::QuestionNote(index));
        let has_options = asked.traits().picks_one || asked.traits().picks_many;
        match self {
            _ if sheet.is_secret(answer) => WordsGo::To(answer),
            Self::Prompt => WordsGo::To(note),
            _ if is_on_own_pick => WordsGo::To(note),
            _ if asked.takes_text() => WordsGo::To(answer),
            Self::List { can_filter: true, .. } if has_options => WordsGo::Filter,
            _ => WordsGo::To(note),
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

pub fn on_new_line(earlier: &str, words: &str) -> String {
    let gap = if earlier.is_empty() || earlier.ends_with('\n') { "" } else { "\n" };
    format!("{earlier}{gap}{words}")
}
