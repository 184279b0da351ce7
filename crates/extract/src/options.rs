//! Which list or table holds a question's options, and what they are.

use std::ops::Range;

use super::blocks::{BlockKind, Marker, marked};
use super::cues;
use super::message::{Ask, List, Message};
use super::offer::Offer;
use super::recommended::named_in;
use super::sentences::plain;
use super::words::Words;

/// How many blocks may stand between a question and options that are lettered, or that are not.
const FAR: usize = 8;
const NEAR: usize = 3;
const MOST_OPTIONS: usize = 26;

/// Things that may be options, with the blocks that they take.
pub(super) struct Offers {
    pub all: Vec<Offer>,
    pub blocks: Range<usize>,
    /// They are lettered or called options, so the author means them to be chosen from.
    pub are_named: bool,
}

impl Offers {
    /// Whether exactly one is marked as the one to take.
    pub(super) fn are_starred(&self) -> bool {
        self.all.iter().filter(|offer| offer.is_starred).count() == 1
    }
}

impl Message {
    pub(super) fn offers_in(&self, list: &List) -> Option<Offers> {
        let offer = |blocks: &Range<usize>| {
            let head = &self.blocks[blocks.start];
            Offer::new(&head.key, &head.text, self.source(blocks.start + 1..blocks.end))
        };
        let blocks = list.first()?.start..list.last()?.end;
        let are_named = matches!(self.blocks[blocks.start].marker, Marker::Letter | Marker::Option);
        if self.words(blocks.start).starts(&[" pro ", " pros "]) {
            return None;
        }
        (2..=MOST_OPTIONS).contains(&list.len()).then(|| Offers {
            all: list.iter().map(offer).collect(),
            blocks,
            are_named,
        })
    }

    /// A table's rows, if its first column is one of options.
    pub(super) fn offers_in_table(&self, at: usize) -> Option<Offers> {
        let table = self.blocks.get(at).filter(|block| block.kind == BlockKind::Table)?;
        let cells = |row: &str| row.trim_matches('|').split('|').map(plain).collect::<Vec<_>>();
        let rows: Vec<Vec<String>> = table
            .text
            .lines()
            .filter(|row| row.contains(char::is_alphanumeric))
            .take(MOST_OPTIONS + 2)
            .map(cells)
            .collect();
        let (header, rows) = rows.split_first()?;
        if let Some(all) = offers_in_columns(header, rows) {
            return Some(Offers { all, blocks: at..at + 1, are_named: true });
        }
        let is_key = |cell: &str| cell.chars().count() == 1;
        let are_named =
            Words::of(&header[0]).has(cues::OPTION_NAMES) || rows.iter().take(2).map(|row| &*row[0]).eq(["A", "B"]);
        let offer = |row: &Vec<String>| {
            let skipped = usize::from(is_key(&row[0]) && row.len() > 1);
            let facts = header.iter().zip(row).skip(skipped + 1).map(|(name, cell)| {
                if row.len() - skipped > 2 || skipped == 1 { format!("{name}: {cell}") } else { cell.clone() }
            });
            let offer = match marked(&row[0]) {
                _ if skipped == 1 => Offer::new(&row[0], &row[1], String::new()),
                Some((_, key, name)) => Offer::new(&key, &name, String::new()),
                None => Offer::new("", &row[0], String::new()),
            };
            let description = Some(offer.description.clone())
                .filter(|it| !it.is_empty())
                .into_iter()
                .chain(facts)
                .collect::<Vec<_>>()
                .join(" · ");
            Offer { description, ..offer }
        };
        let is_listing = are_named || header[0] == "#";
        // Under lettered rows, one with a word for its key invites an answer of the reader's own.
        let is_offer = |row: &&Vec<String>| is_key(&row[0]) || !is_key(&rows[0][0]);
        (is_listing && (2..=MOST_OPTIONS).contains(&rows.len())).then(|| Offers {
            all: rows.iter().filter(is_offer).map(offer).collect(),
            blocks: at..at + 1,
            are_named,
        })
    }

