//! Takes the user's work along when a form is asked again, in the same words or in others.

mod matching;

use std::collections::BTreeSet;

use super::answers::{Decision, Marks};
use super::changes::{Changes, MarksChange, TextChange};
use crate::sheet::Selection;
use crate::{Sheet, Slot, shorten};

const QUOTED_LENGTH: usize = 80;

/// What one sheet took from another.
#[derive(Debug, Default)]
pub struct Carried {
    /// The old questions whose work is now here. `None` stands for the additional text.
    pub taken: BTreeSet<Option<usize>>,
    /// For each new question, the old one that it restates.
    pub matches: Vec<Option<usize>>,
}

impl Sheet {
    /// Takes the work on the `offered` questions of `old`, into questions that have none yet.
    ///
    /// An answer stays one only if nothing that it may have rested on has changed: the question, the form's title
    /// and context, and which questions came before it. Any other waits to be confirmed.
    pub fn carry(&mut self, old: &Self, offered: &BTreeSet<Option<usize>>) -> Carried {
        let (was, now) = (old.form(), self.form());
        let matches = matching::questions(was, now);
        let busy = self.work().questions();
        let (mut changes, mut taken) = (Changes::default(), BTreeSet::new());
        let mut has_same_ground = (&was.title, &was.context, &was.source) == (&now.title, &now.context, &now.source);
        let mut is_same = Vec::new();
        for (index, (question, &found)) in now.questions.iter().zip(&matches).enumerate() {
            let earlier = found.map(|found| &was.questions[found]);
            let has_same_parent = question.when.as_ref().is_none_or(|when| is_same.get(when.question) == Some(&true));
            is_same.push(has_same_ground && has_same_parent && earlier == Some(question));
            has_same_ground &= earlier.is_some_and(|earlier| matching::is_restated(earlier, question));
            // A secret's editor is never filled in, so such text stays in its old draft.
            let would_lose =
                |&found: &usize| self.is_secret(Slot::Answer(index)) && old.own_text(Slot::Answer(found)).is_some();
            if let Some(found) =
                found.filter(|it| offered.contains(&found) && !busy.contains(&Some(index)) && !would_lose(it))
            {
                self.carry_question(old, (found, index), is_same[index], &mut changes);
                taken.insert(Some(found));
            }
        }
        // Nothing marks this text as an earlier one, so it follows only the questions that it was written about.
        let pairs = now.questions.iter().zip(&matches).filter_map(|(new, &old)| Some((&was.questions[old?], new)));
        let is_mostly_same =
            2 * pairs.filter(|(old, new)| matching::is_reworded(old, new)).count() > was.questions.len();
        if is_mostly_same && offered.contains(&None) && !busy.contains(&None) {
            changes.texts.push(TextChange::whole(Slot::Additional, old.text(Slot::Additional)));
            taken.insert(None);
        }
        self.apply(&changes);
        for aside in old.set_aside().filter(|aside| taken.contains(&aside.slot.question())) {
            let question = aside.slot.question().and_then(|from| matches.iter().position(|&found| found == Some(from)));
            let slot = match (question, aside.slot) {
                (None, _) => Slot::Additional,
                (Some(to), Slot::Answer(_)) if self.question(to).takes_text() && !self.is_secret(Slot::Answer(to)) => {
                    Slot::Answer(to)
                }
                (Some(to), _) => Slot::QuestionNote(to),
            };
            self.answers.set_aside(slot, aside.text, None);
        }
        Carried { taken, matches }
    }

