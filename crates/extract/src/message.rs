//! A message's blocks, and the lists that they form.

use std::cell::OnceCell;
use std::ops::Range;

use super::blocks::{Block, BlockKind, Marker, blocks};
use super::cues;
use super::layout::unpacked;
use super::sentences::{labelled, plain, sentences};
use super::suggestions::has_arrow;
use super::words::Words;

pub(super) const HEADER_LENGTH: usize = 40;

/// How many blocks a section of a list may have. It keeps the work linear.
const SECTION_BLOCKS: usize = 60;

/// How many of them can be its own although they ask something.
const OWN_BLOCKS: usize = 6;

pub(super) struct Message {
    lines: Vec<String>,
    pub blocks: Vec<Block>,
    /// For each block.
    pub asks: Vec<Option<Ask>>,
    words: Vec<OnceCell<Words>>,
}

/// A block's words, where they ask something or might.
pub(super) struct Ask {
    /// Its block.
    pub at: usize,
    pub label: Option<String>,
    pub before: String,
    pub question: String,
    pub after: String,
    pub words: Words,
    /// It has a question mark. Otherwise it asks only if it has options.
    pub is_marked: bool,
}

/// Siblings, each as the blocks from its own to the last that belongs to it.
pub(super) type List = Vec<Range<usize>>;

impl Ask {
    fn read(at: usize, block: &Block) -> Option<Self> {
        if !matches!(block.kind, BlockKind::Heading(_) | BlockKind::Paragraph | BlockKind::Item)
            || block.suggestion.is_some() && has_arrow(&block.text)
        {
            return None;
        }
        let is_name = |(label, rest): &(String, String)| {
            let words = Words::of(label);
            let is_question = sentences(label).iter().any(|it| it.asks)
                || ((words.starts(cues::INTERROGATIVES) || words.starts(cues::AUXILIARIES))
                    && !label.eq_ignore_ascii_case("what")
                    && !words.has(cues::ANNOUNCING));
            // In "Preferred colour: red or blue?" it is what the question is about.
            let said = Words::of(rest);
            let stands_alone =
                said.starts(cues::INTERROGATIVES) || said.starts(cues::AUXILIARIES) || words.has(cues::ANNOUNCING);
            let is_set_off = block.text.starts_with("**") || (label.split(' ').count() <= 3 && stands_alone);
            !rest.is_empty() && !is_question && is_set_off && label.chars().count() <= HEADER_LENGTH
        };
        let (label, text) = labelled(&block.text)
            .filter(is_name)
            .map_or_else(|| (None, plain(&block.text)), |(label, rest)| (Some(label), rest));
        let text = text.trim_matches(['─', '═', ' ']).to_owned();
        let all = sentences(&text);
        // In "Is it safe? — blocking? yes" the second is a field.
        let mut asking = all.iter().filter(|it| {
            it.asks && !(text[it.range.clone()].starts_with(" — ") && Words::of(&text[it.range.clone()]).count() == 1)
        });
        let (range, is_marked) = if let Some(first) = asking.next() {
            (first.range.start..asking.next_back().unwrap_or(first).range.end, true)
        } else {
            let is_stem = text.ends_with([':', '：', '…']) || text.ends_with("...") || text.ends_with(" me to");
            let request = all.iter().find(|sentence| Words::of(&text[sentence.range.clone()]).is_request());
            let is_decision = label.as_ref().is_some_and(|label| Words::of(label).has(&[" decision "]));
            (request.or(all.last().filter(|_| is_stem || is_decision))?.range.clone(), false)
        };
        let [before, question, after] =
            [&text[..range.start], &text[range.clone()], &text[range.end..]].map(|part| part.trim().to_owned());
        Some(Self { at, label, before, words: Words::of(&question), question, after, is_marked })
    }

    /// Whether it could stand alone, as "Leave a gap?" under another question cannot.
    pub(super) fn is_whole(&self) -> bool {
        let is_foreign = !self.question.is_ascii() && self.words.has(cues::ADDRESSED);
        self.is_marked
            && (self.words.starts(cues::AUXILIARIES)
                || self.words.starts(cues::INTERROGATIVES)
                || self.words.has(&[" should ", " do you ", " would you "])
                || is_foreign)
    }
}

