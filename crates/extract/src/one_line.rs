//! Splits a line that holds a question with its options and its suggested answer.

use super::blocks::{Marker, marked, menu_key};
use super::cues;
use super::either::NAME_WORDS;
use super::offer::has_star;
use super::sentences::{labelled, plain};
use super::suggestions::{in_prose, suggested};
use super::words::Words;

/// Splits `Which? | options: this / that | default: this`, and the same in brackets or after dashes.
pub(super) fn one_field_a_line(line: &str) -> Vec<String> {
    let indent = " ".repeat(line.len() - line.trim_start().len());
    let Some((_, rest)) = line.rsplit_once("? ").or_else(|| line.rsplit_once("?** ")) else {
        return listed_options(line, &indent).unwrap_or_else(|| vec![line.to_owned()]);
    };
    // A sign parts two fields only where a label follows it.
    let starts_field = |&at: &usize| {
        rest[at..].split_once(": ").is_some_and(|(label, _)| {
            Words::of(label).count() <= 4
                && !label.contains(['/', ')'])
                && label.matches(['|', ';', '—', '→']).count() <= 1
        })
    };
    let signs =
        [" | ", " — ", " – ", " → ", "; "].into_iter().flat_map(|sign| rest.match_indices(sign).map(|(at, _)| at));
    let mut cuts: Vec<usize> = signs.filter(starts_field).chain([0, rest.len()]).collect();
    cuts.sort_unstable();
    let parts = cuts.windows(2).map(|cut| rest[cut[0]..cut[1]].trim_matches([' ', '|', '—', '–', '→', ';']));
    let under = format!("{indent}   ");
    let lettered = |part: &str| {
        Some(one_option_a_line(&format!("{indent}{part}")))
            .filter(|lines| lines.len() > 1 && field(part).is_some_and(|(label, _)| label.starts(cues::OPTION_LABELS)))
            .map(|lines| lines[1..].to_vec())
    };
    let parts: Vec<(&str, Option<Vec<String>>)> =
        parts.map(|part| (part, listed_options(part, &under).or_else(|| lettered(part)))).collect();
    if parts.iter().all(|(_, options)| options.is_none()) {
        return vec![line.to_owned()];
    }
    let fields = parts
        .into_iter()
        .flat_map(|(part, options)| options.unwrap_or_else(|| vec![format!("{under}{}", plain(part))]));
    [line[..line.len() - rest.len()].trim_end().to_owned()].into_iter().chain(fields).collect()
}

/// The lines for `Options: this / that`.
fn listed_options(text: &str, indent: &str) -> Option<Vec<String>> {
    let text = text.trim();
    let (_, list) =
        field(text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text)).filter(|(label, list)| {
            (label.starts(cues::OPTION_LABELS)
                || (label.starts(cues::CALLING) && list.contains(" / ") && !list.contains('?')))
                && ordered_marks(list).is_none()
        })?;
    let label = text.split_once(':').map_or_else(String::new, |(label, _)| plain(label).replace(['(', '*'], ""));
    let (list, suggestion) = list.split_at(before_suggestion(&list));
    let sign = [" / ", " | ", " · ", "; ", ", "].into_iter().find(|sign| list.contains(sign))?;
    let names: Vec<&str> = list.split(sign).map(|it| it.trim_start_matches("or ").trim_end_matches('.')).collect();
    if sign == ", " && names.iter().any(|name| Words::of(name).count() > NAME_WORDS) {
        return None;
    }
    let keyed: Option<Vec<_>> = names
        .iter()
        .zip('A'..)
        .map(|(name, key)| Some((name.strip_prefix(key)?.strip_prefix(' ')?, key.to_string())))
        .collect();
    let keyed =
        keyed.unwrap_or_else(|| names.into_iter().zip(1..).map(|(name, key)| (name, key.to_string())).collect());
    let options = keyed.into_iter().map(|(name, key)| format!("{indent}- [{key}] {name}"));
    Some(
        [String::new(), format!("{indent}{label}:")]
            .into_iter()
            .chain(options)
            .chain(suggestion_line(suggestion, indent.len()))
            .collect(),
    )
}

/// The label that a line starts with, and the rest, whatever is bold.
pub(super) fn field(line: &str) -> Option<(Words, String)> {
    let (label, rest) = labelled(&plain(line.trim_start_matches([' ', '#', '-', '•', '→']).trim_start_matches("* ")))?;
    (label.split(' ').count() <= 4).then(|| (Words::of(&label), rest))
}

/// Splits `Which? A) this B) that`. Options inside a question's own sentence stay there.
pub(super) fn one_option_a_line(line: &str) -> Vec<String> {
    let Some(marks) = bracketed_marks(line).or_else(|| ordered_marks(line)) else { return vec![line.to_owned()] };
    let (lead, indent) = (line[..marks[0].0].trim_end_matches([' ', '·', '|']), line.len() - line.trim_start().len());
    let is_bare = !lead.contains(char::is_alphanumeric);
    let introduces =
        plain(lead).ends_with(['?', '？']) || (plain(lead).ends_with(':') && Words::of(lead).has(cues::OFFERING));
    if !(is_bare || introduces) || line.ends_with('?') {
        return vec![line.to_owned()];
    }
    let end = marks.last().map_or(0, |(_, start, _)| start + before_suggestion(&line[*start..]));
    let ends = marks.iter().skip(1).map(|mark| mark.0).chain([end]);
    let options = marks.iter().zip(ends).map(|((_, start, key), end)| {
        let text = plain(&line[*start..end]);
        let text = text
            .trim_matches([' ', ';', ',', '/', '|', '·', '.', '*'])
            .trim_end_matches(" or")
            .trim_end_matches([',', ';']);
        format!("{}- [{key}] {text}", " ".repeat(if is_bare { indent } else { indent + 3 }))
    });
    (!is_bare)
        .then(|| lead.to_owned())
        .into_iter()
        .chain(options)
        .chain(suggestion_line(&line[end..], indent + 3))
        .collect()
}

