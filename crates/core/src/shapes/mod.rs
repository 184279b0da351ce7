//! The shapes that a question can have. Each has a folder with what is asked, what the user can mark, and its rules.

mod checkbox;
mod list;
mod radio;
mod rank;
mod rows;
mod text;

use serde::{Deserialize, Serialize};

pub use self::checkbox::Checkbox;
use self::checkbox::Ticks;
pub use self::list::{Choice, List, Other, Section};
use self::radio::Pick;
pub use self::radio::Radio;
use self::rank::Order;
pub use self::rank::Rank;
pub(crate) use self::rows::Cells;
pub use self::rows::Rows;
pub use self::text::{Bounds, Format, TextInput};
use crate::keys::Command;
use crate::lang::Lang;
use crate::problem::Problem;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Radio(Radio),
    Checkbox(Checkbox),
    Text(TextInput),
    Rank(Rank),
    Rows(Rows),
}

/// What the user has marked in a question of that shape. Typed text is kept apart, since any shape can have some.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    Radio(Pick),
    Checkbox(Ticks),
    Text,
    Rank(Order),
    Rows(Cells),
}

/// The facts about a shape that surfaces go by.
#[derive(Debug)]
pub struct Traits {
    pub name: &'static str,
    /// The answer is text in an editor, and there are no options.
    pub is_typed: bool,
    /// One option is the whole answer, so choosing it moves on.
    pub picks_one: bool,
    /// Options are ticked one by one.
    pub picks_many: bool,
    /// The answer is the order of all options.
    pub is_ordered: bool,
    /// What stands before an option that is not picked, and before one that is.
    pub marks: [&'static str; 2],
    /// The commands that only some shapes have, and this one does.
    pub commands: &'static [Command],
}

/// What each shape says about itself. `count` is how much the user has marked, with text under Other as one more.
pub(crate) trait Rules {
    fn traits(&self) -> &'static Traits;

    /// The selection of these choices. Any that the question does not have, or cannot hold, are passed over.
    fn select(&self, chosen: &[usize]) -> Selection;

    /// What stands in the question's list: its options, or its rows.
    fn list(&self) -> Option<&List> {
        None
    }

    /// The choices that the asker has filled in.
    fn defaults(&self) -> &[usize] {
        &[]
    }

    fn other(&self) -> Other {
        Other::Absent
    }

    /// The choices that "accept the rest" takes, if the asker suggests anything.
    fn suggestion(&self) -> Option<Vec<usize>> {
        let choices = self.list()?.choices.iter().enumerate();
        let recommended: Vec<usize> = choices.filter(|(_, choice)| choice.recommended).map(|(at, _)| at).collect();
        [recommended, self.defaults().to_vec()].into_iter().find(|choices| !choices.is_empty())
    }

    /// Whether a confirmed "nothing" is an answer.
    fn can_be_empty(&self) -> bool {
        false
    }

    /// What is wrong with having this much marked.
    fn count_problem(&self, _count: usize) -> Option<Problem> {
        None
    }

    /// What a surface says under the question, in `room` bytes if it can. What matters least comes first.
    fn facts(&self, _selection: &Selection, _count: usize, _lang: Lang, _room: usize) -> Vec<String> {
        Vec::new()
    }

    /// Whether every index in it names something. A stored form may have been damaged.
    fn is_sound(&self) -> bool {
        self.list().is_none_or(|list| list.is_sound() && list.has(self.defaults()))
    }
}

impl Traits {
    /// A shape names only the facts in which it differs from this.
    const USUAL: Self = Self {
        name: "",
        is_typed: false,
        picks_one: false,
        picks_many: false,
        is_ordered: false,
        marks: ["", ""],
        commands: &[],
    };
}

impl Shape {
    pub(crate) fn rules(&self) -> &dyn Rules {
        match self {
            Self::Radio(radio) => radio,
            Self::Checkbox(checkbox) => checkbox,
            Self::Text(text) => text,
            Self::Rank(rank) => rank,
            Self::Rows(rows) => rows,
        }
    }
}

impl Selection {
    /// The options that are picked, or the whole ranking.
    pub(crate) fn chosen(&self) -> Box<dyn Iterator<Item = usize> + '_> {
        match self {
            Self::Radio(pick) => Box::new(pick.choice.into_iter()),
            Self::Checkbox(ticks) => Box::new(ticks.0.ones()),
            Self::Rank(order) => Box::new(order.0.iter().copied()),
            Self::Text | Self::Rows(_) => Box::new(std::iter::empty()),
        }
    }

    /// How many of these entries of the list are picked, ticked or answered.
    pub(crate) fn count_in(&self, entries: std::ops::Range<usize>) -> usize {
        match self {
            Self::Radio(pick) => usize::from(pick.choice.is_some_and(|choice| entries.contains(&choice))),
            Self::Checkbox(ticks) => ticks.0.count_ones(entries),
            Self::Rows(cells) => cells.answered_in(entries),
            Self::Text | Self::Rank(_) => 0,
        }
    }

    /// The ticks or rows that differ, in order. Other shapes change as a whole.
    pub(crate) fn differing(&self, other: &Self) -> Vec<usize> {
        match (self, other) {
            (Self::Checkbox(own), Self::Checkbox(other)) => (&own.0 ^ &other.0).ones().collect(),
            (Self::Rows(own), Self::Rows(other)) => own.differing(other).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn copy_entries(&mut self, from: &Self, entries: &[usize]) {
        for &entry in entries {
            match (&mut *self, from) {
                (Self::Checkbox(own), Self::Checkbox(from)) => own.0.set(entry, from.0[entry]),
                (Self::Rows(own), Self::Rows(from)) => own.set(entry, from.option(entry), from.is_accepted(entry)),
                _ => {}
            }
        }
    }

    /// Whether typed text is the whole answer, and the selection only lies under it.
    pub(crate) fn gives_way_to_text(&self) -> bool {
        matches!(self, Self::Radio(pick) if pick.gives_way_to_text())
    }
}
