//! Gives each question that was found the options that it implies, and the answer that its author suggests.

use std::ops::Range;

use super::blocks::BlockKind;
use super::cues;
use super::either::without_stem;
use super::implied::{implied_options, is_yes_or_no, menu, says_yes};
use super::message::Message;
use super::options::Offer;
use super::recommended::option_in;
use super::search::Found;
use super::sentences::{plain, sentences};
use super::suggestions::{answer_in, in_prose, in_sentence};
use super::words::Words;

/// A suggestion before a text question is its own only this close to it.
const NEAR: usize = 2;
const FAR: usize = 12;
/// No longer question merely asks again for the answer to the one before it.
const ECHO_WORDS: usize = 4;

impl Message {
    pub(super) fn complete(&self, mut found: Vec<Found>) -> Vec<Found> {
        found.dedup_by(|next, previous| {
            let words = Words::of(&next.question);
            let is_echo = words.count() <= ECHO_WORDS
                && (words.has(cues::ECHOES) || words.has(&[" your call ", " agree", " thoughts "]));
            is_echo && next.options.is_empty() && self.suggestion_in(previous.at..next.at).is_some()
        });
        // An offer that is made again at the end is one question.
        if let [.., earlier, last] = &found[..]
            && self.says_again(earlier, last)
        {
            found.remove(found.len() - 2);
        }
        let starts: Vec<usize> = found.iter().map(|it| self.start_of(it)).collect();
        let mut since = 0;
        let scopes = found.iter().enumerate().map(|(index, it)| {
            // What stands between two questions belongs to the first, unless the second's heading or options come before it.
            let start = if index == 0 { 0 } else { starts[index].max(since) };
            since = it.at + 1;
            start
                ..starts
                    .get(index + 1)
                    .map_or(self.blocks.len(), |&next| if next > it.at { next } else { found[index + 1].at })
        });
        let scopes: Vec<Range<usize>> = scopes.collect();
        let open = found.into_iter().zip(scopes).filter(|(it, scope)| !self.is_settled(it.at..scope.end));
        open.map(|(it, scope)| self.completed(it, scope)).collect()
    }

    fn says_again(&self, earlier: &Found, last: &Found) -> bool {
        let is_loose = |it: &Found| it.options.is_empty() && self.blocks[it.at].is_plain_paragraph();
        let [first, second] = [earlier, last].map(|it| Words::of(without_stem(&it.question)));
        is_loose(earlier)
            && is_loose(last)
            && last.at > earlier.at + 1
            && last.at + 1 == self.blocks.len()
            && [earlier, last].iter().all(|it| without_stem(&it.question) != it.question)
            && 5 * second.shared_with(&first) >= 2 * second.count()
    }

    /// Where a question's own blocks start: at its options or a heading just above it, if they come first.
    fn start_of(&self, found: &Found) -> usize {
        let first = if found.listed.is_empty() { found.at } else { found.listed.start.min(found.at) };
        let is_heading =
            |&at: &usize| matches!(self.blocks[at].kind, BlockKind::Heading(_)) && self.blocks[at].suggestion.is_none();
        (first.saturating_sub(FAR)..=first)
            .rev()
            .take_while(|&at| at == first || self.question(at).is_none())
            .find(is_heading)
            .unwrap_or(first)
    }

