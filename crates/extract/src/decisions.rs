//! A decision has a topic, options and a suggested answer, in any order and with any notes between them. Its question
//! may stand far from its options, or be missing. This starts from the options, and finds the rest.

use std::ops::Range;

use super::blocks::{BlockKind, Marker};
use super::cues;
use super::implied::{implied_options, is_yes_or_no};
use super::message::{Ask, Message};
use super::options::Offers;
use super::recommended::option_in;
use super::search::Found;
use super::suggestions::in_prose;
use super::words::Words;

/// How many blocks of a decision may stand before its options, and after them.
const REACH: usize = 12;
/// A decision that nothing calls for is only a report, unless the message ends this soon after it.
const NEAR_END: usize = 3;

impl Message {
    /// Gives the options that no question has taken to the question of their section, or makes one of its topic.
    pub(super) fn with_decisions(&self, mut found: Vec<Found>) -> Vec<Found> {
        let all = self.declared_options();
        let starts: Vec<usize> = all.iter().skip(1).map(|it| it.blocks.start).chain([self.blocks.len()]).collect();
        let (mut after_last, is_last_at_end) = (0, all.last().is_some_and(|it| self.ends_message(it)));
        for (offers, next) in all.into_iter().zip(starts) {
            let (own, since) = (offers.blocks.clone(), std::mem::replace(&mut after_last, offers.blocks.end));
            let place = found.partition_point(|it| it.at < own.start);
            let next_with_options = found
                .get(place)
                .filter(|it| it.at >= own.end && !it.options.is_empty())
                .map_or(next, |it| it.at.min(next));
            let section = self.section_around(&own, since..next_with_options);
            let near = &found[place.saturating_sub(1)..found.len().min(place + 1)];
            if near.iter().any(|it| own.contains(&it.at) || (it.listed.start < own.end && own.start < it.listed.end)) {
                continue;
            }
            let is_free =
                |at: &usize| found.get(*at).is_some_and(|it| section.contains(&it.at) && it.options.is_empty());
            let is_suggested = self.has_suggestion(&offers, section.clone());
            let follows_options = near.iter().any(|it| self.only_names_keys(&offers, it));
            let before = place.checked_sub(1).filter(is_free).filter(|&at| self.leads_to(&found[at], &offers));
            let points_back = |&at: &usize| {
                found.get(at).is_some_and(|it| it.at < next && it.options.is_empty() && self.points_at(it, &offers))
            };
            let after =
                Some(place).filter(|at| points_back(at) || (is_free(at) && is_suggested && closes(&found[*at])));
            if let Some(asking) = before.or(after).map(|at| &mut found[at]) {
                let between = if asking.at < own.start { asking.at + 1..own.start } else { own.end..asking.at };
                asking.context.truncate(2);
                asking.context.extend([self.source(between), self.source(own.end.max(asking.at + 1)..section.end)]);
                (asking.options, asking.listed) = (offers.all, own);
            } else if !follows_options && self.is_open(&offers, section.clone(), is_suggested && is_last_at_end) {
                let start = place.checked_sub(1).map_or(0, |it| found[it].at + 1).max(section.start);
                found.splice(place..place, self.decision(offers, start..section.end));
            }
        }
        for asking in &mut found {
            self.take_numbered(asking);
        }
        found
    }

    /// "Which shall I fix? Give their numbers" is about the last list that has numbers.
    fn take_numbered(&self, asking: &mut Found) {
        let words = self.words(asking.at);
        if asking.options.is_empty()
            && words.has(&[" which "])
            && words.has(&[" number ", " numbers ", " which findings "])
        {
            let numbered = |at: usize| {
                self.offers_in_table(at)
                    .or_else(|| self.offers_in(&self.list(at, asking.at).filter(|_| self.blocks[at].key == "1")?))
            };
            if let Some(offers) = (asking.at.saturating_sub(2 * REACH)..asking.at).rev().find_map(numbered) {
                (asking.options, asking.listed) = (offers.all, offers.blocks);
            }
        }
    }

    /// The lists and tables that are lettered, called options, or have an item that is recommended.
    fn declared_options(&self) -> Vec<Offers> {
        let (end, mut all, mut at) = (self.blocks.len(), Vec::new(), 0);
        let mut is_later_item = vec![false; end];
        while at < end {
            let list = if is_later_item[at] { None } else { self.list(at, end) };
            list.iter().flatten().for_each(|item| is_later_item[item.start] = true);
            let asks = |item: &Range<usize>| self.question(item.start).is_some_and(Ask::is_whole);
            let list = list.filter(|list| self.blocks[at].marker != Marker::Question && !list.iter().any(asks));
            let offers = self.offers_in_table(at).or_else(|| self.offers_in(&list?));
            let is_declared = |offers: &Offers| {
                offers.are_named
                    || offers.are_starred()
                    || self.is_labelled(offers)
                    || self.is_named_nearby(offers)
                    || self.asks_for_a_key(offers)
            };
            let offers = offers.filter(is_declared);
            at = offers.as_ref().map_or(at + 1, |it| it.blocks.end);
            all.extend(offers);
        }
        all
    }

