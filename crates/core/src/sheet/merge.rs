//! Joins what the user did to one form in several windows.
//!
//! The log knows which edit last changed each [`Part`], and of two edits the later stands. A text that loses to one whose
//! writer had not seen it is set aside. Merging the same thing again, or in another order, changes nothing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::answers::Answers;
use super::edit::Edit;
use super::parts::{Part, parts_between};
use crate::text::typed;
use crate::{Sheet, Slot};

/// One window, for as long as it has a form open. It is a random number.
pub type Writer = u32;

/// Of two, the greater is the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EditId {
    /// When the user made it, in milliseconds since 1970.
    pub at: u64,
    pub writer: Writer,
    /// Counts up in each writer, from 1.
    pub seq: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct EditLog {
    last: BTreeMap<Part, EditId>,
    /// Each writer's latest edit that has been taken in.
    seen: BTreeMap<Writer, u32>,
    latest: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    last: Vec<(EditId, Vec<Part>)>,
    seen: Vec<(Writer, u32)>,
}

impl From<Stored> for EditLog {
    fn from(Stored { last, seen }: Stored) -> Self {
        let mut log = Self::default();
        for (id, parts) in last {
            log.note(id, parts);
        }
        log.seen.clear();
        log.seen.extend(seen);
        log
    }
}

impl From<EditLog> for Stored {
    fn from(log: EditLog) -> Self {
        let mut last: Vec<(EditId, Vec<Part>)> = Vec::new();
        // The rows that one edit has answered mostly lie together.
        for (part, id) in log.last {
            match last.last_mut() {
                Some((same, parts)) if *same == id => parts.push(part),
                _ => last.push((id, vec![part])),
            }
        }
        Self { last, seen: log.seen.into_iter().collect() }
    }
}

impl EditLog {
    pub fn has(&self, id: EditId) -> bool {
        self.seen.get(&id.writer) >= Some(&id.seq)
    }

    pub fn has_same_edits(&self, other: &Self) -> bool {
        self.seen == other.seen
    }

    /// The time of an edit that is made now. It is later than all that came before, even if the clock has gone back.
    pub fn time(&self, now: u64) -> u64 {
        now.max(self.latest.saturating_add(1))
    }

    pub fn next_id(&self, writer: Writer, now: u64) -> EditId {
        EditId { at: self.time(now), writer, seq: self.seen.get(&writer).map_or(1, |seq| seq.saturating_add(1)) }
    }

    /// Notes that this edit has turned `old` into `new`.
    pub fn record(&mut self, id: EditId, old: &Answers, new: &Answers) {
        self.note(id, parts_between(old, new));
    }

    fn note(&mut self, id: EditId, parts: impl IntoIterator<Item = Part>) {
        for part in parts {
            let last = self.last.entry(part).or_insert(id);
            // A writer's own order counts for more than its clock.
            let at = if last.writer == id.writer { id.at.max(last.at) } else { id.at };
            *last = EditId { at, ..id };
        }
        let seen = self.seen.entry(id.writer).or_default();
        (*seen, self.latest) = (id.seq.max(*seen), id.at.max(self.latest));
    }

