//! Models pack one structure in many ways: options on one line, questions in a table, fields as bullets. This unpacks
//! them, so that what follows meets a question, its options and its suggested answer each on lines of their own.

use super::blocks::{marked, menu_key};
use super::cues;
use super::either::NAME_WORDS;
use super::framing::unframed;
use super::sentences::{labelled, plain};
use super::suggestions::{in_prose, suggested};
use super::tables::questions_in_table;
use super::words::Words;

/// A longer line is prose, whatever letters it has.
pub(super) const LINE_BYTES: usize = 600;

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
        } else if let Some(head) = weighed(line, &lines[at..]) {
            weighed_count += 1;
            all.push(format!("**Option {weighed_count}: {head}"));
        } else if !is_catch_all(line) {
            all.extend(one_field_a_line(&without_field_bullet(line)).iter().flat_map(|line| one_option_a_line(line)));
        }
    }
    all
}

/// Splits `Which? | options: this / that | default: this`, and the same in brackets or after dashes.
fn one_field_a_line(line: &str) -> Vec<String> {
    let indent = " ".repeat(line.len() - line.trim_start().len());
    let Some((_, rest)) = line.rsplit_once("? ").or_else(|| line.rsplit_once("?** ")) else {
        return listed_options(line, &indent).unwrap_or_else(|| vec![line.to_owned()]);
    };
    // A sign parts two fields only where a label follows it.
    let starts_field = |&at: &usize| {
        rest[at..].split_once(": ").is_some_and(|(label, _)| {
            Words::of(label).count() <= 4 && !label.contains(['/', ')']) && label.matches(['|', ';', '—']).count() <= 1
        })
    };
    let signs = [" | ", " — ", " – ", "; "].into_iter().flat_map(|sign| rest.match_indices(sign).map(|(at, _)| at));
    let mut cuts: Vec<usize> = signs.filter(starts_field).chain([0, rest.len()]).collect();
    cuts.sort_unstable();
    let parts = cuts.windows(2).map(|cut| rest[cut[0]..cut[1]].trim_matches([' ', '|', '—', '–', ';']));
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
    let (_, list) = field(text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text))
        .filter(|(label, list)| label.starts(cues::OPTION_LABELS) && ordered_marks(list).is_none())?;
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
        [format!("{indent}{label}:")]
            .into_iter()
            .chain(options)
            .chain(suggestion_line(suggestion, indent.len()))
            .collect(),
    )
}

/// The lines for options that start after their label, and go on under the first.
fn aligned_options(line: &str, rest: &[&str]) -> Option<Vec<String>> {
    let (_, first) = field(line).filter(|(label, first)| label.starts(cues::OPTION_LABELS) && !first.is_empty())?;
    let column = line.find(first.split(' ').next()?).filter(|_| marked(&first).is_none())?;
    let others = rest.iter().take_while(|next| next.len() - next.trim_start().len() == column && column > 0);
    let names = [&*first].into_iter().chain(others.map(|next| next.trim()));
    let options = names.zip(1..).map(|(name, key)| format!("- [{key}] {name}"));
    Some([without_field_bullet(&line[..column])].into_iter().chain(options).collect::<Vec<_>>())
        .filter(|it| it.len() > 2)
}

/// A bold name with its pros under it is an option, without its opening marks.
fn weighed<'a>(line: &'a str, rest: &[&str]) -> Option<&'a str> {
    let has_pros = field(rest.first()?).is_some_and(|(label, _)| label.is_one_of(&["pro", "pros"]));
    line.strip_prefix("**").filter(|_| {
        has_pros
            && marked(line).is_none()
            && !field(line).is_some_and(|(label, _)| label.is_one_of(&["approach", "description"]))
    })
}

/// The label that a line starts with, and the rest, whatever is bold.
fn field(line: &str) -> Option<(Words, String)> {
    let (label, rest) = labelled(&plain(line.trim_start_matches([' ', '#', '-', '•']).trim_start_matches("* ")))?;
    (label.split(' ').count() <= 4).then(|| (Words::of(&label), rest))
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
fn without_field_bullet(line: &str) -> String {
    let text = line.trim_start();
    let Some(rest) = text.strip_prefix(['-', '*', '•']).and_then(|rest| rest.strip_prefix(' ')) else {
        return line.to_owned();
    };
    let is_field = field(rest).is_some_and(|(label, _)| label.is_one_of(cues::FIELDS) || label.starts(&[" options "]))
        || suggested(rest).is_some();
    if is_field { format!("{}{rest}", &line[..line.len() - text.len()]) } else { line.to_owned() }
}

/// Splits `Which? A) this B) that`. Options inside a question's own sentence stay there.
pub(super) fn one_option_a_line(line: &str) -> Vec<String> {
    let Some(marks) = bracketed_marks(line).or_else(|| ordered_marks(line)) else { return vec![line.to_owned()] };
    let (lead, indent) = (line[..marks[0].0].trim_end(), line.len() - line.trim_start().len());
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
    let signs = [". ", " — ", "; "]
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
    styles.filter(|((_, close), keys)| *close != "." || keys.starts_with('A')).find_map(|((open, close), keys)| {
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
    })
}