/// The length of the last option on a line, which the suggested answer may follow.
fn before_suggestion(text: &str) -> usize {
    let signs = [". ", " — ", "; ", " · ", " | "]
        .into_iter()
        .flat_map(|sign| text.match_indices(sign).map(|(at, sign)| (at, at + sign.len())));
    let suggests = |rest: &str| suggested(rest).or_else(|| in_prose(rest)).is_some();
    signs.filter(|&(_, after)| suggests(&text[after..])).map(|(at, _)| at).min().unwrap_or(text.len())
}

fn suggestion_line(rest: &str, indent: usize) -> Vec<String> {
    let rest = plain(rest.trim_start_matches(['.', ';', '—', ' ']));
    if rest.is_empty() { Vec::new() } else { vec![String::new(), format!("{}{rest}", " ".repeat(indent))] }
}

/// Where a mark starts and ends, and its key.
type Mark = (usize, usize, String);

/// A menu's keys, as in `[R] Revise [N] Next`, are in no order.
fn bracketed_marks(line: &str) -> Option<Vec<Mark>> {
    let key_at = |(at, _): (usize, &str)| {
        let key = menu_key(&line[at..])?;
        Some((at, at + key.len() + 2, key.to_owned()))
    };
    Some(line.match_indices('[').filter_map(key_at).collect::<Vec<_>>()).filter(|marks| marks.len() > 1)
}

fn ordered_marks(line: &str) -> Option<Vec<Mark>> {
    const STYLES: [(&str, &str); 4] = [("(", ")"), ("Option ", ":"), ("", ")"), ("", ".")];
    let styles = STYLES.iter().flat_map(|style| ["ABCDEFGH", "abcdefgh", "12345678"].map(|keys| (style, keys)));
    // Most lines have no second key before a closing sign, which is quick to see.
    let has_second =
        |close: &str, keys: &str| line.as_bytes().windows(2).any(|it| it == [keys.as_bytes()[1], close.as_bytes()[0]]);
    styles.filter(|((_, close), keys)| (*close != "." || keys.starts_with('A')) && has_second(close, keys)).find_map(
        |((open, close), keys)| {
            let mut from = 0;
            let next = |key: char| {
                let mark = format!("{open}{key}{close}");
                let stands_alone = |&at: &usize| {
                    (at == 0 || line[..at].ends_with([' ', '*'])) && line[at + mark.len()..].starts_with([' ', '*'])
                };
                let at = line[from..].match_indices(&mark).map(|(at, _)| from + at).find(stands_alone)?;
                from = at + mark.len();
                Some((at, from, key.to_string()))
            };
            Some(keys.chars().map_while(next).collect::<Vec<_>>()).filter(|marks| marks.len() > 1)
        },
    )
}

/// Splits `2. Style: plain (default) · bold`, where the mark shows that they are choices.
pub(super) fn marked_choices(line: &str) -> Option<Vec<String>> {
    let (head, list) =
        [": ", ":** ", " — "].iter().filter_map(|sign| line.split_once(sign)).min_by_key(|(head, _)| head.len())?;
    let sign = [" · ", " / ", " | ", " or "].into_iter().find(|sign| list.contains(sign))?;
    let names: Vec<String> = list.split(sign).map(plain).collect();
    let are_choices = names.iter().filter(|name| has_star(name)).count() == 1
        && names.iter().all(|name| Words::of(name).count() <= NAME_WORDS + 1 && !name.contains('?'));
    let options = names.iter().zip('A'..='Z').map(|(name, key)| format!("    - [{key}] {name}"));
    (are_choices
        && !head.contains('?')
        && marked(head.trim_start()).is_some_and(|(marker, ..)| matches!(marker, Marker::Number | Marker::Question)))
    .then(|| [head.replace("**", "")].into_iter().chain(options).collect())
}

/// Splits `I need to know: (1) Who? (2) When?`.
pub(super) fn numbered_questions(line: &str) -> Option<Vec<String>> {
    let marks = ordered_marks(line)?;
    let ends = marks.iter().skip(1).map(|mark| mark.0).chain([line.rfind('?')? + 1]);
    let mut lines = vec![line[..marks[0].0].to_owned()];
    for ((_, start, key), end) in marks.iter().zip(ends) {
        let question = line.get(*start..end)?.trim();
        (question.ends_with('?') && key.parse::<u8>().is_ok()).then_some(())?;
        lines.push(format!("{key}. {question}"));
    }
    Some(lines.into_iter().chain([String::new(), line[line.rfind('?')? + 1..].trim().to_owned()]).collect())
}
