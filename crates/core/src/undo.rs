//! What undo takes back. It never takes back typed text, which is the editor's to undo.

use crate::place::Place;
use crate::sheet::{Changes, Edit, Refusal, Sheet};

const STEPS: usize = 200;

/// The changes that can be taken back, oldest first.
#[derive(Default)]
pub struct Undo(Vec<Step>);

struct Step {
    made: Changes,
    reverse: Changes,
    /// Where the user was, if it was a shortcut, which took them away.
    from: Option<Place>,
}

pub enum Undone {
    Marks,
    /// With where the user was when they took it.
    Shortcut(Place),
}

impl Undo {
    /// Makes an edit while the user is at `place`, and says whether it has changed any marks.
    pub fn edit(&mut self, sheet: &mut Sheet, edit: &Edit, place: Place) -> Result<bool, Refusal> {
        let before = sheet.answers().clone();
        sheet.edit(edit)?;
        let reverse = Changes::of_marks(sheet.answers(), &before);
        if reverse.is_empty() {
            return Ok(false);
        }
        if self.0.len() == STEPS {
            self.0.remove(0);
        }
        self.0.push(Step {
            made: Changes::of_marks(&before, sheet.answers()),
            reverse,
            from: edit.is_shortcut().then_some(place),
        });
        Ok(true)
    }

    /// Takes back the latest shortcut or change to `question`. A shortcut stays where the user has answered since.
    pub fn take_back(&mut self, sheet: &mut Sheet, question: Option<usize>) -> Option<Undone> {
        let latest =
            self.0.iter().rposition(|step| step.from.is_some() || step.reverse.questions().contains(&question))?;
        let Step { made, reverse, from } = self.0.remove(latest);
        sheet.apply(&if from.is_some() { sheet.without_shortcut(reverse) } else { sheet.only_own(reverse, &made) });
        Some(from.map_or(Undone::Marks, Undone::Shortcut))
    }

    /// The same for the latest change, to whichever question.
    pub fn take_back_latest(&mut self, sheet: &mut Sheet) -> Option<Undone> {
        let question = self.0.last()?.reverse.questions().into_iter().next()?;
        self.take_back(sheet, question)
    }

    pub fn has_shortcut(&self) -> bool {
        self.0.iter().any(|step| step.from.is_some())
    }

    pub fn steps(&self) -> usize {
        self.0.len()
    }

    /// Forgets the later steps, whose changes have been taken back in another way.
    pub fn truncate(&mut self, steps: usize) {
        self.0.truncate(steps);
    }
}
