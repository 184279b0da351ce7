//! One of a few options, for each of many rows.

mod cells;

use serde::{Deserialize, Serialize};

pub(crate) use self::cells::Cells;
use super::list::{Choice, List};
use super::{Rules, Selection, Traits};
use crate::keys::Command;
use crate::lang::Lang;
use crate::problem::Problem;
use crate::text::shorten;

const NAME_LENGTH: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows {
    pub list: List,
    pub options: Vec<Choice>,
    /// For each row, the option that the asker suggests.
    pub suggested: Vec<Option<usize>>,
}

impl Rules for Rows {
    fn traits(&self) -> &'static Traits {
        &Traits {
            name: "rows",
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

    fn select(&self, _: &[usize]) -> Selection {
        Selection::Rows(Cells::open(self.suggested.len()))
    }

    fn list(&self) -> Option<&List> {
        Some(&self.list)
    }

    fn count_problem(&self, count: usize) -> Option<Problem> {
        (count < self.suggested.len()).then(|| Problem::OpenRows(self.suggested.len() - count))
    }

    fn facts(&self, selection: &Selection, count: usize, lang: Lang, room: usize) -> Vec<String> {
        let Selection::Rows(cells) = selection else { return Vec::new() };
        let counts = cells.tally(self.options.len()).into_iter().zip(&self.options);
        let counts = counts.map(|(count, option)| format!("{count} {}", shorten(&option.label, NAME_LENGTH)));
        let open = lang.fill("status.open", &[("n", &(self.suggested.len() - count))]);
        let all = counts.chain([open.clone()]).collect::<Vec<_>>().join(" · ");
        vec![if all.len() <= room { all } else { open }]
    }

    fn is_sound(&self) -> bool {
        self.list.is_sound()
            && (1..=Self::MAX_OPTIONS).contains(&self.options.len())
            && self.suggested.len() == self.list.choices.len()
            && self.suggested.iter().all(|&option| option < Some(self.options.len()))
    }
}

impl Rows {
    /// A draft stores a row's answer as one letter.
    pub const MAX_OPTIONS: usize = 26;

    /// The open rows that have a suggestion, with it.
    pub(crate) fn open_suggestions(&self, cells: &Cells) -> impl Iterator<Item = (usize, usize)> {
        let suggested = self.suggested.iter().enumerate();
        suggested.filter_map(|(row, option)| Some((row, option.filter(|_| cells.option(row).is_none())?)))
    }

    /// The answers that were given to `earlier`, whose rows now stand at `places`.
    pub(crate) fn carry(&self, earlier: &Self, cells: &Cells, places: &[Option<usize>]) -> Cells {
        let mut carried = Cells::open(self.suggested.len());
        for (row, &place) in places.iter().enumerate() {
            let label = cells.option(row).map(|option| &earlier.options[option].label);
            let option = self.options.iter().position(|option| Some(&option.label) == label);
            if let Some(place) = place {
                carried.set(place, option, cells.is_accepted(row));
            }
        }
        carried
    }
}