    /// Text whose place is gone joins the question's note, where it can be seen.
    fn carry_question(&self, old: &Self, (from, to): (usize, usize), is_same: bool, changes: &mut Changes) {
        let (was, now) = (old.question(from), self.question(to));
        let choices = matching::choices(was, now);
        let mut notes: Vec<String> = Vec::new();
        if old.written(Slot::QuestionNote(from)).is_some() {
            notes.push(old.text(Slot::QuestionNote(from)).to_owned());
        }
        for (choice, note) in old.choice_notes(from) {
            match choices[choice] {
                Some(choice) if self.form().flow.choice_notes => {
                    changes.texts.push(TextChange::whole(Slot::ChoiceNote(to, choice), note));
                }
                _ => notes.push(format!("{}: {note}", was.choices()[choice].label)),
            }
        }

        match old.written(Slot::Asks(from)) {
            Some(asks) if self.form.shortcuts.delegate => changes.texts.push(TextChange::whole(Slot::Asks(to), asks)),
            asks => notes.extend(asks.map(str::to_owned)),
        }

        match old.written(Slot::Images(from)) {
            Some(paths) if self.has_slot(Slot::Images(to)) => {
                changes.texts.push(TextChange::whole(Slot::Images(to), paths));
            }
            paths => notes.extend(paths.map(str::to_owned)),
        }

        notes.extend(self.carry_comments(old, (from, to), changes));

        let text = old.answers.text(Slot::Answer(from));
        let is_typed = text != old.untouched.text(Slot::Answer(from));
        if is_typed && now.takes_text() {
            changes.texts.push(TextChange::whole(Slot::Answer(to), text));
        } else if is_typed && !text.trim().is_empty() {
            notes.push(text.to_owned());
        }
        changes.texts.push(TextChange::whole(Slot::QuestionNote(to), &notes.join("\n")));

        // A verdict on one text says nothing of another.
        if was.document.is_some() && was.document != now.document && was.traits().picks_one {
            return;
        }
        if is_same {
            changes.marks.push(MarksChange::new(to, old.marks(from)));
        } else if was.rows().is_some() || now.rows().is_some() {
            let earlier = was.rows().zip(old.marks(from).cells());
            let cells = now.rows().zip(earlier).map(|(rows, (earlier, cells))| rows.carry(earlier, cells, &choices));
            if let Some(cells) = cells.filter(|cells| !cells.are_all_open()) {
                let marks = Marks { selection: Selection::Rows(cells), ..Marks::new(now, &[], Decision::Carried) };
                changes.marks.push(MarksChange::new(to, &marks));
            }
        } else if old.has_own_answer(from) || old.is_answered_by_images(from) {
            let fits = was.traits().is_ordered == now.traits().is_ordered;
            let chosen: Vec<usize> = old.selected(from).filter_map(|choice| choices[choice]).collect();
            let chosen = if fits { chosen } else { Vec::new() };
            if old.is_secret_missing(from) && self.is_secret(Slot::Answer(to)) {
                let marks = Marks { has_secret: true, ..self.marks(to).clone() };
                changes.marks.push(MarksChange::new(to, &marks));
            } else if !chosen.is_empty()
                || (now.takes_text() && old.reported_text(from).is_some())
                || old.is_answered_by_images(from)
            {
                changes.marks.push(MarksChange::new(to, &Marks::new(now, &chosen, Decision::Carried)));
            }
        }
    }

    /// Gives the comments whose lines have changed as notes, with their quotations.
    fn carry_comments(&self, old: &Self, (from, to): (usize, usize), changes: &mut Changes) -> Vec<String> {
        let (Some(was), mut notes) = (old.document(from).filter(|_| old.comments(from).next().is_some()), Vec::new())
        else {
            return Vec::new();
        };
        let round = self.document(to).map(|now| now.round_after(&was.answered(old.comments(from))));
        for (index, (lines, text)) in old.comments(from).enumerate() {
            let is_on_file = was.location(&lines).is_some_and(|it| it.lines.is_none());
            let moved = round.as_ref().and_then(|round| round.comments.get(index));
            let slot = moved.filter(|it| it.was_on.is_none() && (is_on_file || !it.is_changed));
            let slot = slot.map(|it| Slot::Comment(to, it.from, it.to)).filter(|&slot| self.takes_typing(slot));
            // Two may have come to one place.
            if let Some(slot) = slot.filter(|&slot| changes.texts.iter().all(|it| it.slot != slot)) {
                changes.texts.push(TextChange::whole(slot, text));
            } else {
                let place = was.full_label(&lines).map(|label| label + " ").unwrap_or_default();
                notes.push(format!("{place}“{}”: {text}", shorten(was.lines(lines), QUOTED_LENGTH)));
            }
        }
        notes
    }
}
