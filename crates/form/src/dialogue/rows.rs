//! The prompt for one row of a question with rows.

use super::prompts::brief;
use super::{Action, Dialogue};

impl Dialogue {
    pub(super) fn row_title(&self, index: usize, row: usize) -> Vec<String> {
        let question = self.sheet.question(index);
        let choice = &question.choices[row];
        let section =
            question.section_of(row).map(|section| format!("{}: ", brief(&section.heading))).unwrap_or_default();
        let tag = choice.tag.as_ref().map(|tag| format!(" [{}]", brief(tag))).unwrap_or_default();
        let heading = format!("{} / {} · {section}{}{tag}", row + 1, question.choices.len(), brief(&choice.label));
        let details = choice
            .description
            .iter()
            .chain(&choice.preview)
            .flat_map(|text| text.lines())
            .map(|line| crate::base::shorten(line, self.room.columns).into_owned());
        [heading].into_iter().chain(details).take(self.room.title_lines).collect()
    }

    pub(super) fn row_options(&self, index: usize, row: usize) -> Vec<(Action, String)> {
        let Some(grid) = self.sheet.grid(index) else { return Vec::new() };
        let entry = |option: usize| {
            let mark = if self.sheet.cell(index, row) == Some(option) { "(•) " } else { "" };
            let advice = if grid.suggested[row] == Some(option) {
                format!(" ({})", self.lang.text("row.recommended"))
            } else {
                String::new()
            };
            (
                Action::Assign(row, option),
                format!("{}. {mark}{}{advice}", option + 1, brief(&grid.options[option].label)),
            )
        };
        (0..grid.options.len()).map(entry).collect()
    }
}
