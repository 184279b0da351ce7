//! What was decided and nothing else, for a shell script.

use askform_core::{AnswerState, Ending, Sheet};

use crate::details::{AnswerDetails, Details};
use crate::prose::printable;

/// A line for each value and each typed answer, in the order asked. A default that nobody confirmed is not among them.
pub fn values(sheet: &Sheet) -> String {
    let outcome = sheet.outcome(Ending::Submitted);
    let answers = Details::new(sheet, &outcome).answers.into_iter().enumerate();
    let answered =
        answers.filter(|&(index, _)| sheet.state(index) == AnswerState::Answered || sheet.rows_of(index).is_some());
    let values = answered.flat_map(|(index, answer)| values_of(answer, sheet.text_counts(index)));
    // Where nothing else can follow, a line break cannot pass for the start of another answer.
    let is_alone = matches!(&sheet.form().questions[..], [only] if only.traits().is_typed);
    let line = |value: String| printable(&if is_alone { value } else { value.replace('\n', "\\n") }) + "\n";
    values.map(line).collect()
}

fn values_of(answer: AnswerDetails, text_counts: bool) -> impl Iterator<Item = String> {
    let rows = answer.rows.into_iter().flatten().filter_map(|row| row.answer);
    let text = answer.text.or(answer.secret_file).filter(|_| text_counts);
    answer.selected.into_iter().map(|choice| choice.value).chain(rows).chain(text)
}
