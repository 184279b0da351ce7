//! What a presenter says under a question: its limits, and how far the user has got with them.

use super::answers::AnswerState;
use super::model::Close;
use super::sheet::Sheet;
use crate::base::{Lang, shorten};

const NAME_LENGTH: usize = 12;

impl Sheet {
    /// Those that matter least come first. Rows are counted by answer if that takes no more than `room` bytes.
    #[doc(hidden)]
    pub fn facts(&self, index: usize, lang: Lang, room: usize) -> Vec<String> {
        let (question, mut facts) = (self.question(index), Vec::new());
        if !question.required && self.form().flow.close == Close::Review {
            facts.push(lang.text("status.optional").to_owned());
        }
        facts.extend(self.about_format(index, lang));
        if let Some(grid) = self.grid(index) {
            let counts = self.tally(index).into_iter().zip(&grid.options);
            let counts = counts.map(|(count, option)| format!("{count} {}", shorten(&option.label, NAME_LENGTH)));
            let open = lang.fill("status.open", &[("n", &self.open_rows(index))]);
            let all = counts.chain([open.clone()]).collect::<Vec<_>>().join(" · ");
            facts.push(if all.len() <= room { all } else { open });
        } else if question.kind.traits().picks_many {
            facts.extend(match (question.min.filter(|&min| min > 1), question.max) {
                (Some(min), Some(max)) if min == max => Some(lang.fill("status.exactly", &[("n", &min)])),
                (Some(min), Some(max)) => Some(lang.fill("status.between", &[("min", &min), ("max", &max)])),
                (Some(min), None) => Some(lang.fill("status.atLeast", &[("n", &min)])),
                (None, Some(max)) => Some(lang.fill("status.atMost", &[("n", &max)])),
                (None, None) => None,
            });
            let total = question.choices.len() + usize::from(self.text_counts(index));
            facts.push(lang.fill("status.selected", &[("n", &self.count(index)), ("total", &total)]));
        }
        facts
    }

    /// Whether confirming it as it stands would make it the user's answer.
    #[doc(hidden)]
    pub fn awaits_confirmation(&self, index: usize) -> bool {
        let question = self.question(index);
        let needs_no_pick =
            question.kind.traits().is_ordered || (question.min == Some(0) && self.grid(index).is_none());
        match self.state(index) {
            AnswerState::Default => true,
            AnswerState::Unanswered => self.is_carried(index) || (needs_no_pick && !self.is_delegated(index)),
            AnswerState::Answered | AnswerState::Hidden => false,
        }
    }
}
