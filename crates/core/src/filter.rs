//! Fuzzy search over a question's choices.

use std::cell::RefCell;
use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};
use unicode_normalization::char::decompose_canonical;

use crate::{Question, Sheet, graphemes, shorten};

/// Only this many characters of a label, and of the query, count.
const SEARCHED: usize = 300;

thread_local! {
    /// A matcher owns a large scratch buffer, so one is kept.
    static MATCHER: RefCell<Matcher> = RefCell::default();
}

#[derive(Debug)]
pub struct Filter {
    query: String,
    pattern: Pattern,
    matches: Vec<usize>,
    best: usize,
}

impl Filter {
    /// Matches are sorted by score within each section. A ranking keeps its order.
    pub fn new(sheet: &Sheet, index: usize, query: &str) -> Self {
        let question = sheet.question(index);
        let query_start = shorten(query, SEARCHED);
        let (tags, words): (Vec<&str>, Vec<&str>) =
            query_start.split_whitespace().partition(|word| names_tag(question, word));
        let words: Vec<String> = words.into_iter().map(|word| graphemes(word).map(fold).collect()).collect();
        let pattern = Pattern::new(&words.join(" "), CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let in_headings =
            Pattern::new(&words.join(" "), CaseMatching::Ignore, Normalization::Smart, AtomKind::Substring);
        let is_rank = question.traits().is_ordered;
        let order = if is_rank { sheet.order(index).to_vec() } else { (0..question.choices().len()).collect() };
        let mut scored: Vec<(usize, u32)> = MATCHER.with_borrow_mut(|matcher| {
            let mut buffer = Vec::new();
            let scores = order.into_iter().filter_map(|index| {
                let choice = &question.choices()[index];
                if !tags.iter().all(|word| choice.tag.as_ref().is_some_and(|tag| matches_tag(word, tag))) {
                    return None;
                }
                let names = [Some(&choice.label), sheet.form().flow.show_values.then_some(&choice.value)];
                let headings = [choice.tag.as_ref(), question.section_of(index).map(|section| &section.heading)];
                let mut total = 0;
                // Each word may match in another place. A heading is shared by many rows, so it must match exactly.
                for (fuzzy, exact) in pattern.atoms.iter().zip(&in_headings.atoms) {
                    let texts = names.iter().map(|text| (fuzzy, text)).chain(headings.iter().map(|text| (exact, text)));
                    total += texts
                        .filter_map(|(atom, text)| atom.score(haystack(text.as_ref()?, &mut buffer), matcher))
                        .max()
                        .map(u32::from)?;
                }
                Some((index, total))
            });
            scores.collect()
        });
        if !is_rank {
            scored.sort_by_cached_key(|&(choice, score)| (question.group_of(choice).start, Reverse(score)));
        }
        let best = (0..scored.len()).min_by_key(|&row| Reverse(scored[row].1)).unwrap_or(0);
        Self { query: query.to_owned(), pattern, matches: scored.into_iter().map(|(choice, _)| choice).collect(), best }
    }

    pub fn query(&self) -> &str {
        &self.query
    }

    pub fn matches(&self) -> &[usize] {
        &self.matches
    }

    /// The row of the closest match.
    pub fn best(&self) -> usize {
        self.best
    }

    /// Splits `text` into graphemes, each with whether the query matched it.
    pub fn mark<'a>(&self, text: &'a str) -> impl Iterator<Item = (&'a str, bool)> {
        let mut hits = Vec::new();
        MATCHER.with_borrow_mut(|matcher| {
            for atom in &self.pattern.atoms {
                atom.indices(haystack(text, &mut Vec::new()), matcher, &mut hits);
            }
        });
        graphemes(text).zip(0..).map(move |(grapheme, index)| (grapheme, hits.contains(&index)))
    }
}

/// One unit per grapheme, so that match positions count graphemes. The library's own constructor falls back to
/// bytes for text such as a decomposed "é".
fn haystack<'a>(text: &'a str, buffer: &'a mut Vec<char>) -> Utf32Str<'a> {
    if text.is_ascii() {
        return Utf32Str::Ascii(&text.as_bytes()[..text.len().min(SEARCHED)]);
    }
    buffer.clear();
    buffer.extend(graphemes(text).take(SEARCHED).map(fold));
    Utf32Str::Unicode(buffer)
}

/// The letter under a grapheme's accents, however it is composed. A Hangul syllable stays one.
fn fold(grapheme: &str) -> char {
    match grapheme.chars().take(3).map(u32::from).collect::<Vec<_>>()[..] {
        [lead @ 0x1100..=0x1112, vowel @ 0x1161..=0x1175, ref rest @ ..] => {
            let tail = rest.first().filter(|tail| (0x11a8..=0x11c2).contains(*tail)).map_or(0, |tail| tail - 0x11a7);
            char::from_u32(0xac00 + ((lead - 0x1100) * 21 + vowel - 0x1161) * 28 + tail).unwrap_or(' ')
        }
        _ => match grapheme.chars().next().unwrap_or(' ') {
            syllable @ '가'..='힣' => syllable,
            'đ' | 'Đ' => 'd',
            letter => {
                let mut base = None;
                decompose_canonical(letter, |part| base = base.or(Some(part)));
                base.unwrap_or(letter)
            }
        },
    }
}

/// `[H]`, the start of it, or a one-letter tag as it is written, asks for that tag alone.
fn names_tag(question: &Question, word: &str) -> bool {
    let is_named =
        |tag: &str| if word.starts_with('[') { matches_tag(word, tag) } else { tag == word && word.len() == 1 };
    question.choices().iter().any(|choice| choice.tag.as_deref().is_some_and(is_named))
}

fn matches_tag(word: &str, tag: &str) -> bool {
    let (word, tag) = (word.to_lowercase(), shorten(tag, SEARCHED).to_lowercase());
    word == tag || format!("[{tag}]").starts_with(&word)
}
