//! Questions that are only on record: with the answer that they got, or in a message that reports and asks nothing.

use std::ops::Range;

use super::cues;
use super::message::Message;
use super::search::Found;
use super::sentences::{labelled, plain, sentences};
use super::words::Words;

/// How many blocks may stand between a question and its answer.
const REACH: usize = 12;
const CHOSEN: [&str; 6] = ["— chosen", "(chosen)", "(selected)", "← chosen", "← selected", "(decided"];

impl Message {
    /// Whether the first of these blocks is a question with the answer that it got.
    pub(super) fn is_settled(&self, blocks: Range<usize>) -> bool {
        let (own, near) = (blocks.start, blocks.start..blocks.end.min(blocks.start + REACH));
        let after = self.asks[own].as_ref().map_or("", |ask| &ask.after);
        let is_ticked = self.source(own..own + 1).starts_with("- [x]");
        // An "A:" with no B after it is no option.
        let is_reply = |at: usize| self.blocks[at].key == "A" && self.source(at..at + 1).contains("A:");
        let is_replied_to = near.clone().skip(1).any(is_reply) && !blocks.clone().any(|at| self.blocks[at].key == "B");
        let mut texts = near.clone().map(|at| self.blocks[at].text.to_lowercase());
        let mut later = near.skip(1).map(|at| &self.blocks[at]).filter(|block| block.key.is_empty());
        is_ticked
            || is_replied_to
            || texts.any(|text| CHOSEN.iter().any(|mark| text.contains(mark)))
            || sentences(after).iter().any(|sentence| gives_answer(&after[sentence.range.clone()]))
            || later.any(|block| gives_answer(&block.text))
    }

    /// Whether it starts by saying what was written down, and never turns to its reader.
    pub(super) fn is_report(&self, found: &[Found]) -> bool {
        let Some(last) = found.last().filter(|_| self.question(0).is_none() && self.words(0).has(cues::REPORTING))
        else {
            return false;
        };
        let (end, is_personal) =
            (self.blocks.len(), |it: &Found| Words::of(&it.question).has(&[" you ", " your ", " i ", " me "]));
        let ends_asking = last.at + 1 == end || last.listed.end == end || self.blocks[end - 1].suggestion.is_some();
        !ends_asking && !found.iter().any(is_personal) && !(0..end).any(|at| self.words(at).has(cues::WAITING))
    }
}

/// Whether it is a field such as `Answer: two`, or `Status: decided`.
fn gives_answer(text: &str) -> bool {
    labelled(plain(text).trim_start_matches(['→', '-', '>', ' '])).is_some_and(|(label, answer)| {
        let (label, words) = (Words::of(&label), Words::of(&answer));
        let is_users = label.starts(&[" user "]) && label.has(&[" select", " cho", " decision ", " answer"]);
        // A blank to fill in starts with a line or a bracket.
        let is_filled = answer.starts_with(|c: char| c.is_alphanumeric() || "`\"“".contains(c))
            && !words.starts(&[" pend", " tbd ", " await"]);
        let is_closed = label.is_one_of(&["status"])
            && words.starts(&[" decided ", " resolved ", " answered ", " closed ", " accepted ", " changed "]);
        is_closed || (is_filled && (is_users || label.is_one_of(cues::SETTLING)))
    })
}
