//! A recap as lines.

use super::line::{Host, Line, Role, hang};
use super::wrap::wrap_plain;
use crate::base::{Label, Lang, shorten};
use crate::state::{AnswerState, Manner, Recap, Sheet};

const NUMBERED_FROM: usize = 24;

impl AnswerState {
    pub(crate) fn mark(self, is_delegated: bool, asks_back: bool) -> (&'static str, Role) {
        match self {
            _ if asks_back => ("?", Role::Warning),
            _ if is_delegated => ("→", Role::Success),
            Self::Answered => ("✓", Role::Success),
            Self::Default => ("•", Role::Muted),
            Self::Unanswered | Self::Hidden => ("○", Role::Dim),
        }
    }
}

impl Recap {
    /// The answer and then each note, every one of them cut to `lines_each` lines.
    pub fn lines(&self, host: &dyn Host, lang: Lang, width: usize, lines_each: usize) -> Vec<Line> {
        self.lines_with((None, &Manner::default()), host, lang, width, lines_each)
    }

    /// The same, after the question's number and with how it was dealt with.
    #[doc(hidden)]
    pub fn lines_with(
        &self,
        (number, manner): (Option<usize>, &Manner),
        host: &dyn Host,
        lang: Lang,
        width: usize,
        lines_each: usize,
    ) -> Vec<Line> {
        let number = number
            .filter(|_| width >= NUMBERED_FROM)
            .map_or_else(Line::default, |number| Line::of(host, &format!("{number:>2} "), Role::Dim));
        let width = width - number.width();
        let (mark, role) = self.state.mark(manner.is_delegated, manner.asks.is_some());
        let heading = Line::of(host, &Label::new(&shorten(&self.heading, width)), Role::Muted).clip(host, width / 2);

        let lead = Line::of(host, mark, role).pad(2).join(heading).with(host, self.colon(), Role::Muted);
        let role = if self.state == AnswerState::Unanswered && !manner.is_delegated { Role::Dim } else { Role::Text };
        let answer = wrap_plain(host, &self.answer(manner, lang), role, width.saturating_sub(lead.width()), lines_each);
        let mut lines = hang(lead, answer);

        let left_out = self.left_out(lang).map(|text| (text, Role::Dim));
        let typed = manner.asked(lang).into_iter().chain(self.notes.iter().map(|note| note.text(lang)));
        let groups = manner.grouped(lang).map(|text| (text, Role::Muted));
        for (text, role) in groups.chain(typed.map(|text| (text, Role::Warning))).chain(left_out) {
            lines.extend(hang(Line::blank(2), wrap_plain(host, &text, role, width.saturating_sub(2), lines_each)));
        }
        hang(number, lines)
    }
}

impl Sheet {
    pub(crate) fn mark(&self, question: usize) -> (&'static str, Role) {
        self.state(question).mark(self.is_delegated(question), self.asks_back(question))
    }

    pub(crate) fn recap_lines(
        &self,
        question: usize,
        host: &dyn Host,
        lang: Lang,
        width: usize,
        lines_each: usize,
    ) -> Vec<Line> {
        let number = (self.form().questions.len() > 1).then_some(question + 1);
        self.recap(question).lines_with((number, &self.manner(question)), host, lang, width, lines_each)
    }
}
