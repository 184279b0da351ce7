//! The prompt for one row of a question with rows.

use askform_core::shorten;

use crate::ActivePrompts;
use crate::prompts::Action;
use crate::prompts::wording::brief;

impl ActivePrompts<'_> {
    pub(crate) fn row_title(&self, index: usize, row: usize) -> Vec<String> {
        let question = self.draft.sheet.question(index);
        let choice = &question.choices()[row];
        let section =
            question.section_of(row).map(|section| format!("{}: ", brief(&section.heading))).unwrap_or_default();
        let tag = choice.tag.as_ref().map(|tag| format!(" [{}]", brief(tag))).unwrap_or_default();
        let heading = format!("{} / {} · {section}{}{tag}", row + 1, question.choices().len(), brief(&choice.label));
        let details = choice
            .description
            .iter()
            .chain(&choice.preview)
            .flat_map(|text| text.lines())
            .map(|line| shorten(line, self.state.room.columns).into_owned());
        [heading].into_iter().chain(details).take(self.state.room.title_lines).collect()
    }

    pub(crate) fn row_options(&self, index: usize, row: usize) -> Vec<(Action, String)> {
        let Some(asked) = self.draft.sheet.rows_of(index) else { return Vec::new() };
        let entry = |option: usize| {
            let mark = if self.draft.sheet.cell(index, row) == Some(option) { "(•) " } else { "" };
            let advice = if asked.suggested[row] == Some(option) {
                format!(" ({})", self.state.lang.text("row.recommended"))
            } else {
                String::new()
            };
            (
                Action::Assign(row, option),
                format!("{}. {mark}{}{advice}", option + 1, brief(&asked.options[option].label)),
            )
        };
        (0..asked.options.len()).map(entry).collect()
    }
}
