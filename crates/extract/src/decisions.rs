//! A decision has a topic, options and a suggested answer, in any order and with any notes between them. Its question
//! may stand far from its options, or be missing. This starts from the options, and finds the rest.

use std::ops::Range;

use super::blocks::{BlockKind, Marker};
use super::cues;
use super::implied::{implied_options, is_yes_or_no};
use super::message::{Ask, Message};
use super::options::Offers;
use super::search::Found;
use super::sentences::{labelled, plain, sentences};
use super::suggestions::in_prose;
use super::words::Words;

/// How many blocks of a decision may stand before its options, and after them.
const REACH: usize = 12;
/// A decision that nothing calls for is only a report, unless the message ends this soon after it.
const NEAR_END: usize = 3;
const LABEL_WORDS: usize = 4;

impl Message {
    /// Gives the options that no question has taken to the question of their section, or makes one of its topic.
    pub(super) fn with_decisions(&self, mut found: Vec<Found>) -> Vec<Found> {
        let all = self.declared_options();
        let starts: Vec<usize> = all.iter().skip(1).map(|it| it.blocks.start).chain([self.blocks.len()]).collect();
        let (mut after_last, is_last_at_end) = (0, all.last().is_some_and(|it| self.ends_message(it)));
        for (offers, next) in all.into_iter().zip(starts) {
            let (own, since) = (offers.blocks.clone(), std::mem::replace(&mut after_last, offers.blocks.end));
            let section = self.section_around(&own, since..next);
            let place = found.partition_point(|it| it.at < own.start);
            let near = &found[place.saturating_sub(1)..found.len().min(place + 1)];
            if near.iter().any(|it| own.contains(&it.at) || (it.listed.start < own.end && own.start < it.listed.end)) {
                continue;
            }
            let is_free =
                |at: &usize| found.get(*at).is_some_and(|it| section.contains(&it.at) && it.options.is_empty());
            let is_suggested = self.has_suggestion(&offers, section.clone());
            let before = place.checked_sub(1).filter(is_free).filter(|&at| self.leads_to(&found[at], &offers));
            let after = Some(place).filter(is_free).filter(|&at| is_suggested && closes(&found[at]));
            if let Some(asking) = before.or(after).map(|at| &mut found[at]) {
                let between = if asking.at < own.start { asking.at + 1..own.start } else { own.end..asking.at };
                asking.context.truncate(2);
                asking.context.extend([self.source(between), self.source(own.end.max(asking.at + 1)..section.end)]);
                (asking.options, asking.listed) = (offers.all, own);
            } else if self.is_called_for(section.clone(), &own)
                || (is_suggested
                    && is_last_at_end
                    && (offers.are_named
                        || self.is_labelled(&offers)
                        || own.end == self.blocks.len()
                        || self.blocks[section.start].marker == Marker::Question))
            {
                found.splice(place..place, self.decision(offers, section));
            }
        }
        found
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
                offers.are_named || offers.are_starred() || self.is_labelled(offers) || self.is_named_after(offers)
            };
            let offers = offers.filter(is_declared);
            at = offers.as_ref().map_or(at + 1, |it| it.blocks.end);
            all.extend(offers);
        }
        all
    }

    /// Whether a suggestion just after it starts with one of its labels.
    fn is_named_after(&self, offers: &Offers) -> bool {
        let after = offers.blocks.end..self.blocks.len().min(offers.blocks.end + 2);
        let names_one = |words: Words| offers.all.iter().any(|offer| words.starts_with(&Words::of(&offer.label)));
        self.suggestion_in(after).is_some_and(|(_, suggestion)| names_one(Words::of(&suggestion)))
    }

    fn is_labelled(&self, offers: &Offers) -> bool {
        offers.blocks.start.checked_sub(1).is_some_and(|at| self.names_options(at))
    }

    /// Whether the block only says that options follow.
    fn names_options(&self, at: usize) -> bool {
        let words = self.words(at);
        words.count() <= LABEL_WORDS && words.has(cues::OPTION_LABELS) && self.question(at).is_none()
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
            && (offers.are_named || !is_closed || offers.blocks.start == asking.at + 1)
    }

    fn is_called_for(&self, section: Range<usize>, options: &Range<usize>) -> bool {
        let is_prose = |at: &usize| !options.contains(at) && self.blocks[*at].kind != BlockKind::Verbatim;
        section.filter(is_prose).any(|at| self.words(at).has(cues::CALLING) || self.words(at).is_request())
    }

    fn decision(&self, Offers { all, blocks, .. }: Offers, section: Range<usize>) -> Option<Found> {
        let is_record = |at: usize| self.words(at).count() <= LABEL_WORDS && self.words(at).has(cues::RECORDING);
        if (section.start..blocks.start).any(is_record) {
            return None;
        }
        let titles = (section.start..blocks.start).filter_map(|at| Some((self.title(at)?, at)));
        let ((_, question), at) = titles.max_by_key(|((rank, _), at)| (*rank, *at))?;
        let is_whole = plain(&self.blocks[at].text).ends_with(&question);
        let notes = (section.start..blocks.start).filter(|&it| !((it == at && is_whole) || self.names_options(it)));
        let context = notes.map(|it| self.source(it..it + 1)).chain([self.source(blocks.end..section.end)]).collect();
        Some(Found { at, question, context, options: all, listed: blocks, ..Found::default() })
    }

    /// The words in a block that could stand for a question, and how well.
    fn title(&self, at: usize) -> Option<(Title, String)> {
        let block = &self.blocks[at];
        if !matches!(block.kind, BlockKind::Heading(_) | BlockKind::Paragraph | BlockKind::Item)
            || block.suggestion.is_some()
        {
            return None;
        }
        let (text, words) = (plain(&block.text), self.words(at));
        let is_topic = |(label, rest): &(String, String)| {
            let (label, rest) = (Words::of(label), Words::of(rest));
            let is_generic = rest.count() <= 2 && rest.has(cues::CALLING);
            (label.is_one_of(&["what", "topic"]) || label.has(cues::ANNOUNCING))
                && label.count() <= LABEL_WORDS
                && rest.count() > 0
                && !is_generic
        };
        let all = sentences(&text);
        let mut calls = all.iter().map(|it| text[it.range.clone()].trim());
        Some(if let Some(ask) = self.question(at) {
            (Title::Question, ask.question.clone())
        } else if let Some((_, topic)) = labelled(&block.text).filter(is_topic) {
            (Title::Topic, topic)
        } else if self.names_options(at) || (words.count() <= LABEL_WORDS && words.has(cues::ANNOUNCING)) {
            (Title::Label, text)
        } else if let Some(call) = calls.find(|it| Words::of(it).has(cues::CALLING)) {
            (Title::Call, call.to_owned())
        } else if matches!(block.kind, BlockKind::Heading(_))
            || matches!(block.marker, Marker::Question | Marker::Number)
        {
            (Title::Heading, text)
        } else {
            (Title::Remark, text)
        })
    }
}

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Title {
    Label,
    Remark,
    Heading,
    Call,
    Topic,
    Question,
}

/// Whether a question after the options can be about them, as one that names its own choices is not.
fn closes(asking: &Found) -> bool {
    let implied = implied_options(&asking.question, None);
    implied.is_empty() || is_yes_or_no(&implied)
}
