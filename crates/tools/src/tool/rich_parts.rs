//! Rows, comments, edited texts and secrets in a result.

use std::ops::RangeInclusive;

use askform_core::{AnswerState, Choice, Disclosure, Document, Location, Sheet, Slot, line_numbers, shorten};
use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};

use crate::details::{AnswerDetails, CommentDetails, RowDetails, Side, State};
use crate::prose::{Budget, numbered, printable, quoted, some, user_text};

/// A longer quotation keeps only this many lines at each end.
const QUOTED_LINES: usize = 20;
const QUOTED_LINE_LENGTH: usize = 500;
/// Past this many changed lines a diff says no more than the new text alone.
const MAX_CHANGED_LINES: u32 = 4000;
const INDENT: &str = "   ";

impl AnswerDetails {
    pub(crate) fn with_parts(mut self, sheet: &Sheet, index: usize) -> Self {
        if let Some(asked) = sheet.rows_of(index) {
            let counts = sheet.is_shown(index) && !sheet.is_carried(index);
            let row = |(row, choice): (usize, &Choice)| {
                let answer = sheet
                    .cell(index, row)
                    .filter(|_| counts)
                    .map(|option| asked.options[option].value.given().to_owned());
                let state = if answer.is_some() {
                    State::Answered
                } else if sheet.is_shown(index) {
                    State::Unanswered
                } else {
                    State::Hidden
                };
                let note = sheet.written(Slot::ChoiceNote(index, row)).map(str::to_owned);
                (
                    choice.position,
                    RowDetails {
                        value: choice.value.given().to_owned(),
                        label: choice.label.to_string(),
                        state,
                        answer,
                        note,
                    },
                )
            };
            let mut rows: Vec<_> = sheet.form().questions[index].choices().iter().enumerate().map(row).collect();
            rows.sort_by_cached_key(|&(position, _)| position);

            self.rows = Some(rows.into_iter().map(|(_, row)| row).collect());
        }
        self.comments = sheet.document(index).map(|document| {
            let comment = |(lines, text): (RangeInclusive<usize>, &str)| {
                let location = document.location(&lines);
                let numbers = location.as_ref().and_then(|it| it.lines);
                CommentDetails {
                    from: lines.start() + 1,
                    to: lines.end() + 1,
                    quote: quote(document, &lines, QUOTED_LINES),
                    text: text.to_owned(),
                    side: location
                        .as_ref()
                        .filter(|_| numbers.is_some())
                        .map(|it| if it.is_old { Side::Old } else { Side::New }),
                    path: location.map(|it| it.path),
                    line: numbers.map(|(first, _)| first),
                    end_line: numbers.map(|(_, last)| last),
                }
            };
            sheet.comments(index).map(comment).collect()
        });
        self.diff = diff(sheet, index);
        if sheet.is_secret(Slot::Answer(index)) {
            (self.text, self.secret_file) = match sheet.disclosure(index) {
                Some(Disclosure::Text(text)) => (Some(text.to_owned()), None),
                Some(Disclosure::File(file)) => (None, Some(file.to_owned())),
                Some(Disclosure::Expired) | None => (None, None),
            };
            self.secret_expired = (sheet.disclosure(index) == Some(Disclosure::Expired)).then_some(true);
        }
        self
    }
}

/// The rows, grouped by their answer and by how that was given.
pub(super) fn rows_text(sheet: &Sheet, index: usize, budget: Budget, name: impl Fn(usize) -> String) -> Vec<String> {
    let Some(asked) = sheet.rows_of(index).filter(|_| sheet.is_shown(index) && !sheet.is_carried(index)) else {
        return Vec::new();
    };
    let choices = sheet.form().questions[index].choices();
    let mut groups = vec![Vec::new(); 2 * asked.options.len() + 1];
    for row in 0..choices.len() {
        let group = sheet.cell(index, row).map(|option| 2 * option + usize::from(sheet.is_cell_accepted(index, row)));
        groups[group.unwrap_or(2 * asked.options.len())].push(row);
    }
    let line = |(group, rows): (usize, &Vec<usize>)| {
        let heading = match asked.options.get(group / 2) {
            Some(option) if group % 2 == 1 => format!(
                "{} (your suggestion, which the user accepted with the rest in one key)",
                quoted(&option.label, 80)
            ),
            Some(option) => quoted(&option.label, 80),
            None if sheet.is_delegated(index) => "Left to you; choose, and tell the user what you chose".to_owned(),
            None => "Not answered".to_owned(),
        };
        let listed = if rows.len() > budget.selected {
            format!("row {}", numbered(rows.iter().map(|&row| &choices[row])))
        } else {
            some(rows.iter().copied().map(&name), usize::MAX)
        };
        format!("{INDENT}{heading}: {listed}")
    };
    groups.iter().enumerate().filter(|(_, rows)| !rows.is_empty()).map(line).collect()
}

