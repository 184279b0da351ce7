//! A message as a flat list of blocks. Models number and letter things in ways that are no markdown lists, and indent
//! them at will, so this reads lines as a person does and not as a markdown parser must.

use std::ops::Range;

use super::cues;
use super::sentences::plain;
use super::suggestions::{has_arrow, suggested};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockKind {
    Heading(usize),
    Paragraph,
    Item,
    Table,
    /// Code or a quotation, in which nothing is asked.
    Verbatim,
    Rule,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    None,
    Bullet,
    Checkbox,
    Number,
    Letter,
    /// `Option A`, `Approach 2`.
    Option,
    /// `Q1`, `Question 3`.
    Question,
}

pub(super) struct Block {
    pub kind: BlockKind,
    pub marker: Marker,
    /// The marker's number or letter.
    pub key: String,
    pub indent: usize,
    /// Without its marker, on one line.
    pub text: String,
    pub lines: Range<usize>,
    /// The answer that it suggests, which is empty if that is in the next block.
    pub suggestion: Option<String>,
}

impl Block {
    pub(super) fn is_plain_paragraph(&self) -> bool {
        self.kind == BlockKind::Paragraph && self.marker == Marker::None
    }
}

pub(super) fn blocks(lines: &[String]) -> Vec<Block> {
    let (mut blocks, mut fence) = (Vec::<Block>::new(), None::<&str>);
    for (index, line) in lines.iter().enumerate() {
        let text = line.trim();
        let indent = line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let run = &text[..text.len() - text.trim_start_matches(['`', '~']).len()];
        let last = blocks.last_mut().filter(|last| last.lines.end == index);
        let mut block = Block { indent, lines: index..index + 1, ..read(text) };
        match (fence, last) {
            (Some(opening), Some(last)) => {
                last.lines.end += 1;
                fence = fence.filter(|_| run != text || !run.starts_with(opening));
            }
            _ if run.len() >= 3 && !text[run.len()..].contains('`') => {
                (fence, block.kind, block.marker) = (Some(run), BlockKind::Verbatim, Marker::None);
                blocks.push(block);
            }
            _ if text.is_empty() => {}
            (_, Some(last)) if continues(last, &block) => {
                last.lines.end += 1;
                last.text.extend([if last.kind == BlockKind::Table { "\n" } else { " " }, text]);
            }
            _ => {
                let is_indented_code = indent >= 4
                    && blocks.last().is_some_and(|last| {
                        last.kind == BlockKind::Verbatim || (last.indent == 0 && last.kind == BlockKind::Paragraph)
                    });
                if is_indented_code && block.kind == BlockKind::Paragraph && block.marker == Marker::None {
                    block.kind = BlockKind::Verbatim;
                }
                blocks.push(block);
            }
        }
    }
    for block in blocks.iter_mut().filter(|it| it.marker == Marker::None && it.kind != BlockKind::Table) {
        let text = (block.kind != BlockKind::Verbatim).then_some(&block.text);
        let is_title =
            matches!(block.kind, BlockKind::Heading(_)) || (block.text.starts_with("**") && block.text.ends_with("**"));
        block.suggestion = text.and_then(|text| {
            suggested(&format!("{text}:")).filter(|rest| is_title && rest.is_empty()).or_else(|| suggested(text))
        });
    }
    blocks
}

/// Whether a line is the rest of a hard-wrapped one, or of a table.
fn continues(last: &Block, next: &Block) -> bool {
    if last.kind == BlockKind::Table {
        return next.kind == BlockKind::Table;
    }
    let is_plain = next.kind == BlockKind::Paragraph && next.marker == Marker::None;
    let is_open = !last.text.ends_with(['.', '?', '!', ':', '*', '。', '？', '！', '：']);
    let is_wrapped = next.text.starts_with(char::is_lowercase)
        || (is_open
            && (last.marker == Marker::None || next.indent > last.indent)
            && !(next.text.ends_with('?') && suggested(&last.text).is_some()));
    let is_label = |(label, _): (&str, &str)| label.starts_with(char::is_uppercase) && label.split(' ').count() <= 3;
    let is_field = suggested(&next.text).is_some() || next.text.split_once(": ").is_some_and(is_label);
    matches!(last.kind, BlockKind::Paragraph | BlockKind::Item)
        && is_plain
        && is_wrapped
        && !next.text.starts_with("**")
        && !is_field
}

