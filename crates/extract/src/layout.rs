//! Models pack one structure in many ways: options on one line, questions in a table, fields as bullets. This unpacks
//! them, so that what follows meets a question, its options and its suggested answer each on lines of their own.

use super::blocks::marked;
use super::cues;
use super::framing::unframed;
use super::one_line::{field, marked_choices, numbered_questions, one_field_a_line, one_option_a_line};
use super::suggestions::{LINE_BYTES, answer_in, suggested};
use super::tables::questions_in_table;
use super::words::Words;

pub(super) fn unpacked(lines: &[&str]) -> Vec<String> {
    let (lines, mut all, mut is_code) = (&unframed(lines), Vec::new(), false);
    let has_alternatives = lines.iter().any(|line| alternative(line).is_some());
    let (mut at, mut offered, mut weighed_count) = (0, 0, 0);
    while let Some(&line) = lines.get(at) {
        is_code ^= line.trim_start().starts_with("```");
        let rows = lines[at..].iter().take_while(|row| !is_code && row.trim_start().starts_with('|')).count();
        let table = &lines[at..at + rows];
        at += rows.max(1);
        if rows > 0 {
            all.extend(questions_in_table(table).unwrap_or_else(|| table.iter().map(|&row| row.to_owned()).collect()));
        } else if is_code || line.len() > LINE_BYTES {
            all.push(line.to_owned());
        } else if let Some(name) = has_alternatives.then(|| favourite(line, &lines[at..])).flatten() {
            offered = 1;
            all.push(format!("**Option 1: {name}** ⭐"));
        } else if let Some(name) = alternative(line).filter(|_| offered > 0) {
            offered += 1;
            all.push(format!("**Option {offered}: {name}**"));
        } else if let Some(options) = aligned_options(line, &lines[at..]) {
            at += options.len() - 2;
            all.extend(options);
        } else if let Some(head) = weighed(lines, at - 1) {
            weighed_count += 1;
            all.push(format!("**Option {weighed_count}: {head}"));
        } else if let Some(parts) = marked_choices(line).or_else(|| numbered_questions(line)) {
            all.extend(parts);
        } else if let Some(option) = recommended_bullet(line, &lines[at..]) {
            all.push(option);
        } else if let Some(option) = arrow_bullet(lines, at - 1) {
            all.push(option);
        } else if !is_catch_all(line) {
            all.extend(
                one_field_a_line(&without_field_bullet(
                    &with_usual_id(&unbracketed(line)),
                    is_among_fields(lines, at - 1),
                ))
                .iter()
                .flat_map(|line| one_option_a_line(line)),
            );
        }
    }
    all
}

/// The lines for options that start after their label, and go on under the first.
fn aligned_options(line: &str, rest: &[&str]) -> Option<Vec<String>> {
    let (_, first) = field(line).filter(|(label, first)| label.starts(cues::OPTION_LABELS) && !first.is_empty())?;
    let column = line.find(first.split(' ').next()?).filter(|_| marked(&first).is_none())?;
    let others = rest.iter().take_while(|next| next.len() - next.trim_start().len() == column && column > 0);
    let names = [&*first].into_iter().chain(others.map(|next| next.trim()));
    let options = names.zip(1..).map(|(name, key)| format!("- [{key}] {name}"));
    Some([without_field_bullet(&line[..column], false)].into_iter().chain(options).collect::<Vec<_>>())
        .filter(|it| it.len() > 2)
}

/// `- Recommended: this` is the first option, where plain bullets follow it.
fn recommended_bullet(line: &str, rest: &[&str]) -> Option<String> {
    let bullet = &line[..line.find("- ").filter(|&at| at > 0 && line[..at].trim().is_empty())? + 2];
    let (suggestion, next) = (suggested(&line[bullet.len()..])?, rest.first()?.strip_prefix(bullet)?);
    let answer = answer_in(&suggestion);
    let reason = suggestion.split_once(answer)?.1.trim_start_matches([',', ';', ' ']);
    (!next.contains([':', '?']) && !answer.is_empty()).then(|| format!("{bullet}{answer} (recommended) — {reason}"))
}

/// A bold name is an option where another has the same kind of notes under it. This gives it without its opening marks.
fn weighed<'a>(lines: &[&'a str], at: usize) -> Option<&'a str> {
    const REACH: usize = 12;
    let first_note = |at: usize| {
        let is_name = lines[at].starts_with("**") && marked(lines[at]).is_none() && !lines[at].contains('?');
        let note = lines[at + 1..]
            .iter()
            .take(2)
            .find(|line| !line.is_empty())
            .filter(|line| is_name && line.starts_with("- "))?;
        field(note).map(|(label, _)| label).filter(|label| label.starts(cues::WEIGHING))
    };
    let own = first_note(at)?;
    let mut near = at.saturating_sub(REACH)..lines.len().min(at + REACH);
    near.any(|other| other != at && first_note(other).is_some_and(|it| it.starts_with(&own))).then(|| &lines[at][2..])
}

