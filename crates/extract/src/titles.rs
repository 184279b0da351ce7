//! Makes a question of options that no question stands before, from the words that best say what they are about.

use std::ops::Range;

use super::blocks::{BlockKind, Marker};
use super::cues;
use super::message::Message;
use super::options::Offers;
use super::search::Found;
use super::sentences::{labelled, plain, sentences};
use super::suggestions::in_prose;
use super::words::Words;

const LABEL_WORDS: usize = 4;

impl Message {
    /// Whether the block only says that options follow.
    pub(super) fn names_options(&self, at: usize) -> bool {
        let words = self.words(at);
        words.count() <= LABEL_WORDS
            && (words.has(cues::OPTION_LABELS) || (words.starts(cues::CALLING) && self.blocks[at].text.ends_with(':')))
            && self.question(at).is_none()
    }

    pub(super) fn decision(&self, Offers { all, blocks, .. }: Offers, section: Range<usize>) -> Option<Found> {
        let is_record = |at: usize| self.words(at).count() <= LABEL_WORDS && self.words(at).has(cues::RECORDING);
        if (section.start..blocks.start).any(is_record) {
            return None;
        }
        let is_listed = |&at: &usize| {
            at > section.start
                && self.blocks[at].kind == BlockKind::Item
                && self.blocks[at].marker == Marker::Number
                && self.question(at).is_none()
        };
        let titles =
            (section.start..blocks.start).filter(|at| !is_listed(at)).filter_map(|at| Some((self.title(at)?, at)));
        let ((_, question), at) =
            titles.max_by_key(|&((rank, _), at)| (rank, if rank == Title::Field { usize::MAX - at } else { at }))?;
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
            || in_prose(&block.text).is_some_and(|_| sentences(&block.text).len() == 1)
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
            || (matches!(block.marker, Marker::Question | Marker::Number) && words.count() > 1)
            || (block.text.starts_with("**") && block.text.ends_with("**"))
        {
            (Title::Heading, text)
        } else if labelled(&block.text)
            .is_some_and(|(label, rest)| Words::of(&label).count() <= LABEL_WORDS && !rest.is_empty())
        {
            (Title::Field, text)
        } else {
            (Title::Remark, text)
        })
    }
}

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Title {
    Label,
    /// Of several, the first is the best.
    Field,
    Remark,
    Heading,
    Call,
    Topic,
    Question,
}