    /// The nearest suggestion is its own: on its line, under a label after it, in prose after it, or else before it.
    fn completed(&self, mut found: Found, Range { start, end }: Range<usize>) -> Found {
        if found.options.is_empty()
            && let Some(ask) = &self.asks[found.at]
        {
            let next = self.blocks[..end]
                .get(found.at + 1)
                .filter(|it| ask.after.is_empty() && it.is_plain_paragraph() && it.suggestion.is_none());
            found.options = menu(&next.map_or_else(|| ask.after.clone(), |it| plain(&it.text)));
        }
        if found.options.len() > 2 {
            found.options.retain(|offer| !Words::of(&offer.label).has(cues::OWN_ANSWER));
        }
        if let Some(own) = self.asks[found.at].as_ref().and_then(|ask| in_sentence(&ask.question, &ask.after)) {
            found.take(Some(&own), true);
        } else if let Some((at, suggestion)) = self.suggestion_in(found.at + 1..end) {
            let source = self.source(at..at + 1);
            if !found.context.iter().any(|part| part.contains(source.trim())) {
                found.context.push(source);
            }
            // Alternatives are what there is besides it.
            if !found.options.is_empty()
                && option_in(&suggestion, &found.options).is_none()
                && at + 1 < end
                && self.words(at + 1).is_one_of(&["alternatives"])
            {
                found.options.insert(0, Offer { label: answer_in(&suggestion).to_owned(), ..Offer::default() });
            }
            found.take(Some(&suggestion), true);
        } else {
            let reach = if found.options.is_empty() { NEAR } else { FAR };
            let before = || self.suggestion_in(found.at.saturating_sub(reach).max(start)..found.at + 1);
            let suggestion =
                self.said_after(&found, end).or_else(|| Some(before()?.1)).or_else(|| self.said_before(&found));
            found.take(suggestion.as_deref(), false);
        }
        found.with_its_subject()
    }

    /// The same just before it, in its paragraph or under its options.
    fn said_before(&self, found: &Found) -> Option<String> {
        let between = if found.listed.is_empty() { 0..0 } else { found.listed.end..found.at };
        let own = self.asks[found.at]
            .as_ref()
            .map(|ask| &ask.before)
            .filter(|_| found.options.len() > 0 || found.asks_for_assent());
        own.into_iter().chain(between.map(|at| &self.blocks[at].text)).find_map(|text| in_prose(text))
    }

    /// What the author says in so many words, soon after the question and before the block `end`.
    fn said_after(&self, found: &Found, end: usize) -> Option<String> {
        let own = self.asks[found.at].as_ref().map(|ask| &ask.after);
        let later = ((found.at + 1).max(found.listed.end)..end).take(NEAR + 1).map(|at| &self.blocks[at]);
        own.into_iter()
            .chain(later.filter(|it| it.is_plain_paragraph()).map(|it| &it.text))
            .find_map(|text| in_prose(text))
    }
}

impl Found {
    fn asks_for_assent(&self) -> bool {
        let words = Words::of(&self.question);
        words.has(&[" work for you ", " sound good ", " sounds good ", " agree"])
    }

    /// "Correct?" says nothing without the sentence before it.
    fn with_its_subject(mut self) -> Self {
        if let Some(before) = self.context.first_mut().filter(|_| Words::of(&self.question).is_one_of(cues::TAGS))
            && let Some(last) = sentences(before).pop().filter(|_| !before.contains('\n'))
        {
            self.question = format!("{} {}", before.split_off(last.range.start).trim(), self.question);
        }
        self
    }

    fn take(&mut self, suggestion: Option<&str>, follows_question: bool) {
        let is_closed = self.options.is_empty() && is_yes_or_no(&implied_options(&self.question, None));
        let is_yes =
            |it: &str| is_closed && (says_yes(&self.question, it) || (!follows_question && self.asks_for_assent()));
        let suggestion = suggestion.map(|it| if is_yes(it) { "Yes" } else { it });
        if self.options.is_empty() {
            self.options = implied_options(&self.question, suggestion);
        }
        // One that stands before "Shall I go ahead?" is what is asked about, and no answer to it.
        if self.options.is_empty() && !follows_question {
            self.options = implied_options(&self.question, None);
        }
        let Some(suggestion) = suggestion else { return };
        if self.options.is_empty() {
            self.default = Some(answer_in(suggestion).to_owned()).filter(|answer| !answer.is_empty());
        } else if let Some(chosen) = option_in(suggestion, &self.options) {
            for (index, offer) in self.options.iter_mut().enumerate() {
                offer.is_recommended = index == chosen;
            }
        }
    }
}
