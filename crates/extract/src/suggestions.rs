//! The answer that an author suggests: a line of its own near the question, after an arrow or a label.

use super::cues;
use super::sentences::{labelled, plain, sentences};
use super::words::Words;

const ARROWS: [&str; 9] = ["➡", "→", "⇒", "➜", "➔", "👉", "💡", "->", "=>"];
/// A longer line is prose, whatever it starts with.
pub(super) const LINE_BYTES: usize = 600;
const LABEL_WORDS: usize = 5;
/// After an arrow, "Redis?" suggests, and a longer question asks.
const SHORT_QUESTION: usize = 24;
/// What follows one of these is the reason, and not the answer.
const REASONS: [&str; 13] = [
    "; ",
    " - ",
    " — ",
    " – ",
    " because ",
    ", because ",
    ", since ",
    ", which ",
    ", as ",
    ", so ",
    ", weil ",
    ", porque ",
    "因为",
];

pub(super) fn has_arrow(line: &str) -> bool {
    ARROWS.iter().any(|arrow| line.trim_start_matches(['*', '_']).starts_with(arrow))
}

/// What a line suggests. It is empty if the line is only the label.
pub(super) fn suggested(line: &str) -> Option<String> {
    let whole = plain(line);
    let start = whole.trim_start_matches(|c: char| !c.is_alphanumeric() && !"`\"“".contains(c));
    let is_label = |label: &str| {
        let words = Words::of(label);
        let is_reason =
            words.starts(&[" why ", " reason", " rationale "]) || words.has(&[" options ", " answers ", " steps "]);
        (words.has(cues::RECOMMENDING) || words.has(cues::PROPOSING)) && words.count() <= LABEL_WORDS && !is_reason
    };
    let is_bracketed =
        whole.starts_with(['(', '[']) && !start.split(':').next().is_some_and(|label| label.contains(']'));
    let parts =
        start.split_once([':', '：']).map(|(label, rest)| (label.to_owned(), plain(rest))).or_else(|| labelled(start));
    match parts.filter(|(label, _)| is_label(label) && !label.contains([')', '?'])) {
        Some((_, rest)) if is_bracketed => Some(rest.trim_end_matches([')', ']', '.']).to_owned()),
        Some((_, rest)) => Some(
            in_prose(&rest)
                .filter(|_| rest.starts_with('I'))
                .unwrap_or_else(|| rest.trim_end_matches(['*', '_']).to_owned()),
        ),
        None if has_arrow(line)
            && !whole.ends_with(':')
            && !sentences(&whole).first().is_some_and(|it| it.asks && it.range.len() > SHORT_QUESTION) =>
        {
            let rest = ARROWS.iter().fold(&*whole, |rest, arrow| rest.trim_start_matches(arrow));
            let rest = plain(rest.trim_start_matches(['\u{fe0f}', ' ']));
            Some(in_prose(&rest).unwrap_or_else(|| rest.trim_start_matches("Recommend ").to_owned()))
        }
        None => None,
    }
}

/// A suggestion on the question's own line: in brackets at its end, or as a sentence after it.
pub(super) fn in_sentence(question: &str, after: &str) -> Option<String> {
    let aside = question.rfind('(').map(|at| &question[at..]).filter(|aside| aside.ends_with(')'));
    let later = sentences(after).into_iter().map(|sentence| after[sentence.range.start..].trim());
    aside
        .into_iter()
        .chain(later.chain(after.split('—').skip(1)).take(2 * LABEL_WORDS))
        // On the question's own line, a plain arrow leads to the answer that it has had.
        .find_map(|text| suggested(text.trim_start_matches(['→', '-', '>', ' '])))
        .or_else(|| Some(aside?.strip_prefix("(default ")?.trim_end_matches(')').to_owned()))
        .or_else(|| in_prose(aside?.trim_matches(['(', ')'])))
        .or_else(|| {
            Some(
                after
                    .strip_prefix('[')?
                    .strip_suffix(']')
                    .filter(|it| {
                        !it.contains(['|', '[', '_'])
                            && it.len() > 1
                            && (it.starts_with(['~', '.', '/']) || !it.contains('/'))
                    })?
                    .trim()
                    .to_owned(),
            )
        })
        .filter(|text| !text.is_empty())
}

/// The `30 days` of "I would suggest 30 days." Unlike a label, it does not show that anything is being asked.
pub(super) fn in_prose(text: &str) -> Option<String> {
    let text = plain(text).replace('’', "'");
    let says_so = |(at, _): (usize, &str)| {
        let is_start = at == 0 || text[..at].ends_with(' ');
        let rest = cues::SPEAKERS.iter().find_map(|it| text[at..].strip_prefix(it)).filter(|_| is_start)?;
        let answer = cues::SUGGESTING.iter().find_map(|it| rest.strip_prefix(it)?.strip_prefix([' ', ':']))?;
        Some(answer.trim_start().to_owned())
    };
    text.match_indices(['I', 'M']).find_map(says_so)
}

/// The answer alone, without the reasons for it.
pub(super) fn answer_in(suggestion: &str) -> &str {
    let first = sentences(suggestion).first().map_or(suggestion, |sentence| &suggestion[sentence.range.clone()]);
    let end = REASONS.iter().filter_map(|reason| first.find(reason)).min().unwrap_or(first.len());
    first[..end].trim().trim_end_matches(['.', '。', ',', '，'])
}
