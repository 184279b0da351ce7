//! Fuzzy search over a question's choices.

use std::cell::RefCell;
use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use crate::base::graphemes;
use crate::state::Sheet;

thread_local! {
    /// A matcher owns a large scratch buffer, so one is kept.
    static MATCHER: RefCell<Matcher> = RefCell::default();
}

#[derive(Debug)]
pub(crate) struct Filter {
    query: String,
    pattern: Pattern,
    matches: Vec<usize>,
    best: usize,
}

impl Filter {
    /// Matches are sorted by score within each section. A ranking keeps its order.
    pub(crate) fn new(sheet: &Sheet, index: usize, query: &str) -> Self {
        let question = sheet.question(index);
        let words = query.replace('\n', " ");
        let pattern = Pattern::new(&words, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let is_rank = question.kind.traits().is_ordered;
        let order = if is_rank { sheet.order(index).to_vec() } else { (0..question.choices.len()).collect() };
        let mut scored: Vec<(usize, u32)> = MATCHER.with_borrow_mut(|matcher| {
            let mut buffer = Vec::new();
            let mut score = |text: &str| pattern.score(haystack(text, &mut buffer), matcher);
            let scores = order.into_iter().filter_map(|index| {
                let choice = &question.choices[index];
                let by_value = if sheet.form().flow.show_values { score(&choice.value) } else { None };
                Some((index, score(&choice.label).max(by_value)?))
            });
            scores.collect()
        });
        if !is_rank {
            scored.sort_by_cached_key(|&(choice, score)| (question.group_of(choice).start, Reverse(score)));
        }
        let best = (0..scored.len()).min_by_key(|&row| Reverse(scored[row].1)).unwrap_or(0);
        Self { query: query.to_owned(), pattern, matches: scored.into_iter().map(|(choice, _)| choice).collect(), best }
    }

    pub(crate) fn query(&self) -> &str {
        &self.query
    }

    pub(crate) fn matches(&self) -> &[usize] {
        &self.matches
    }

    /// The row of the closest match.
    pub(crate) fn best(&self) -> usize {
        self.best
    }

    /// Splits `text` into graphemes, each with whether the query matched it.
    pub(crate) fn mark<'a>(&self, text: &'a str) -> impl Iterator<Item = (&'a str, bool)> {
        let mut hits = Vec::new();
        MATCHER.with_borrow_mut(|matcher| self.pattern.indices(haystack(text, &mut Vec::new()), matcher, &mut hits));
        graphemes(text).zip(0..).map(move |(grapheme, index)| (grapheme, hits.contains(&index)))
    }
}

/// One unit per grapheme, so that match positions count graphemes. The library's own constructor falls back to
/// bytes for text such as a decomposed "é".
fn haystack<'a>(text: &'a str, buffer: &'a mut Vec<char>) -> Utf32Str<'a> {
    if text.is_ascii() {
        return Utf32Str::Ascii(text.as_bytes());
    }
    buffer.clear();
    buffer.extend(graphemes(text).filter_map(|grapheme| grapheme.chars().next()));
    Utf32Str::Unicode(buffer)
}
