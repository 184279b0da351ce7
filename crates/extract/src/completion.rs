//! Gives each question that was found the options that it implies, and the answer that its author suggests.

use super::cues;
use super::implied::{implied_options, says_yes};
use super::message::Message;
use super::options::{Offer, option_in};
use super::search::Found;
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
        let ends: Vec<usize> = found.iter().skip(1).map(|next| next.at).chain([self.blocks.len()]).collect();
        let open = found.into_iter().zip(ends).enumerate().filter(|(_, (it, end))| !self.is_settled(it.at..*end));
        open.map(|(index, (it, end))| self.completed(it, end, index == 0)).collect()
    }

    /// The nearest suggestion is its own: on its line, under a label after it, in prose after it, or else before it.
    fn completed(&self, mut found: Found, end: usize, is_first: bool) -> Found {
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
            if !found.options.is_empty() && at + 1 < end && self.words(at + 1).is_one_of(&["alternatives"]) {
                found.options.insert(0, Offer { label: answer_in(&suggestion).to_owned(), ..Offer::default() });
            }
            found.take(Some(&suggestion), true);
        } else {
            let reach = if found.options.is_empty() { NEAR } else { FAR };
            // Before any later question it would be the one's before.
            let before = || self.suggestion_in(found.at.saturating_sub(reach)..found.at + 1).filter(|_| is_first);
            let suggestion = self.said_after(&found, end).or_else(|| Some(before()?.1));
            found.take(suggestion.as_deref(), false);
        }
        found
    }

    /// What the author says in so many words, soon after the question and before the block `end`.
    fn said_after(&self, found: &Found, end: usize) -> Option<String> {
        let own = self.asks[found.at].as_ref().map(|ask| &ask.after);
        let later = (found.at + 1..end).take(found.options.len() + NEAR).map(|at| &self.blocks[at]);
        own.into_iter()
            .chain(later.filter(|it| it.is_plain_paragraph()).map(|it| &it.text))
            .find_map(|text| in_prose(text))
    }
}

impl Found {
    /// A suggestion that stands before "Shall I go ahead?" is what is asked about, and no answer to it.
    fn take(&mut self, suggestion: Option<&str>, follows_question: bool) {
        let is_yes_or_no = || {
            self.options.is_empty() && implied_options(&self.question, None).first().is_some_and(|it| it.label == "Yes")
        };
        let suggestion = suggestion.map(|it| if says_yes(&self.question, it) && is_yes_or_no() { "Yes" } else { it });
        if self.options.is_empty() {
            self.options = implied_options(&self.question, suggestion);
        }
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
