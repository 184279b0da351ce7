//! Any number of options. Text under Other counts as one more.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::list::{List, Other};
use super::{Rules, Selection, Traits};
use crate::keys::Command;
use crate::lang::Lang;
use crate::problem::Problem;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkbox {
    pub options: List,
    pub defaults: Vec<usize>,
    pub other: Other,
    /// `Some(0)` makes a confirmed "none" an answer.
    pub min: Option<usize>,
    pub max: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ticks(pub FixedBitSet);

impl Rules for Checkbox {
    fn traits(&self) -> &'static Traits {
        &Traits {
            name: "checkbox",
            picks_many: true,
            marks: ["[ ]", "[x]"],
            commands: &[
                Command::Mark,
                Command::ToggleSection,
                Command::ClearSection,
                Command::ToggleAll,
                Command::SelectAll,
                Command::ClearAll,
            ],
            ..Traits::USUAL
        }
    }

    fn select(&self, chosen: &[usize]) -> Selection {
        let mut ticks = FixedBitSet::with_capacity(self.options.choices.len());
        ticks.extend(chosen.iter().copied().filter(|&choice| self.options.has(&[choice])));
        Selection::Checkbox(Ticks(ticks))
    }

    fn list(&self) -> Option<&List> {
        Some(&self.options)
    }

    fn defaults(&self) -> &[usize] {
        &self.defaults
    }

    fn other(&self) -> Other {
        self.other
    }

    fn can_be_empty(&self) -> bool {
        self.min == Some(0)
    }

    fn count_problem(&self, count: usize) -> Option<Problem> {
        let too_few = self.min.filter(|&min| count < min).map(Problem::TooFew);
        too_few.or(self.max.filter(|&max| count > max).map(Problem::TooMany))
    }

    fn facts(&self, selection: &Selection, count: usize, lang: Lang, _: usize) -> Vec<String> {
        let limits = match (self.min.filter(|&min| min > 1), self.max) {
            (Some(min), Some(max)) if min == max => Some(lang.fill("status.exactly", &[("n", &min)])),
            (Some(min), Some(max)) => Some(lang.fill("status.between", &[("min", &min), ("max", &max)])),
            (Some(min), None) => Some(lang.fill("status.atLeast", &[("n", &min)])),
            (None, Some(max)) => Some(lang.fill("status.atMost", &[("n", &max)])),
            (None, None) => None,
        };
        let options = self.options.choices.len();
        let total = options + count - selection.count_in(0..options);
        limits.into_iter().chain([lang.fill("status.selected", &[("n", &count), ("total", &total)])]).collect()
    }
}

impl Checkbox {
    /// Ticks or clears all of these choices, or none of them if that would pass the maximum.
    pub(crate) fn tick(&self, ticks: &mut Ticks, choices: &[usize], on: bool, has_text: bool) -> Result<(), Problem> {
        let mut changed = ticks.0.clone();
        for &choice in choices {
            changed.set(choice, on);
        }
        let [before, after] = [&ticks.0, &changed].map(|ticks| ticks.count_ones(..) + usize::from(has_text));
        // A list that is past the maximum already can still be brought down.
        if let Some(max) = self.max.filter(|&max| after > max.max(before)) {
            return Err(Problem::TooMany(max));
        }
        ticks.0 = changed;
        Ok(())
    }
}
