//! A recap as lines.

use askform_core::{AnswerState, Label, Lang, QUOTE_MARK, Recap, Sheet, shorten};

use super::line::{Host, Line, Role, hang};
use super::wrap::wrap_plain;

const NUMBERED_FROM: usize = 24;

fn mark(state: AnswerState, is_delegated: bool, asks_back: bool) -> (&'static str, Role) {
    match state {
        _ if asks_back => ("?", Role::Warning),
        _ if is_delegated => ("→", Role::Success),
        AnswerState::Answered => ("✓", Role::Success),
        AnswerState::Default => ("•", Role::Muted),
        AnswerState::Unanswered | AnswerState::Hidden => ("○", Role::Dim),
    }
}

pub(crate) fn mark_of(sheet: &Sheet, question: usize) -> (&'static str, Role) {
    mark(sheet.state(question), sheet.is_delegated(question), sheet.asks_back(question))
}

/// The answer and then each note, every one of them cut to `lines_each` lines.
pub(crate) fn recap_lines(recap: &Recap, host: &dyn Host, lang: Lang, width: usize, lines_each: usize) -> Vec<Line> {
    let number = recap.number.filter(|_| width >= NUMBERED_FROM);
    let number = number.map_or_else(Line::default, |number| Line::of(host, &format!("{number:>2} "), Role::Dim));
    let width = width - number.width();
    let (mark, role) = mark(recap.state, recap.is_delegated, recap.asks.is_some());
    let (mark, heading) = (Line::of(host, mark, role).pad(2), Label::new(&recap.heading));
    let short = Line::of(host, &shorten(&heading, width), Role::Muted);
    let role = if recap.state == AnswerState::Unanswered && !recap.is_delegated { Role::Dim } else { Role::Text };
    // Where nothing else is cut, a long question has lines of its own.
    let (mut lines, lead) = if lines_each == usize::MAX && short.width() > width / 2 {
        (hang(mark, wrap_plain(host, &heading, Role::Muted, width.saturating_sub(2), lines_each)), Line::blank(2))
    } else {
        (Vec::new(), mark.join(short.clip(host, width / 2)).with(host, recap.colon(), Role::Muted))
    };
    let answer = wrap_plain(host, &recap.answer(lang), role, width.saturating_sub(lead.width()), lines_each);
    lines.extend(hang(lead, answer));
    let groups = recap.grouped(lang).map(|text| (text, Role::Muted));
    let remarks = recap.remarks(lang).map(|text| {
        let role = if text.starts_with(QUOTE_MARK) { Role::Dim } else { Role::Warning };
        (text, role)
    });
    for (text, role) in groups.chain(remarks).chain(recap.left_out(lang).map(|text| (text, Role::Dim))) {
        let lines_each = if text.starts_with(QUOTE_MARK) { 1 } else { lines_each };
        lines.extend(hang(Line::blank(2), wrap_plain(host, &text, role, width.saturating_sub(2), lines_each)));
    }
    hang(number, lines)
}