fn read(line: &str) -> Block {
    let plain = |kind| Block {
        kind,
        marker: Marker::None,
        key: String::new(),
        indent: 0,
        text: line.to_owned(),
        lines: 0..0,
        suggestion: None,
    };
    let level = line.len() - line.trim_start_matches('#').len();
    let bullet = line
        .strip_prefix(['-', '*', '+', '•', '・', '–'])
        .filter(|rest| rest.starts_with(' ') || line.starts_with('・'));
    let (kind, usual, rest) = match (line.chars().next(), bullet.map(str::trim_start)) {
        (Some('>'), _) => return plain(BlockKind::Verbatim),
        _ if has_arrow(line) => return plain(BlockKind::Paragraph),
        (Some('|'), _) => return plain(BlockKind::Table),
        _ if line.len() >= 3 && line.chars().all(|c| "-*_=─ ".contains(c)) => return plain(BlockKind::Rule),
        _ if level > 0 && line[level..].starts_with(' ') => {
            (BlockKind::Heading(level), Marker::None, line[level..].trim_start())
        }
        (_, Some(rest)) => match ["[ ] ", "[x] ", "( ) "].iter().find_map(|mark| rest.strip_prefix(mark)) {
            Some(rest) => (BlockKind::Item, Marker::Checkbox, rest),
            None => (BlockKind::Item, Marker::Bullet, rest),
        },
        (Some('['), _) if line.starts_with("[ ] ") || line.starts_with("[x] ") => {
            (BlockKind::Item, Marker::Checkbox, &line[4..])
        }
        (Some('☐'), _) => (BlockKind::Item, Marker::Checkbox, line.trim_start_matches(['☐', ' '])),
        (_, None) => (BlockKind::Paragraph, Marker::None, line.trim_start_matches(['⏺', '●', ' '])),
    };
    let (marker, key, text) = marked(rest).unwrap_or((usual, String::new(), rest.to_owned()));
    let is_list_item =
        kind == BlockKind::Paragraph && matches!(marker, Marker::Number | Marker::Letter) && !rest.starts_with('*');
    Block { marker, key, text, ..plain(if is_list_item { BlockKind::Item } else { kind }) }
}

/// The marker that a text starts with, its key, and the rest. Bold that the marker has opened goes on in the rest.
pub(super) fn marked(text: &str) -> Option<(Marker, String, String)> {
    let start = text
        .strip_prefix("`[")
        .unwrap_or(text)
        .trim_start_matches(|c: char| !c.is_alphanumeric() && !"`\"“¿$".contains(c));
    let lead = &text[..text.len() - start.len()];
    if let Some(key) = lead.rfind('[').and_then(|at| menu_key(&text[at..])).filter(|key| key.parse::<u8>().is_err()) {
        let rest = plain(&text.replacen(&format!("[{key}]"), "", 1));
        return Some((Marker::Letter, key.to_owned(), rest.trim_start_matches([' ', ':', '-', '—']).to_owned()));
    }
    // "2b." is the second question's option b.
    if let [b'1'..=b'9', b'a'..=b'h', b'.' | b')', b' ', ..] = start.as_bytes() {
        return marked(&start[1..]);
    }
    let named = |words: &[&str]| {
        words.iter().find_map(|word| {
            let is_word = |head: &&str| head.chars().flat_map(char::to_lowercase).eq(word.chars());
            let head = start.get(..word.len()).filter(is_word)?;
            Some(start[head.len()..].trim_start_matches([' ', '#']))
        })
    };
    let kinds = [
        (Marker::Option, named(cues::OPTION_NAMES).or_else(|| named(cues::KEYED_NAMES))),
        (Marker::Question, named(cues::QUESTION_NAMES)),
        (Marker::None, Some(start)),
    ];
    kinds.into_iter().find_map(|(kind, rest)| {
        let rest = rest?;
        let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let first = rest.chars().next().filter(|&c| {
            c.is_ascii_digit()
                || "abcdefghABCDEFGHабвгдАБВГД".contains(c)
                || (kind != Marker::None && "一二三四五".contains(c))
        })?;
        let (key, after) = rest.split_at(digits.max(first.len_utf8()));
        let after = after
            .strip_prefix(" of ")
            .or(after.strip_prefix('/'))
            .filter(|_| kind == Marker::Question)
            .map_or(after, |total| total.trim_start_matches(|c: char| c.is_ascii_digit()));
        // "Option 1.A" is the first question's option A.
        let (key, after) = match after.as_bytes() {
            [b'.', b'A'..=b'H', b':' | b' ', ..] if kind == Marker::Option => after[1..].split_at(1),
            _ => (key, after),
        };
        let body = after.trim_start_matches(|c: char| {
            (c == '`' && lead.contains(c)) || ".):]*—–-·：）、．\u{fe0f}\u{20e3} ".contains(c)
        });
        let gap = &after[..after.len() - body.len()];
        let is_parted = gap.contains([' ', '：', '）', '、', '．']) || body.is_empty();
        let is_marker = match kind {
            Marker::None if digits > 0 => {
                gap.starts_with(['.', ')', ']', '）', '、', '．', '\u{fe0f}']) || (digits == 1 && gap == " — ")
            }
            Marker::None => {
                gap.contains(['.', ')', ']', '：', '）', '、', '．'])
                    || (first.is_uppercase() && gap.contains([':', '—', '–', '·']))
            }
            // "Option A is simpler" talks about one.
            _ => !(gap.trim_matches(['*', ' ']).is_empty() && body.starts_with(char::is_lowercase)),
        };
        let marker = if kind != Marker::None {
            kind
        } else if digits > 0 {
            Marker::Number
        } else {
            Marker::Letter
        };
        let is_bold = (lead.matches("**").count() + gap.matches("**").count()) % 2 == 1;
        (is_marker && is_parted && digits <= 3)
            .then(|| (marker, key.to_owned(), format!("{}{body}", if is_bold { "**" } else { "" })))
    })
}

/// The key of a text that starts with `[R] ` or `[AL] `.
pub(super) fn menu_key(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('[')?;
    let capitals = inside.bytes().take(2).take_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()).count();
    // An `x` ticks a box.
    let (key, rest) = inside.split_at(capitals.max(usize::from(inside.starts_with(|c| matches!(c, 'a'..='w')))));
    let is_question = key.len() == 2 && key.starts_with('Q');
    (!key.is_empty() && !is_question && (rest.starts_with("] ") || rest.starts_with("]*"))).then_some(key)
}
