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
        let spans: Vec<_> = found.iter().zip(&ends).map(|(it, &end)| it.at..end).collect();
        for (index, (it, end)) in found.iter_mut().zip(ends).enumerate() {
            if it.options.len() > 2 {
                it.options.retain(|offer| !Words::of(&offer.label).has(cues::OWN_ANSWER));
            }
            let own = self.asks[it.at].as_ref().and_then(|ask| in_sentence(&ask.question, &ask.after));
            let after = || self.suggestion_in(it.at + 1..end);
            let reach = if it.options.is_empty() { NEAR } else { FAR };
            // Before any later question it would be the one's before.
            let before = || self.suggestion_in(it.at.saturating_sub(reach)..it.at + 1).filter(|_| index == 0);
            match own {
                Some(suggestion) => it.take(Some(&suggestion), true),
                None => match after() {
                    Some((at, suggestion)) => {
                        let source = self.source(at..at + 1);
                        if !it.context.iter().any(|part| part.contains(source.trim())) {
                            it.context.push(source);
                        }
                        // Alternatives are what there is besides it.
                        if !it.options.is_empty() && at + 1 < end && self.words(at + 1).is_one_of(&["alternatives"]) {
                            it.options
                                .insert(0, Offer { label: answer_in(&suggestion).to_owned(), ..Offer::default() });
                        }
                        it.take(Some(&suggestion), true);
                    }
                    None => match self.said_after(it, end) {
                        Some(suggestion) => it.take(Some(&suggestion), false),
                        None => it.take(before().as_ref().map(|(_, text)| text.as_str()), false),
                    },
                },
            }
        }
        let mut is_settled = spans.into_iter().map(|span| self.is_settled(span));
        found.retain(|_| is_settled.next() == Some(false));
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
