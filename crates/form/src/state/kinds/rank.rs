//! All options, in an order.

use fixedbitset::FixedBitSet;

use super::rules::{Entry, Rules, Traits};
use crate::base::Command;
use crate::state::answers::{Marks, Standing};
use crate::state::model::{Question, When};

pub(super) struct Rank;

impl Rules for Rank {
    fn traits(&self) -> &'static Traits {
        &Traits {
            name: "rank",
            is_typed: false,
            picks_one: false,
            picks_many: false,
            is_ordered: true,
            takes_other: false,
            marks: ["", ""],
            commands: &[Command::MoveUp, Command::MoveDown],
        }
    }

    /// A partial order is completed.
    fn marks(&self, question: &Question, chosen: &[usize]) -> Marks {
        let mut placed = FixedBitSet::with_capacity(question.choices.len());
        let mut order: Vec<usize> =
            chosen.iter().copied().filter(|&choice| choice < placed.len() && !placed.put(choice)).collect();
        order.extend(placed.zeroes());
        Marks { order, ..Marks::default() }
    }

    /// The order in which the options were listed is nobody's ranking.
    fn marks_count(&self, entry: Entry<'_>) -> bool {
        entry.marks.standing != Standing::Open || !entry.question.default_choices.is_empty()
    }

    fn meets(&self, entry: Entry<'_>, when: &When) -> bool {
        self.marks_count(entry) && entry.marks.order.first().is_some_and(|first| when.choices.contains(first))
    }
}