    /// Takes in another window's answers and their log, and gives what `sheet` is to hold then.
    pub fn merge(&mut self, sheet: &Sheet, theirs: &Answers, their_log: &Self) -> Answers {
        let (mine, mut merged, mut set_aside) = (&sheet.answers, sheet.answers.clone(), Vec::new());
        // Where both name one edit, theirs is taken, so that two windows never go on correcting each other.
        let is_theirs = |part: Part| their_log.last.get(&part) >= self.last.get(&part);
        for part in parts_between(mine, theirs) {
            let ((later, later_log), (earlier, earlier_log)) = if is_theirs(part) {
                ((theirs, their_log), (mine, &*self))
            } else {
                ((mine, &*self), (theirs, their_log))
            };
            match part {
                Part::Marks(question) => {
                    let takes = |entry| is_theirs(Part::Entry(question, entry)) != is_theirs(part);
                    merged.marks[question] = later.marks[question].mixed_with(&earlier.marks[question], takes).into();
                }
                Part::Entry(..) => {}
                Part::Aside(slot, id) => merged.put_aside(slot, id, later.aside.get(&(slot, id)).cloned()),
                Part::Text(slot) => {
                    let unseen = earlier_log.last.get(&part).filter(|&&id| !later_log.has(id));
                    let (text, lost) = (later.text(slot), earlier.text(slot));
                    merged.set_text(slot, text);
                    match unseen {
                        Some(_) if matches!(slot, Slot::Images(_)) => merged.set_text(slot, &both_lists(text, lost)),
                        Some(id) if lost != sheet.untouched.text(slot) => set_aside.push((slot, lost, id.writer)),
                        _ => {}
                    }
                }
            }
        }
        self.take_in(their_log);
        let before = merged.clone();
        for (slot, text, writer) in set_aside {
            merged.set_aside(slot, text, Some(writer));
        }
        self.drop_continued(&mut merged);
        self.note_asides(&before, &merged);
        merged
    }

    fn take_in(&mut self, other: &Self) {
        for (&part, &id) in &other.last {
            self.last.entry(part).and_modify(|last| *last = id.max(*last)).or_insert(id);
        }
        for (&writer, &seq) in &other.seen {
            self.seen.entry(writer).and_modify(|seen| *seen = seq.max(*seen)).or_insert(seq);
        }
        self.latest = self.latest.max(other.latest);
    }

    /// A text need not be kept aside once its own writer's longer one starts with it.
    fn drop_continued(&self, answers: &mut Answers) {
        let all = answers.clone();
        answers.aside.retain(|&(slot, id), aside| {
            let standing = (all.text(slot), self.last.get(&Part::Text(slot)).map(|id| id.writer));
            let others = all.aside.range((slot, 0)..=(slot, u32::MAX)).filter(|(key, _)| key.1 != id);
            let mut texts = others.map(|(_, other)| (&*other.text, other.writer)).chain([standing]);
            !texts.any(|(text, writer)| writer == aside.writer && writer.is_some() && text.starts_with(&*aside.text))
        });
    }

    /// No writer has made these changes, so each counts as made with the text that caused it.
    fn note_asides(&mut self, old: &Answers, new: &Answers) {
        for part in parts_between(old, new) {
            if let Part::Aside(slot, _) = part
                && let Some(&cause) = self.last.get(&Part::Text(slot))
            {
                let after = self.last.get(&part).map_or(0, |last| last.at.saturating_add(1));
                self.note(EditId { at: cause.at.max(after), ..cause }, [part]);
            }
        }
    }

    /// Takes in an edit that comes late, from a window with no log of its own, and gives what `sheet` is to hold then.
    /// `made` is `sheet` with that edit, and `base` the text that the window had in the edit's slot.
    pub fn merge_late(
        &mut self,
        sheet: &Sheet,
        id: EditId,
        (edit, base): (Option<&Edit>, &str),
        made: &Answers,
    ) -> Answers {
        let mut their_log = self.clone();
        their_log
            .note(id, parts_between(&sheet.answers, made).into_iter().chain(edit.into_iter().flat_map(Edit::parts)));
        if let Some(&Edit::Write { slot, .. }) = edit
            && let Some(last) = self.last.get(&Part::Text(slot))
            && typed(sheet.text(slot)) != typed(base)
        {
            their_log.seen.remove(&last.writer);
        }
        let merged = self.merge(sheet, made, &their_log);
        self.note(id, []);
        merged
    }
}

fn both_lists(first: &str, second: &str) -> String {
    let more = second.lines().filter(|line| !first.lines().any(|known| known == *line));
    first.lines().chain(more).collect::<Vec<_>>().join("\n")
}
