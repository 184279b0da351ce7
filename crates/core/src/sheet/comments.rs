//! Comments on the lines of a question's document.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::edit::Edit;
use crate::{Sheet, Slot, is_unprintable, line_numbers};

impl Sheet {
    /// In the document's order, each with its lines, which count from 0.
    pub fn comments(&self, question: usize) -> impl Iterator<Item = (RangeInclusive<usize>, &str)> {
        let slots = Slot::Comment(question, 0, 0)..=Slot::Comment(question, usize::MAX, usize::MAX);
        self.answers.texts.range(slots).filter_map(|(&slot, _)| match slot {
            Slot::Comment(_, from, to) => Some((from..=to, self.written(slot)?)),
            _ => None,
        })
    }

    /// The document as plain text, with its numbers and its comments.
    pub fn numbered_document(&self, question: usize) -> Option<String> {
        let (document, mut text) = (self.document(question)?, String::new());
        let comments: Vec<_> = self.comments(question).collect();
        text.extend(document.name.iter().filter(|_| document.is_outside).map(|path| format!("{path}\n")));
        for line in 0..document.line_count() {
            let _ = writeln!(text, "{} {}", line + 1, document.line(line).replace(is_unprintable, " "));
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
        let slot = Some(Slot::Comment(question, line(from)?, line(to)?)).filter(|&slot| self.has_slot(slot))?;
        let text = match text.trim() {
            "-" => String::new(),
            text => format!("{}\n{text}", self.text(slot)),
        };
        Some(Edit::write(slot, text.trim()))
    }
}