impl Message {
    pub(super) fn new(text: &str) -> Self {
        let lines: Vec<&str> = text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim_end).collect();
        let lines = unpacked(&lines);
        let blocks = blocks(&lines);
        Self {
            asks: blocks.iter().enumerate().map(|(at, block)| Ask::read(at, block)).collect(),
            words: blocks.iter().map(|_| OnceCell::new()).collect(),
            lines,
            blocks,
        }
    }

    pub(super) fn question(&self, block: usize) -> Option<&Ask> {
        self.asks[block].as_ref().filter(|ask| ask.is_marked)
    }

    pub(super) fn words(&self, block: usize) -> &Words {
        self.words[block].get_or_init(|| Words::of(&self.blocks[block].text))
    }

    /// The blocks as they were written, less the indentation that they share.
    pub(super) fn source(&self, blocks: Range<usize>) -> String {
        let Some((first, last)) = self.blocks.get(blocks).and_then(|blocks| blocks.first().zip(blocks.last())) else {
            return String::new();
        };
        let lines = &self.lines[first.lines.start..last.lines.end];
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let shared = lines.iter().filter(|line| !line.is_empty()).map(|line| indent(line)).min().unwrap_or(0);
        lines.iter().map(|line| line.get(shared..).unwrap_or("")).collect::<Vec<_>>().join("\n")
    }

    /// The list that starts at this block, if one does. It ends by `end`.
    pub(super) fn list(&self, start: usize, end: usize) -> Option<List> {
        self.blocks[..end].get(start).filter(|block| block.marker != Marker::None)?;
        let (mut list, mut at) = (List::new(), start);
        loop {
            let (stop, has_next) = if self.blocks[at].kind == BlockKind::Item && !self.is_followed_by_notes(at, end) {
                self.item_end(at, end)
            } else {
                self.section_end(at, end, list.last())
            };
            list.push(at..stop);
            if !has_next {
                return Some(list);
            }
            at = stop;
        }
    }

    /// An option that is called so keeps the paragraphs after it, even where they are not indented.
    fn is_followed_by_notes(&self, item: usize, end: usize) -> bool {
        let next = self.item_end(item, end).0;
        self.blocks[item].marker == Marker::Option
            && next + 1 < end
            && self.blocks[next].is_plain_paragraph()
            && self.are_siblings(item, next + 1)
    }

    fn are_siblings(&self, first: usize, second: usize) -> bool {
        let (first, second) = (&self.blocks[first], &self.blocks[second]);
        let starts_again = matches!(&*second.key, "1" | "a" | "A") && first.key != second.key;
        // "(b) is simpler" after the list is a remark on (b).
        let names_again = first.marker == Marker::Letter && first.key == second.key;
        (first.kind, first.marker) == (second.kind, second.marker)
            && !names_again
            && first.indent.abs_diff(second.indent) < 2
            && !starts_again
    }

    /// Where the item ends, and whether its next sibling is there.
    fn item_end(&self, item: usize, end: usize) -> (usize, bool) {
        let own = &self.blocks[item];
        let is_inside = |at: &usize| {
            let (block, previous) = (&self.blocks[*at], &self.blocks[at - 1]);
            let is_unindented_child = own.marker != Marker::Bullet
                && block.kind == BlockKind::Item
                && block.marker != own.marker
                && block.indent >= own.indent
                && (own.marker == Marker::Number || block.marker == Marker::Bullet);
            let is_next_line = block.kind == BlockKind::Paragraph
                && block.lines.start == previous.lines.end
                && self.asks[*at].is_none();
            block.indent >= own.indent + 2 || is_unindented_child || is_next_line
        };
        let stop = (item + 1..end).find(|at| !is_inside(at)).unwrap_or(end);
        (stop, stop < end && self.are_siblings(item, stop))
    }

    /// The same for a heading or a paragraph that has a marker. The last has no sibling to end it.
    fn section_end(&self, head: usize, end: usize, previous: Option<&Range<usize>>) -> (usize, bool) {
        let own = &self.blocks[head];
        let limit = end.min(head + SECTION_BLOCKS);
        let outranks = |at: &usize| match (self.blocks[*at].kind, own.kind) {
            (BlockKind::Heading(level), BlockKind::Heading(own)) => level <= own,
            (kind, _) => matches!(kind, BlockKind::Heading(_)),
        };
        let starts_again = |at: usize| own.marker == Marker::Option && self.blocks[at].marker == own.marker;
        let stop = (head + 1..limit)
            .find(|at| outranks(at) || starts_again(*at) || self.are_siblings(head, *at))
            .unwrap_or(limit);
        if stop < limit && self.are_siblings(head, stop) {
            return (stop, true);
        }
        let is_about_all = |&at: &usize| {
            let block = &self.blocks[at];
            let is_apart = block.kind == BlockKind::Paragraph
                && block.indent <= own.indent
                && block.lines.start > self.blocks[at - 1].lines.end;
            let closes = self.asks[at]
                .as_ref()
                .is_some_and(|ask| ask.is_marked || ask.words.has(cues::STEMS) || ask.words.is_request());
            let has_asked = own.marker != Marker::Question
                && (own.marker != Marker::Number
                    || self.asks[head].is_some()
                    || self.words(at).has(cues::CHOOSING)
                    || at > head + 1);
            block.kind == BlockKind::Rule
                || (own.marker == Marker::Option && block.suggestion.is_some() && block.indent <= own.indent)
                || (is_apart && has_asked && (closes || self.words(at).has(cues::RECOMMENDING)))
        };
        // Where the one before had a paragraph or more questions of its own under its question, so may this.
        let has_paragraph =
            |section: &Range<usize>| section.len() > 1 && self.blocks[section.start + 1].kind == BlockKind::Paragraph;
        let previous = previous.filter(|_| own.marker == Marker::Number && self.question(head).is_some());
        let kept = match previous {
            Some(section) if section.clone().skip(1).any(|at| self.question(at).is_some()) => OWN_BLOCKS,
            _ => usize::from(previous.is_some_and(has_paragraph)),
        };
        ((head + 1 + kept..stop).find(is_about_all).unwrap_or(stop), false)
    }
}