    /// Whether a suggestion next to it names one of its items.
    fn is_named_nearby(&self, offers: &Offers) -> bool {
        let after = offers.blocks.end..self.blocks.len().min(offers.blocks.end + 2);
        let names_one = |words: Words| offers.all.iter().any(|offer| words.starts_with(&Words::of(&offer.label)));
        let before = offers.blocks.start.checked_sub(1).and_then(|at| in_prose(&self.blocks[at].text));
        let is_introduced = before.is_some_and(|it| option_in(&it, &offers.all).is_some())
            && offers.all.iter().all(|it| !it.description.is_empty());
        is_introduced || self.suggestion_in(after).is_some_and(|(_, suggestion)| names_one(Words::of(&suggestion)))
    }

    /// A line of keys just under a question's options only says how to answer it.
    fn only_names_keys(&self, offers: &Offers, earlier: &Found) -> bool {
        let is_under = (earlier.listed.end..earlier.listed.end + NEAR_END).contains(&offers.blocks.start);
        is_under && !earlier.listed.is_empty() && !offers.are_named && self.is_labelled(offers)
    }

    /// Whether a later question asks for one of these, whatever headings stand between.
    fn points_at(&self, asking: &Found, offers: &Offers) -> bool {
        let words = Words::of(&asking.question);
        let is_choosing = (words.starts(&[" which "]) && words.has(cues::ADDRESSED))
            || words.has(cues::CALLING)
            || words.has(&[" a or b "]);
        is_choosing
            && closes(asking)
            && asking.at < offers.blocks.end + 2 * REACH
            && (offers.are_named || self.is_labelled(offers))
    }

    /// Whether "Reply with 1, 2 or 3" follows it.
    fn asks_for_a_key(&self, offers: &Offers) -> bool {
        let next = Some(offers.blocks.end).filter(|&at| at < self.blocks.len()).map(|at| self.words(at));
        next.is_some_and(|words| words.starts(&[" reply with 1 2 ", " type 1 or 2 "]))
    }

    fn is_labelled(&self, offers: &Offers) -> bool {
        offers.blocks.start.checked_sub(1).is_some_and(|at| self.names_options(at))
    }

    /// From the heading or the numbered topic above the options to the next of its kind.
    fn section_around(&self, options: &Range<usize>, within: Range<usize>) -> Range<usize> {
        let own = &self.blocks[options.start];
        let is_head = |&at: &usize| {
            let block = &self.blocks[at];
            let is_topic = block.marker == Marker::Question
                || (block.marker == Marker::Number && own.marker != Marker::Number && block.indent < own.indent);
            let is_part =
                self.names_options(at) || block.suggestion.is_some() || self.words(at).is_one_of(cues::FIELDS);
            is_topic || (matches!(block.kind, BlockKind::Heading(_)) && !is_part)
        };
        let first = within.start.max(options.start.saturating_sub(REACH));
        let start = (first..options.start).rfind(is_head).unwrap_or(first);
        let last = within.end.min(options.end + REACH);
        start..(options.end..last).find(is_head).unwrap_or(last)
    }

    fn has_suggestion(&self, offers: &Offers, section: Range<usize>) -> bool {
        let says_so = |at: usize| self.blocks[at].is_plain_paragraph() && in_prose(&self.blocks[at].text).is_some();
        offers.are_starred()
            || self.suggestion_in(section.clone()).is_some()
            || (offers.blocks.end..section.end).any(says_so)
    }

    fn ends_message(&self, offers: &Offers) -> bool {
        offers.blocks.end + NEAR_END >= self.blocks.len()
    }

    /// One question in a list of them has no claim to options that stand outside the list.
    fn leads_to(&self, asking: &Found, offers: &Offers) -> bool {
        let (own, first) = (&self.blocks[asking.at], &self.blocks[offers.blocks.start]);
        let is_closed = is_yes_or_no(&implied_options(&asking.question, None));
        (own.kind != BlockKind::Item || first.indent > own.indent)
            && (offers.are_named || offers.are_starred() || !is_closed || offers.blocks.start == asking.at + 1)
    }

    /// Whether the options wait for the reader, although no question was found for them.
    fn is_open(&self, offers: &Offers, section: Range<usize>, ends_in_suggestion: bool) -> bool {
        let (head, own) = (&self.blocks[section.start], &offers.blocks);
        let mut prose = section.filter(|at| !own.contains(at) && self.blocks[*at].kind != BlockKind::Verbatim);
        let is_asked = own.start.checked_sub(1).is_some_and(|at| self.question(at).is_some()) && offers.are_starred();
        let is_list_of_its_own = offers.are_named
            || self.is_labelled(offers)
            || own.end == self.blocks.len()
            || head.marker == Marker::Question;
        let is_menu = offers.are_named
            && own.end == self.blocks.len()
            && self.source(own.clone()).trim_start_matches(['-', ' ', '*']).starts_with('[');
        is_asked
            || is_menu
            || (ends_in_suggestion && is_list_of_its_own)
            || prose.any(|at| self.words(at).has(cues::CALLING) || self.words(at).is_request())
    }
}

/// Whether a question after the options can be about them, as one that names its own choices is not.
fn closes(asking: &Found) -> bool {
    let implied = implied_options(&asking.question, None);
    (implied.is_empty() && !Words::of(&asking.question).starts(&[" would you like me "])) || is_yes_or_no(&implied)
}
