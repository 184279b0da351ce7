//! What the blocks after a question suggest as its answer.

use std::ops::Range;

use super::blocks::{BlockKind, Marker};
use super::message::Message;
use super::sentences::plain;
use super::suggestions::{has_arrow, in_prose, in_sentence};

/// How many blocks may stand between a question and its suggested answer.
const REACH: usize = 24;

impl Message {
    /// The first suggestion in these blocks, with its block.
    pub(super) fn suggestion_in(&self, blocks: Range<usize>) -> Option<(usize, String)> {
        let all: Vec<usize> = blocks.take(REACH).filter(|&at| self.blocks[at].suggestion.is_some()).collect();
        // What is recommended comes before what merely happens if nobody answers.
        let is_fallback = |at: usize| self.words(at).starts(&[" default "]);
        let next = all.get(1).copied().filter(|&next| is_fallback(all[0]) && next == all[0] + 1 && !is_fallback(next));
        next.into_iter().chain(all.iter().copied()).find_map(|at| {
            let own = self.blocks[at].suggestion.clone()?;
            let text = if own.is_empty() { self.suggested_under_label(at + 1)? } else { own };
            Some((at, text))
        })
    }

    /// A label over a whole list of options, or over code, suggests no answer.
    fn suggested_under_label(&self, at: usize) -> Option<String> {
        let block = self.blocks.get(at).filter(|it| it.kind != BlockKind::Verbatim)?;
        if matches!(block.marker, Marker::Letter | Marker::Option) {
            return self.list(at, self.blocks.len()).filter(|list| list.len() == 1).map(|_| block.key.clone());
        }
        in_prose(&block.text).or_else(|| Some(plain(&block.text)))
    }

    /// Whether the block is followed by a suggested answer, which shows that it waits for the reader's.
    pub(super) fn is_followed_by_suggestion(&self, at: usize) -> bool {
        let end = (at + 1..self.blocks.len()).take(REACH / 2).find(|&next| {
            let block = &self.blocks[next];
            self.question(next).is_some() || (matches!(block.kind, BlockKind::Heading(_)) && block.suggestion.is_none())
        });
        let Some((found, _)) = self.suggestion_in(at + 1..end.unwrap_or(self.blocks.len().min(at + REACH / 2))) else {
            return self.asks[at].as_ref().is_some_and(|ask| in_sentence(&ask.question, &ask.after).is_some());
        };
        if self.asks[at].as_ref().is_some_and(|ask| ask.words.starts(&[" why "]) && !ask.after.is_empty()) {
            return false;
        }
        // An arrow after plain prose may point at anything.
        let is_prose = |between: usize| self.blocks[between].is_plain_paragraph();
        !has_arrow(&self.blocks[found].text) || !self.blocks[at].is_plain_paragraph() || !(at + 1..found).any(is_prose)
    }
}