    /// The options that follow the question in block `at`.
    pub(super) fn options_after(&self, at: usize, end: usize, ask: &Ask) -> Option<Offers> {
        let is_passed = |&next: &usize| {
            let block = &self.blocks[next];
            let is_remark = block.marker == Marker::None && self.question(next).is_none();
            is_remark
                && matches!(block.kind, BlockKind::Paragraph | BlockKind::Verbatim)
                && !self.asks[next].as_ref().is_some_and(|it| it.words.has(cues::STEMS))
        };
        let start = (at + 1..end.min(at + FAR)).find(|next| !ask.is_marked || !is_passed(next))?;
        let is_choosing = ask.words.has(cues::STEMS)
            || ask.words.is_request()
            || (ask.words.has(cues::CHOOSING)
                && ask.words.has(cues::ADDRESSED)
                && (ask.words.starts(cues::INTERROGATIVES) || self.blocks[start].marker == Marker::Letter));
        if let Some(offers) = self.offers_in_table(start) {
            return (ask.is_marked || is_choosing).then_some(offers);
        }
        let list = self.list(start, end)?;
        let offers = self.offers_in(&list).filter(|_| self.blocks[start].marker != Marker::Question)?;
        let count = |holds: &dyn Fn(usize) -> bool| list.iter().filter(|item| holds(item.start)).count();
        let is_alternative = |item: usize| self.words(item).starts(cues::ALTERNATING);
        let questions = count(&|item| self.question(item).is_some_and(Ask::is_whole) && !is_alternative(item));
        let fragments = count(&|item| self.question(item).is_some()) - questions;
        // "Was" is German too.
        let is_stem = !ask.is_marked
            && ask.words.starts(cues::AUXILIARIES)
            && !ask.words.has(&[" could you ", " can you ", " was "]);
        if self.blocks[start].marker != Marker::Option
            && questions > 0
            && 2 * questions >= list.len()
            && !(is_choosing && questions < list.len())
        {
            return None;
        }
        let is_open = fragments == list.len()
            && !ask.words.has(cues::ANNOUNCING)
            && (offers.are_named || ask.words.has(cues::ADDRESSED));
        if !ask.is_marked && ask.words.starts(&[" if "]) && ask.words.has(&[" i ll "]) {
            return None;
        }
        if !ask.is_marked {
            let is_lettered_stem =
                offers.are_named && ask.words.has(&[" should it ", " should the ", " should this ", " is it "]);
            let is_decision = offers.are_named
                && ask.label.is_some()
                && self.suggestion_in(start..end.min(offers.blocks.end + 1)).is_some();
            return (is_choosing || is_decision || is_stem || is_open || is_lettered_stem).then_some(offers);
        }
        let lead = if start > at + 1 { &self.blocks[start - 1].text } else { &ask.after };
        let is_introduced = plain(lead).ends_with([':', '：']);
        let is_remarks = 2 * count(&|item| self.words(item).starts(cues::EXPLAINING)) >= list.len();
        let is_yes_or_no = ask.words.starts(cues::AUXILIARIES) && !ask.words.has(&[" or "]);
        let has_verdicts =
            count(&|item| self.words(item).starts(cues::ANSWERING)) >= 2 || self.words(start).starts(&[" yes "]);
        let fits = match self.blocks[start].marker {
            Marker::Letter | Marker::Option | Marker::Checkbox => true,
            _ if start == at + 1
                && list.iter().any(|item| self.blocks[item.start].text.to_lowercase().contains("(recommended)")) =>
            {
                true
            }
            Marker::Number if self.source(start..start + 1).starts_with("- [") => true,
            // They are far off, and have a question of their own after them.
            _ if start > at + 2
                && offers.blocks.end < end
                && self.question(offers.blocks.end).is_some()
                && !ask.words.has(cues::CHOOSING) =>
            {
                false
            }
            _ if is_introduced && ask.words.starts(&[" are there ", " is there "]) => false,
            _ if is_introduced && Words::of(lead).starts(&[" currently ", " right now ", " today "]) => false,
            // "Is it:" leaves each item to finish the question.
            _ if is_introduced && Words::of(lead).starts(cues::AUXILIARIES) => true,
            _ if is_introduced => {
                Words::of(lead).has(cues::OFFERING)
                    || Words::of(lead).has(cues::CHOOSING)
                    || (start == at + 1 && ask.words.has(&[" which "]))
            }
            _ if start == at + 2
                && self.blocks[at + 1].suggestion.is_some()
                && self.blocks[start].marker == Marker::Number =>
            {
                true
            }
            _ if start > at + 1 || self.blocks[start].indent + 2 <= self.blocks[at].indent => false,
            _ => {
                has_verdicts || fragments == list.len() || count(&is_alternative) > 0 || (!is_remarks && !is_yes_or_no)
            }
        };
        fits.then_some(offers)
    }

