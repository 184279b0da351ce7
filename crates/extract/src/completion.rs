//! Gives each question that was found the options that it implies, and the answer that its author suggests.

use std::ops::Range;

use super::blocks::{BlockKind, Marker};
use super::cues;
use super::either::without_stem;
use super::implied::{implied_options, menu, says_yes};
use super::message::{Ask, Message};
use super::offer::Offer;
use super::recommended::option_in;
use super::search::Found;
use super::sentences::{plain, sentences};
use super::suggestions::{answer_in, has_arrow, in_prose, in_sentence, suggested};
use super::words::Words;

/// A suggestion before a text question is its own only this close to it.
const NEAR: usize = 2;
/// An option with a longer description offers more than a place to type.
const SHORT_NOTE: usize = 30;
const FAR: usize = 12;
/// No longer question merely asks again for the answer to the one before it.
const ECHO_WORDS: usize = 4;

impl Message {
    pub(super) fn complete(&self, mut found: Vec<Found>) -> Vec<Found> {
        if self.is_report(&found) {
            return Vec::new();
        }
        found.retain(|it| it.question.contains(char::is_alphanumeric));
        found.dedup_by(|next, previous| {
            let words = Words::of(&next.question);
            let is_echo = words.count() <= ECHO_WORDS
                && (words.has(cues::ECHOES)
                    || words.has(&[" your call ", " agree", " thoughts ", " a or b ", " 1 or 2 "]));
            let asks_which = words.count() <= ECHO_WORDS
                && (words.starts(&[" which would ", " which do "]) || words.has(cues::CALLING));
            let is_again = (is_echo && self.suggestion_in(previous.at..next.at).is_some())
                || (asks_which && !previous.listed.is_empty());
            is_again && next.options.is_empty()
        });
        // An offer that is made again at the end is one question.
        if let [.., earlier, last] = &found[..]
            && self.says_again(earlier, last)
        {
            found.remove(found.len() - 2);
        }
        let scopes = self.scopes(&found);
        let open = found.into_iter().zip(scopes).filter(|(it, scope)| !self.is_settled(it.at..scope.end));
        open.map(|(it, scope)| self.completed(it, scope)).collect()
    }

