//! A recap as lines.

use super::line::{Host, Line, Role, hang};
use super::wrap::wrap_plain;
use crate::base::{Label, Lang, shorten};
use crate::state::{AnswerState, Recap};

impl AnswerState {
    pub(crate) fn mark(self) -> (&'static str, Role) {
        match self {
            Self::Answered => ("✓", Role::Success),
            Self::Default => ("•", Role::Muted),
            Self::Unanswered | Self::Hidden => ("○", Role::Dim),
        }
    }
}

impl Recap {
    /// The answer and then each note, every one of them cut to `lines_each` lines.
    pub fn lines(&self, host: &dyn Host, lang: Lang, width: usize, lines_each: usize) -> Vec<Line> {
        let (mark, role) = self.state.mark();
        let heading = Line::of(host, &Label::new(&shorten(&self.heading, width)), Role::Muted).clip(host, width / 2);
        let colon = if self.heading.ends_with(['?', '？', ':']) { " " } else { ": " };
        let lead = Line::of(host, mark, role).pad(2).join(heading).with(host, colon, Role::Muted);
        let role = if self.state == AnswerState::Unanswered { Role::Dim } else { Role::Text };
        let answer = wrap_plain(host, &self.answer(lang), role, width.saturating_sub(lead.width()), lines_each);
        let mut lines = hang(lead, answer);

        let left_out = self.left_out(lang).map(|text| (text, Role::Dim));
        for (text, role) in self.notes.iter().map(|note| (note.text(lang), Role::Warning)).chain(left_out) {
            lines.extend(hang(Line::blank(2), wrap_plain(host, &text, role, width.saturating_sub(2), lines_each)));
        }
        lines
    }
}