/// What stands in the place of a secret's text.
pub(super) fn secret_text(sheet: &Sheet, index: usize) -> Option<String> {
    sheet.secret(index)?;
    Some(match sheet.disclosure(index) {
        Some(Disclosure::Text(text)) => user_text(INDENT, "Answer", text),
        Some(Disclosure::File(file)) => format!(
            "{INDENT}The secret is in the private file {}, which is removed after a day. Do not read or print it: give \
             it to commands by path, or as \"$(cat FILE)\".",
            quoted(file, usize::MAX)
        ),
        Some(Disclosure::Expired) => format!(
            "{INDENT}A secret was entered, but it has expired and was removed. Ask for it again if you need it."
        ),
        None => format!("{INDENT}A secret was entered, which was not stored and cannot be given to you."),
    })
}

/// The comments with the lines that they are on, and what was changed in a default text.
pub(super) fn changes_text(sheet: &Sheet, index: usize, budget: Budget) -> Vec<String> {
    let marked = |text: &str| {
        text.lines()
            .map(|line| format!("\n{INDENT}| {}", printable(&shorten(line, budget.length))))
            .collect::<Vec<_>>()
            .concat()
    };
    let mut blocks = Vec::new();
    if let Some(round) = sheet.document(index).and_then(Document::round) {
        blocks.push(format!("{INDENT}This was round {} of the document. A comment of an earlier round is below only if the user sent it again.", round.number));
    }
    if let Some(paths) = sheet.document(index).map(|it| &it.left_out).filter(|paths| !paths.is_empty()) {
        let names = some(paths.iter().map(|path| quoted(path, 400)), budget.left_out.max(3));
        blocks.push(format!("{INDENT}These were left out, being too large or repositories of their own, so this answer does not cover them: {names}"));
    }
    for (document, (lines, text)) in sheet.document(index).into_iter().cycle().zip(sheet.comments(index)) {
        let quote = quote(document, &lines, budget.left_out.clamp(1, QUOTED_LINES / 2));
        blocks.push(format!(
            "{INDENT}On {}:{}\n{}",
            place(document, &lines),
            marked(&quote),
            user_text(INDENT, "The user comments", text)
        ));
    }
    let who = if sheet.is_by_script { "the script" } else { "the user" };
    let diff = diff(sheet, index).filter(|diff| budget.left_out > 0 || diff.len() < 2000);
    blocks.extend(diff.map(|diff| format!("{INDENT}What {who} changed in your default:{}", marked(&diff))));
    blocks
}

/// In a diff, the file and its own line numbers.
fn place(document: &Document, lines: &RangeInclusive<usize>) -> String {
    let in_document = format!("line {}", line_numbers(lines));
    match (document.location(lines), &document.name) {
        (Some(Location { path, lines: Some((first, last)), is_old }), _) => {
            let numbers = if first == last { first.to_string() } else { format!("{first}-{last}") };
            format!(
                "{} {}line {numbers} ({in_document} of the diff)",
                quoted(&path, 400),
                if is_old { "removed " } else { "" }
            )
        }
        (Some(Location { path, .. }), _) => {
            format!("the whole file {} ({in_document} of the diff)", quoted(&path, 400))
        }
        (None, Some(name)) => format!("{} {in_document}", quoted(name, 200)),
        (None, None) => in_document,
    }
}

fn quote(document: &Document, lines: &RangeInclusive<usize>, at_each_end: usize) -> String {
    let (from, to) = (*lines.start(), *lines.end());
    let quoted = |lines: RangeInclusive<usize>| {
        lines.map(|line| shorten(document.line(line), QUOTED_LINE_LENGTH)).collect::<Vec<_>>().join("\n")
    };
    if to - from <= 2 * at_each_end {
        return quoted(from..=to);
    }
    format!("{}\n…\n{}", quoted(from..=from + at_each_end - 1), quoted(to + 1 - at_each_end..=to))
}

fn diff(sheet: &Sheet, index: usize) -> Option<String> {
    let slot = Slot::Answer(index);
    let old = sheet.form().questions[index].default_text().filter(|text| text.contains('\n'))?.given();
    let new = sheet.written(slot).unwrap_or("");
    if sheet.state(index) != AnswerState::Answered || sheet.is_secret(slot) || old == new {
        return None;
    }
    let [old, new] = [old, new]
        .map(|text| if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") });
    let input = InternedInput::new(&*old, &*new);
    let diff = Diff::compute(Algorithm::Myers, &input);
    let printer = BasicLineDiffPrinter(&input.interner);
    let hunks = diff.unified_diff(&printer, UnifiedDiffConfig::default(), &input);
    let is_useful = (1..=MAX_CHANGED_LINES).contains(&(diff.count_additions() + diff.count_removals()));
    is_useful.then(|| format!("--- default\n+++ answer\n{hunks}"))
}