/// The name in `Alternative 2: NAME`.
fn alternative(line: &str) -> Option<String> {
    let (label, name) = field(line).filter(|_| line.len() <= LINE_BYTES)?;
    (label.starts(&[" alternative ", " alt "]) && !name.is_empty()).then_some(name)
}

/// The name in `Recommended: NAME`, where alternatives follow it.
fn favourite(line: &str, rest: &[&str]) -> Option<String> {
    const REACH: usize = 15;
    let (label, name) = field(line)?;
    let is_followed =
        || rest.iter().take(REACH).take_while(|it| !it.ends_with('?')).any(|it| alternative(it).is_some());
    (label.has(cues::RECOMMENDING) && !name.is_empty() && is_followed()).then_some(name)
}

/// Other is always there, and so is a place for the answer.
fn is_catch_all(line: &str) -> bool {
    let words = Words::of(line);
    words.starts(&[" x other ", " z other ", " o other "]) || (words.count() == 1 && words.starts(&[" answer "]))
}

/// A bullet that is a field of its question is no option.
fn without_field_bullet(line: &str, is_among_fields: bool) -> String {
    let text = line.trim_start();
    let Some(rest) = text.strip_prefix(['-', '*', '•']).and_then(|rest| rest.strip_prefix(' ')) else {
        return line.to_owned();
    };
    let is_field = field(rest)
        .is_some_and(|(label, _)| is_among_fields || label.is_one_of(cues::FIELDS) || label.starts(&[" options "]))
        || suggested(rest).is_some();
    if is_field { format!("{}{rest}", &line[..line.len() - text.len()]) } else { line.to_owned() }
}

/// Whether its list has the parts of a question, such as its context or a suggested answer that is none of the list's.
fn is_among_fields(lines: &[&str], at: usize) -> bool {
    const REACH: usize = 8;
    let Some(bullet) = lines[at].find("- ").map(|end| &lines[at][..end + 2]).filter(|it| it.trim() == "-") else {
        return false;
    };
    let is_in_list = |line: &&&str| line.starts_with(bullet) && line.len() <= LINE_BYTES;
    let (before, after) = (lines[..at].iter().rev().take(REACH), lines[at..].iter().take(REACH));
    let list: Vec<&str> =
        before.take_while(is_in_list).chain(after.take_while(is_in_list)).map(|line| &line[bullet.len()..]).collect();
    let labels: Vec<Words> = list.iter().filter_map(|it| Some(field(it)?.0)).collect();
    let is_part = match list.iter().find_map(|it| suggested(it)).map(|it| Words::of(&it)) {
        Some(answer) => !labels.iter().any(|label| answer.starts_with(label)),
        None => labels.iter().any(|label| label.is_one_of(&["question", "context"])),
    };
    is_part && marked(&lines[at][bullet.len()..]).is_none()
}

/// `→ A) this` is an option where the line before or after it is one too, and otherwise a suggestion.
fn arrow_bullet(lines: &[&str], at: usize) -> Option<String> {
    let is_one =
        |at: usize| lines.get(at).is_some_and(|line| line.trim_start().starts_with("→ ") && marked(line).is_some());
    (is_one(at) && (is_one(at + 1) || at.checked_sub(1).is_some_and(is_one))).then(|| lines[at].replacen('→', "-", 1))
}

/// `B2. Which…?` is numbered as `Q2. Which…?` is.
fn with_usual_id(line: &str) -> String {
    let number = line.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let (letters, number) = (line.len() - number.len(), number.trim_start_matches('-'));
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_id =
        (1..=2).contains(&letters) && rest.len() < number.len() && (rest.starts_with(". ") || rest.starts_with(": "));
    if is_id && line.contains('?') { format!("Q{number}") } else { line.to_owned() }
}

/// `[NEEDS CLARIFICATION: Which…?]` is a question, although it stands in brackets.
fn unbracketed(line: &str) -> String {
    let is_wrapped =
        line.trim_start_matches([' ', '-', '*']).starts_with('[') && line.trim_end_matches('*').ends_with("?]");
    if is_wrapped { line.replacen('[', "", 1).replace("?]", "?") } else { line.to_owned() }
}