    /// Whether the question in block `at` is about these, which came before it.
    pub(super) fn refers_to(&self, at: usize, ask: &Ask, offers: &Offers) -> bool {
        let distance = at - offers.blocks.end;
        if distance > if offers.are_named { 2 * FAR } else { NEAR } || !(ask.is_marked || ask.words.is_request()) {
            return false;
        }
        let is_choosing = ask.words.has(cues::CHOOSING) || ask.words.is_request();
        let names_one = !named_in(&ask.question, &offers.all).is_empty();
        if offers.are_named {
            let is_foreign = ask.is_marked && !ask.question.is_ascii() && !ask.is_whole();
            let is_either = distance <= 1 && ask.words.has(&[" or "]);
            let closes = at + 1 == self.blocks.len() && distance <= NEAR && ask.words.starts(cues::INTERROGATIVES);
            return is_either
                || closes
                || is_choosing
                || is_foreign
                || names_one
                || ask.words.has(cues::OPEN_ENDED)
                || ask.words.has(&[" sound ", " agree"]);
        }
        let is_offered = offers.all.iter().any(|offer| offer.is_recommended)
            || offers.blocks.start.checked_sub(1).is_some_and(|lead| self.words(lead).has(cues::OFFERING));
        let says_number =
            offers.all.iter().any(|offer| !offer.key.is_empty() && ask.words.contains(&Words::of(&offer.key)));
        if is_offered && (names_one || says_number) && ask.is_marked {
            return true;
        }
        let first = ask.question.split(['?', '？']).next().unwrap_or("");
        let has_own_options =
            Words::of(first).has(cues::ALTERNATING) && !ask.words.starts(&[" which one ", " which of "]);
        let is_pointing = is_choosing && (ask.words.has(cues::POINTING) || !ask.words.has(&[" which ", " prefer"]));
        let fits = if is_offered { is_choosing || ask.words.has(cues::OPEN_ENDED) } else { is_pointing };
        fits && (!has_own_options || ask.words.starts(&[" which "]) && is_offered)
    }
}

/// Options in a question's own sentence: `(a) this, or (b) that`.
pub(super) fn inline_options(text: &str) -> Vec<Offer> {
    for keys in ["abcdef", "ABCDEF", "123456"] {
        let (mut parts, mut rest) = (Vec::new(), text);
        for key in keys.chars() {
            let Some((before, after)) =
                rest.split_once(&format!("({key}) ")).or_else(|| rest.split_once(&format!(" {key}) ")))
            else {
                break;
            };
            parts.push(before);
            rest = after;
        }
        if parts.len() >= 2
            && parts.last().is_some_and(|last| last.trim_end().ends_with(" or") || last.trim_end().ends_with("/or"))
        {
            let texts = parts.into_iter().skip(1).chain(rest.split(['?', '？']).next());
            return texts
                .zip(keys.chars())
                .map(|(text, key)| {
                    Offer::new(
                        &key.to_string(),
                        text.trim().trim_end_matches(" and/or").trim_end_matches(" or"),
                        String::new(),
                    )
                })
                .collect();
        }
    }
    Vec::new()
}

/// The columns of a table that compares options, each of which has its name at the top.
fn offers_in_columns(header: &[String], rows: &[Vec<String>]) -> Option<Vec<Offer>> {
    let offer = |(column, title): (usize, &String)| {
        let (_, key, name) = marked(title).filter(|(marker, _, name)| *marker == Marker::Option && !name.is_empty())?;
        let facts = rows.iter().filter_map(|row| Some(format!("{}: {}", row[0], row.get(column)?)));
        Some(Offer::new(&key, &name, facts.collect::<Vec<_>>().join("\n")))
    };
    header
        .iter()
        .enumerate()
        .skip(1)
        .take(MOST_OPTIONS)
        .map(offer)
        .collect::<Option<Vec<_>>>()
        .filter(|all| all.len() > 1)
}
