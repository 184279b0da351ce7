//! Pieces of the text that a model reads.

use std::fmt::Write;

use askform_core::{Choice, is_unprintable, shorten};
use serde_json::Value;

/// Pi cuts a tool's output at 50 KB.
pub(crate) const MAX_TEXT_BYTES: usize = 48_000;

pub(crate) const ABORTED: &str =
    "The form was closed by an interruption before the user submitted it. They neither agreed nor refused.";
pub(crate) const TIMED_OUT: &str = "The form timed out: nobody answered. The user may not have seen it, so this is \
    neither consent nor a refusal. Do nothing that depends on an answer.";

/// How much of what the model wrote is repeated back to it.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Graphemes of a question or a label.
    pub length: usize,
    /// Options named among those that were left out.
    pub left_out: usize,
    /// Options named in an answer. A longer answer is given by number.
    pub selected: usize,
}

/// Writes with ever smaller budgets until the text fits. What the user wrote is never part of a budget.
pub(crate) fn fitted(write: impl Fn(Budget) -> String) -> String {
    fitted_to(MAX_TEXT_BYTES, write)
}

pub(crate) fn fitted_to(limit: usize, write: impl Fn(Budget) -> String) -> String {
    const ALL: usize = usize::MAX;
    let budgets = [(ALL, 100, ALL), (300, 30, ALL), (80, 10, ALL), (60, 3, 100), (40, 0, 5)];
    let mut text = String::new();
    for (length, left_out, selected) in budgets {
        text = write(Budget { length, left_out, selected });
        if text.len() <= limit {
            break;
        }
    }
    text
}

/// As a JSON string, so that commas, quotes and line breaks inside it cannot be misread.
pub fn quoted(text: &str, length: usize) -> String {
    printable(&Value::from(shorten(text, length)).to_string())
}

/// Text that a program gave may hold control codes. They are spelled as JSON does, so JSON keeps its meaning.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) && !matches!(c, '\n' | '\t' | '\u{61c}' | '\u{200e}' | '\u{200f}') {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

/// A heading and the user's words under it. Each of their lines is marked, so none can pass for structure.
pub(crate) fn user_text(indent: &str, heading: &str, text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(|line| format!("{indent}> {}", printable(line))).collect();
    format!("{indent}{heading}:\n{}", lines.join("\n"))
}

/// Choices by their number in the call, with runs as ranges: `1-40, 43`.
pub(crate) fn numbered<'a>(choices: impl Iterator<Item = &'a Choice>) -> String {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for number in choices.map(|choice| choice.position + 1) {
        match runs.last_mut().filter(|run| run.1 + 1 == number) {
            Some(run) => run.1 = number,
            None => runs.push((number, number)),
        }
    }
    let runs: Vec<String> =
        runs.iter().map(|&(from, to)| if from == to { from.to_string() } else { format!("{from}-{to}") }).collect();
    format!("numbers {} (counting from 1, in the order that you gave)", runs.join(","))
}

/// The first `limit` names, and how many more there are.
pub(crate) fn some(names: impl ExactSizeIterator<Item = String>, limit: usize) -> String {
    let more = names.len().saturating_sub(limit);
    let more = (more > 0).then(|| if limit == 0 { format!("the other {more}") } else { format!("and {more} more") });
    names.take(limit).chain(more).collect::<Vec<_>>().join(", ")
}
