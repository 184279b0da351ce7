//! Comments on the lines of a question's document.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::edit::Edit;
use super::place::Slot;
use super::refinements::Paper;
use super::sheet::Sheet;
use crate::base::is_unprintable;

impl Sheet {
    #[doc(hidden)]
    pub fn paper(&self, question: usize) -> Option<&Paper> {
        self.refinement(question).paper.as_ref()
    }

    /// In the document's order, each with its lines, which count from 0.
    #[doc(hidden)]
    pub fn comments(&self, question: usize) -> impl Iterator<Item = (RangeInclusive<usize>, &str)> {
        let slots = Slot::Comment(question, 0, 0)..=Slot::Comment(question, usize::MAX, usize::MAX);
        self.answers.texts.range(slots).filter_map(|(&slot, _)| match slot {
            Slot::Comment(_, from, to) => Some((from..=to, self.written(slot)?)),
            _ => None,
        })
    }

    /// The document as plain text, with its numbers and its comments.
    #[doc(hidden)]
    pub fn numbered_paper(&self, question: usize) -> Option<String> {
        let (paper, mut text) = (self.paper(question)?, String::new());
        let comments: Vec<_> = self.comments(question).collect();
        text.extend(paper.name.iter().filter(|_| paper.is_outside).map(|path| format!("{path}\n")));
        for line in 0..paper.line_count() {
            let _ = writeln!(text, "{} {}", line + 1, paper.line(line).replace(is_unprintable, " "));
            for (lines, comment) in comments.iter().filter(|(lines, _)| *lines.end() == line) {
                let _ = writeln!(text, "✎ {}: {comment}", line_numbers(lines));
            }
        }
        Some(text)
    }

    /// For a surface that cannot point: the edit for text that starts with line numbers, as in `17-19: too soon`.
    #[doc(hidden)]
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

/// `17` or `17-19`, counting from 1.
pub fn line_numbers(lines: &RangeInclusive<usize>) -> String {
    let (from, to) = (lines.start() + 1, lines.end() + 1);
    if from == to { from.to_string() } else { format!("{from}-{to}") }
}