    /// What stands between two questions belongs to the first, up to the second's heading or options.
    fn scopes(&self, found: &[Found]) -> Vec<Range<usize>> {
        let start = |pair: &[Found]| Some(self.start_of(&pair[1])).filter(|&it| it > pair[0].at).unwrap_or(pair[1].at);
        let bounds: Vec<usize> =
            [0].into_iter().chain(found.windows(2).map(start)).chain([self.blocks.len()]).collect();
        bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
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

    /// Where a question's own blocks start: at its options, or a heading or numbered topic just above it, if they come first.
    fn start_of(&self, found: &Found) -> usize {
        let first = if found.listed.is_empty() { found.at } else { found.listed.start.min(found.at) };
        let is_heading = |&at: &usize| {
            let block = &self.blocks[at];
            let is_topic = block.marker == Marker::Number && block.indent < self.blocks[first].indent;
            is_topic || (matches!(block.kind, BlockKind::Heading(_)) && block.suggestion.is_none())
        };
        (first.saturating_sub(FAR)..=first)
            .rev()
            .take_while(|&at| at == first || self.question(at).is_none())
            .find(is_heading)
            .unwrap_or(first)
    }

    /// The nearest suggestion is its own: on its line, under a label after it, in prose after it, or else before it.
    fn completed(&self, mut found: Found, Range { start, end }: Range<usize>) -> Found {
        if found.options.is_empty() {
            found.options = self.menu_after(found.at, end);
        }
        if found.options.len() > 2 {
            found.options.retain(|offer| {
                !Words::of(&format!("{} {}", offer.label, offer.description)).has(cues::OWN_ANSWER)
                    || offer.description.len() > SHORT_NOTE
            });
        }
        if let Some(own) = self.asks[found.at].as_ref().and_then(on_its_line) {
            found.take(Some(&own), true);
        } else if let Some((at, suggestion)) = self.own_suggestion(&found, end) {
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

    fn menu_after(&self, at: usize, end: usize) -> Vec<Offer> {
        let Some(ask) = &self.asks[at] else { return Vec::new() };
        let next = self.blocks[..end].get(at + 1).filter(|it| it.is_plain_paragraph() && it.suggestion.is_none());
        menu(&next.filter(|_| ask.after.is_empty()).map_or_else(|| ask.after.clone(), |it| plain(&it.text)))
    }

    /// The suggestion after a question, unless it is a note on an option or about a whole list of questions.
    fn own_suggestion(&self, found: &Found, end: usize) -> Option<(usize, String)> {
        let has_notes = found.listed.clone().filter(|&at| has_arrow(&self.blocks[at].text)).count() > 1;
        let (at, suggestion) = self.suggestion_in(if has_notes { found.listed.end } else { found.at + 1 }..end)?;
        let (own, previous) = (&self.blocks[found.at], found.at.checked_sub(1));
        let ends_bare_list = own.kind == BlockKind::Item
            && previous.is_some_and(|it| self.blocks[it].kind == BlockKind::Item && self.question(it).is_some());
        let is_apart = self.blocks[at].lines.start > own.lines.end && self.blocks[at].indent <= own.indent;
        let is_named = || option_in(&suggestion, &found.options).is_some();
        (!(ends_bare_list && is_apart) || is_named()).then_some((at, suggestion))
    }

    /// The same just before it, in its paragraph or under its options.
    fn said_before(&self, found: &Found) -> Option<String> {
        let between = if found.listed.is_empty() { 0..0 } else { found.listed.end - 1..found.at };
        let own = self.asks[found.at]
            .as_ref()
            .map(|ask| &ask.before)
            .filter(|_| !found.options.is_empty() || found.asks_for_assent());
        own.into_iter()
            .chain(between.map(|at| &self.blocks[at]).filter(|it| it.is_plain_paragraph()).map(|it| &it.text))
            .find_map(|text| in_prose(text))
    }

    /// What the author says in so many words, soon after the question and before the block `end`.
    fn said_after(&self, found: &Found, end: usize) -> Option<String> {
        let own = self.asks[found.at].as_ref().map(|ask| &ask.after);
        let after = ((found.at + 1).max(found.listed.end.saturating_sub(NEAR))..end).take(2 * NEAR + 1);
        let later = (found.at + 1..found.listed.start).chain(after).map(|at| &self.blocks[at]);
        own.into_iter()
            .chain(later.filter(|it| it.is_plain_paragraph()).map(|it| &it.text))
            .find_map(|text| in_prose(text))
    }
}

impl Found {
    fn is_tag(&self) -> bool {
        Words::of(self.question.split([',', '?']).next().unwrap_or("")).is_one_of(cues::TAGS)
    }

    fn asks_for_assent(&self) -> bool {
        let words = Words::of(&self.question);
        words.has(&[
            " work for you ",
            " sound good ",
            " sounds good ",
            " agree",
            " suggested ",
            " proceed with ",
            " happy ",
        ]) || self.is_tag()
    }

    /// "Correct?" says nothing without the sentence before it.
    fn with_its_subject(mut self) -> Self {
        let is_tag = self.is_tag();
        if let Some(before) = self.context.first_mut().filter(|_| is_tag)
            && let Some(last) = sentences(before).pop().filter(|_| !before.contains('\n'))
        {
            self.question = format!("{} {}", before.split_off(last.range.start).trim(), self.question);
        }
        self
    }

    fn take(&mut self, suggestion: Option<&str>, follows_question: bool) {
        let implied = if self.options.is_empty() { implied_options(&self.question, None) } else { Vec::new() };
        let yes = implied.first().map(|it| &*it.label).filter(|&it| it == "Yes" || self.is_tag());
        let is_yes = |it: &str| says_yes(&self.question, it) || (!follows_question && self.asks_for_assent());
        let suggestion = suggestion.map(|it| yes.filter(|_| is_yes(it)).unwrap_or(it).to_owned());
        let suggestion = suggestion.as_deref();
        if self.options.is_empty() && suggestion.is_some() {
            self.options = implied_options(&self.question, suggestion);
        }
        // One that stands before "Shall I go ahead?" is what is asked about, and no answer to it.
        if self.options.is_empty() && (suggestion.is_none() || !follows_question) {
            self.options = implied;
        }
        // A prompt's capital letter is its default.
        let capital = [("[Y/n]", "Yes"), ("[y/N]", "No")].into_iter().find(|(keys, _)| self.question.contains(keys));
        let Some(suggestion) = suggestion.or(capital.map(|(_, answer)| answer)) else { return };
        if self.options.is_empty() {
            self.default = Some(answer_in(suggestion).to_owned()).filter(|answer| !answer.is_empty());
        } else if let Some(chosen) = option_in(suggestion, &self.options) {
            for (index, offer) in self.options.iter_mut().enumerate() {
                offer.is_recommended = index == chosen;
            }
        }
    }
}

/// An arrow there does not show that the question is open. Once that is known, it leads to the suggested answer.
fn on_its_line(ask: &Ask) -> Option<String> {
    in_sentence(&ask.question, &ask.after)
        .or_else(|| suggested(&ask.after).filter(|it| has_arrow(&ask.after) && !it.is_empty()))
}
