//! The one list of rows that the cursor, the mouse, the filter and the view share.

use askform_core::{Close, Filter, Row, Sheet};

/// Choices are not copied, so a list of any length costs the same to make.
pub(crate) struct RowList<'a> {
    /// The choices in the order shown, where that is not simply all of them.
    listed: Option<&'a [usize]>,
    choices: usize,
    rest: Vec<Row>,
}

impl<'a> RowList<'a> {
    pub(crate) fn of_question(sheet: &'a Sheet, index: usize, filter: Option<&'a Filter>) -> Self {
        let (question, flow) = (sheet.question(index), sheet.form().flow);
        let traits = question.traits();
        let ranking = traits.is_ordered.then(|| sheet.order(index));
        let listed = filter.map(Filter::matches).or(ranking);
        let rest = [
            (traits.is_typed, Row::Text),
            (question.has_other(), Row::Other),
            (flow.next_row && traits.picks_many, Row::Next),
            (flow.chat_row, Row::Chat),
        ];
        Self {
            listed,
            choices: listed.map_or(question.choices().len(), <[usize]>::len),
            rest: rest.into_iter().filter_map(|(present, row)| present.then_some(row)).collect(),
        }
    }

    pub(crate) fn of_review(sheet: &Sheet) -> Self {
        let rest = match sheet.form().flow.close {
            Close::Confirm => vec![Row::Submit, Row::Cancel],
            _ => sheet
                .shown()
                .map(Row::Recap)
                .chain([Row::Additional, Row::Submit])
                .chain(sheet.can_reply().then_some(Row::Chat))
                .collect(),
        };
        Self { listed: None, choices: 0, rest }
    }

    pub(crate) fn len(&self) -> usize {
        self.choices + self.rest.len()
    }

    /// How many of the rows, from the first, are choices.
    pub(crate) fn choice_count(&self) -> usize {
        self.choices
    }

    pub(crate) fn choice(&self, index: usize) -> Option<usize> {
        (index < self.choices).then(|| self.listed.map_or(index, |listed| listed[index]))
    }

    pub(crate) fn choices(&self) -> impl Iterator<Item = usize> {
        (0..self.choices).filter_map(|index| self.choice(index))
    }

    pub(crate) fn get(&self, index: usize) -> Option<Row> {
        self.choice(index).map(Row::Choice).or_else(|| self.rest.get(index - self.choices).copied())
    }

    pub(crate) fn position(&self, row: Row) -> Option<usize> {
        match (row, self.listed) {
            (Row::Choice(choice), Some(listed)) => listed.iter().position(|&other| other == choice),
            (Row::Choice(choice), None) => (choice < self.choices).then_some(choice),
            _ => self.rest.iter().position(|&other| other == row).map(|index| self.choices + index),
        }
    }
}

pub(crate) fn wrapped(index: usize, by: isize, len: usize) -> usize {
    (index + len).saturating_add_signed(by).checked_rem(len).unwrap_or(0)
}
