//! All options, in an order.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::list::List;
use super::{Rules, Selection, Traits};
use crate::keys::Command;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rank {
    pub options: List,
    /// The first places, as the asker suggests them. Without any, the order of the list is nobody's ranking.
    pub defaults: Vec<usize>,
}

/// Every choice, best first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Order(pub Vec<usize>);

impl Rules for Rank {
    fn traits(&self) -> &'static Traits {
        &Traits { name: "rank", is_ordered: true, commands: &[Command::MoveUp, Command::MoveDown], ..Traits::USUAL }
    }

    /// A partial order is completed, and no order at all is the asker's.
    fn select(&self, chosen: &[usize]) -> Selection {
        let chosen = if chosen.is_empty() { &self.defaults } else { chosen };
        let mut placed = FixedBitSet::with_capacity(self.options.choices.len());
        let mut order: Vec<usize> =
            chosen.iter().copied().filter(|&choice| choice < placed.len() && !placed.put(choice)).collect();
        order.extend(placed.zeroes());
        Selection::Rank(Order(order))
    }

    fn list(&self) -> Option<&List> {
        Some(&self.options)
    }

    fn defaults(&self) -> &[usize] {
        &self.defaults
    }

    /// A recommended option is a favourite, which is no ranking.
    fn suggestion(&self) -> Option<Vec<usize>> {
        (!self.defaults.is_empty()).then(|| self.defaults.clone())
    }
}

impl Order {
    pub(crate) fn move_to(&mut self, choice: usize, place: usize) {
        self.0.retain(|&other| other != choice);
        self.0.insert(place, choice);
    }
}
