//! Comments on the lines of a question's document.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::edit::Edit;
use crate::{EarlierComment, Lang, Sheet, Slot, is_unprintable, line_numbers};

impl Sheet {
    /// In the document's order, each with its lines, which count from 0.
    pub fn comments(&self, question: usize) -> impl Iterator<Item = (RangeInclusive<usize>, &str)> {
        let slots = Slot::Comment(question, 0, 0)..=Slot::Comment(question, usize::MAX, usize::MAX);
        self.answers.texts.range(slots).filter_map(|(&slot, _)| match slot {
            Slot::Comment(_, from, to) => Some((from..=to, self.written(slot)?)),
            _ => None,
        })
    }

    /// Where no verdict is asked for, comments are the answer.
    pub(super) fn is_answered_by_comments(&self, question: usize) -> bool {
        self.question(question).traits().is_typed && self.comments(question).next().is_some()
    }

    /// Where a comment of the last round goes if it is sent again, and as what. `None` if it stands there already.
    pub fn to_send_again(&self, question: usize, earlier: &EarlierComment) -> Option<(Slot, String)> {
        let (slot, words) = match &earlier.was_on {
            Some(place) => (Slot::QuestionNote(question), format!("{place}: {}", earlier.text)),
            None => (Slot::Comment(question, earlier.from, earlier.to), earlier.text.clone()),
        };
        (!self.text(slot).contains(&words)).then(|| (slot, crate::on_new_line(self.text(slot), &words)))
    }

    /// The document as plain text, with its numbers and its comments.
    pub fn numbered_document(&self, question: usize, lang: Lang) -> Option<String> {
        let (document, mut text) = (self.document(question)?, String::new());
        let comments: Vec<_> = self.comments(question).collect();
        text.extend(document.name.iter().filter(|_| document.is_outside).map(|path| format!("{path}\n")));
        text.extend(document.round().map(|round| round.summary(lang) + "\n"));
        for line in 0..document.line_count() {
            let round = document.round();
            for removed in round.map_or(&[][..], |round| round.removed_before(line)) {
                let _ = writeln!(text, "− {}", removed.replace(is_unprintable, " "));
            }
            let sign = if round.is_some_and(|round| round.is_new(line)) { " +" } else { "" };
            let _ = writeln!(text, "{}{sign} {}", line + 1, document.line(line).replace(is_unprintable, " "));
            for (round, earlier) in round
                .iter()
                .flat_map(|round| round.comments.iter().map(move |it| (round, it)))
                .filter(|(_, it)| it.to == line)
            {
                let _ = writeln!(text, "✎ {}: {}", round.heading_of(earlier, lang), earlier.text);
            }
            for (lines, comment) in comments.iter().filter(|(lines, _)| *lines.end() == line) {
                let _ = writeln!(text, "✎ {}: {comment}", line_numbers(lines));
            }
        }
        Some(text)
    }

    /// For a surface that cannot point: the edit for text that starts with line numbers, as in `17-19: too soon`.
    pub fn typed_comment(&self, question: usize, typed: &str) -> Option<Edit> {
        let (lines, text) = typed.split_once([':', '：'])?;
        let (from, to) = lines.split_once(['-', '–']).unwrap_or((lines, lines));
        let line = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
        let slot = Some(Slot::Comment(question, line(from)?, line(to)?)).filter(|&slot| self.takes_typing(slot))?;
        let text = match text.trim() {
            "-" => String::new(),
            text => format!("{}\n{text}", self.text(slot)),
        };
        Some(Edit::write(slot, text.trim()))
    }
}
