//! Sentences, and which of them ask. A question mark in code, an address, a quotation or brackets asks nothing.

use std::ops::Range;

const QUESTION_MARKS: [char; 5] = ['?', '？', '؟', '፧', '\u{37e}'];
const ENCLOSING: [(char, char); 9] =
    [('`', '`'), ('"', '"'), ('“', '”'), ('„', '“'), ('«', '»'), ('「', '」'), ('(', ')'), ('（', '）'), ('[', ']')];
/// An opening sign with no partner within this many characters encloses nothing.
const ENCLOSED_LENGTH: usize = 300;
const ABBREVIATIONS: [&str; 5] = ["e.g", "i.e", " vs", " etc", "z. B"];
const LABEL_LENGTH: usize = 60;

pub(super) struct Sentence {
    pub range: Range<usize>,
    pub asks: bool,
}

/// The text without its marks of emphasis.
pub(super) fn plain(text: &str) -> String {
    let unmarked = |(index, part): (usize, &str)| if index % 2 == 0 { part.replace("**", "") } else { part.to_owned() };
    let text = if text.contains('*') {
        &text.split('`').enumerate().map(unmarked).collect::<Vec<_>>().join("`")
    } else {
        text
    };
    let italic = ['*', '_'].into_iter().find_map(|mark| text.trim().strip_prefix(mark)?.strip_suffix(mark));
    italic.unwrap_or(text).trim().to_owned()
}

pub(super) fn sentences(text: &str) -> Vec<Sentence> {
    let (mut found, mut start, mut skip_to) = (Vec::new(), 0, 0);
    let is_greek = text.contains(|c| ('α'..='ω').contains(&c));
    for (at, c) in text.char_indices() {
        let (before, rest) = (&text[..at], &text[at + c.len_utf8()..]);
        if at < skip_to {
            continue;
        }
        if let Some(length) = enclosed(c, rest) {
            skip_to = text.len() - rest.len() + length;
            continue;
        }
        let is_mark = QUESTION_MARKS.contains(&c) || (c == ';' && is_greek);
        let ends_word = !c.is_ascii()
            || rest.chars().next().is_none_or(|next| next.is_whitespace() || !next.is_ascii() || "*_".contains(next));
        let is_stop =
            ['.', '!', '。', '！', '।', '։'].contains(&c) && !ABBREVIATIONS.iter().any(|short| before.ends_with(short));
        if ends_word && (is_mark || is_stop) && !before.ends_with('?') {
            // What follows in brackets, such as examples, belongs to the question.
            let mut letters = rest.trim_start().chars();
            let opening = letters.next().filter(|&it| {
                is_mark
                    && (it == '(' || it == '（' || rest.get(..6).is_some_and(|it| it.eq_ignore_ascii_case(" [y/n]")))
            });
            let aside =
                opening.and_then(|it| Some(rest.len() - letters.as_str().len() + enclosed(it, letters.as_str())?));
            skip_to = text.len() - rest.len() + aside.unwrap_or(0);
            let asks = (is_mark && text[start..at].contains(char::is_alphanumeric))
                || (c == '。' && before.ends_with('か'))
                || text[start..at].contains('՞');
            found.push(Sentence { range: start..skip_to, asks });
            start = skip_to;
        }
    }
    if text[start..].contains(char::is_alphanumeric) {
        found.push(Sentence { range: start..text.len(), asks: text[start..].contains("ไหม") });
    }
    found
}

/// Where this sign stands, but not in code, a quotation or brackets.
pub(super) fn outside_brackets<'a>(text: &'a str, sign: &'a str) -> impl Iterator<Item = usize> + 'a {
    let mut skip_to = 0;
    text.char_indices().filter_map(move |(at, c)| {
        let rest = &text[at + c.len_utf8()..];
        if at >= skip_to
            && let Some(length) = enclosed(c, rest)
        {
            skip_to = text.len() - rest.len() + length;
        }
        (at >= skip_to && text[at..].starts_with(sign)).then_some(at)
    })
}

/// The length of what this sign opens, with its partner.
fn enclosed(opening: char, rest: &str) -> Option<usize> {
    let (_, closing) = ENCLOSING.into_iter().find(|&(sign, _)| sign == opening)?;
    let (at, _) = rest.char_indices().take(ENCLOSED_LENGTH).find(|&(_, c)| c == closing)?;
    Some(at + closing.len_utf8())
}

/// A short name at the start, set off by a colon or a dash or in bold, and the rest. Both are plain.
pub(super) fn labelled(text: &str) -> Option<(String, String)> {
    const SEPARATORS: [&str; 7] = [": ", "：", " — ", " – ", " - ", "—", " → "];
    let bold = text.strip_prefix("**").and_then(|rest| rest.split_once("**")).filter(|(label, rest)| {
        label.ends_with([':', '：', '.'])
            || rest.trim_start().starts_with([':', '：', '—', '–', '-', '(', '（', '→', ','])
            || rest.is_empty()
    });
    let (label, rest) = bold.or_else(|| {
        let mut signs = text.char_indices().take(2 * LABEL_LENGTH).filter(|(_, c)| !c.is_alphanumeric());
        signs
            .find_map(|(at, _)| Some((&text[..at], SEPARATORS.iter().find_map(|it| text[at..].strip_prefix(it))?)))
            .filter(|(label, _)| label.matches(['`', '(', ')', '"']).count() % 2 == 0)
    })?;
    let label = plain(label).trim_end_matches([':', '：', '.']).to_owned();
    let rest = plain(rest).trim_start_matches([':', '：', '—', '–', '-', '→', ',', ' ']).to_owned();
    (!label.is_empty() && label.chars().count() <= LABEL_LENGTH).then_some((label, rest))
}
