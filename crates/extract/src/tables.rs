//! A table that has a question in each row, as a list of questions.

use super::cues;
use super::one_line::one_option_a_line;
use super::sentences::plain;
use super::suggestions::{LINE_BYTES, suggested};
use super::words::Words;

pub(super) fn questions_in_table(table: &[&str]) -> Option<Vec<String>> {
    if table.iter().any(|row| row.len() > LINE_BYTES) {
        return None;
    }
    let cells = |row: &&str| row.trim().trim_matches('|').split('|').map(plain).collect::<Vec<_>>();
    let rows: Vec<Vec<String>> = table.iter().filter(|row| row.contains(char::is_alphanumeric)).map(cells).collect();
    let (header, rows) = rows.split_first().filter(|(header, _)| header.len() <= 12)?;
    let asks =
        |column: usize| rows.iter().filter(|row| row.get(column).is_some_and(|it| it.contains(['?', '？']))).count();
    let question = (0..header.len()).find(|&column| 2 * asks(column) > rows.len())?;
    let is_answer = |name: &String| suggested(&format!("{name}: -.")).is_some();
    let has_column = |holds: &dyn Fn(&Words) -> bool| header.iter().any(|name| holds(&Words::of(name)));
    let is_asked = Words::of(&header[question]).has(cues::ANNOUNCING)
        && !has_column(&|name| name.is_one_of(cues::SETTLING) || name.is_one_of(&["decision"]));
    if has_column(&|name| name.is_one_of(&["outcome", "result"]))
        || !(is_asked || header.iter().any(is_answer) || has_column(&|name| name.has(cues::OFFERING)))
    {
        return None;
    }
    let lines = rows.iter().zip(1..).flat_map(|(row, number)| {
        let others = header
            .iter()
            .zip(row)
            .enumerate()
            .filter(|(column, (_, cell))| *column != question && cell.len() > 1 || is_answer(&header[*column]));
        let (mut answers, fields): (Vec<_>, Vec<_>) =
            others.map(|(_, pair)| pair).partition(|(name, _)| is_answer(name));
        answers.splice(0..0, fields);
        let fields = answers
            .into_iter()
            .flat_map(|(name, cell)| one_option_a_line(&format!("{name}: {cell}")).into_iter().chain([String::new()]));
        [format!("Q{number}: {}", row.get(question).map_or("", String::as_str)), String::new()]
            .into_iter()
            .chain(fields)
            .collect::<Vec<_>>()
    });
    Some(lines.collect())
}
