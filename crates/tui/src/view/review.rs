//! The page after the last question.

use askform_core::{AnswerState, Close, Command, Row, Slot, shorten};

use super::list::List;
use super::painter::{POINTER_WIDTH, Painter, emphasis};
use super::viewport::Hit;
use crate::layout::{Line, Role, hang, recap_lines, wrap_plain};
use crate::scene::Page;

const LINES_EACH: usize = 3;

impl Painter<'_> {
    pub(crate) fn review(&mut self, room: usize) {
        let scene = self.scene;
        self.viewport.preview.fit(0, 0);
        let gap = usize::from(self.is_roomy);
        let closing = self.closing_rows(room - 1);
        let height = (room - 1).saturating_sub(closing.len() + 2 * gap);
        self.push_inset([self.text(self.lang.text("review.heading"), Role::Text.bold())]);
        self.lines.extend(std::iter::repeat_n(Line::default(), gap));

        let questions: Vec<usize> = scene.sheet.shown().collect();
        let cursor = questions.iter().position(|&question| scene.row() == Some(Row::Recap(question)));
        let listed = self.list(&List {
            count: questions.len(),
            cursor,
            height,
            block: &|painter, row| painter.recap_block(questions[row], Some(row) == cursor, height),
            pinned: &|_, _| None,
        });
        let listed = listed.into_iter().map(|(row, line)| (row.map(|row| Row::Recap(questions[row])), line));
        for (row, line) in listed.chain(std::iter::repeat_n((None, Line::default()), gap)).chain(closing) {
            if let Some(row) = row {
                self.viewport.add_hit(self.lines.len(), 0..self.width, Hit::Row(Page::Review, row));
            }
            self.lines.push(line);
        }
    }

    fn recap_block(&mut self, question: usize, is_cursor: bool, height: usize) -> Vec<Line> {
        let sheet = self.scene.sheet;
        let width = self.width - POINTER_WIDTH - 1;
        let mut lines = recap_lines(&sheet.recap(question), self.host, self.lang, width, LINES_EACH);
        if let Some(problem) = sheet.problem(question) {
            let reason = self.text(&format!("! {}", problem.explain(self.lang)), Role::Warning);
            if lines[0].width() + reason.width() + 2 <= width {
                lines[0] = std::mem::take(&mut lines[0]).join(Line::blank(2)).join(reason);
            } else {
                lines.insert(1, Line::blank(2).join(reason));
            }
        }
        self.viewport.has_folds |= lines.len() > height || lines.iter().any(|line| line.is_cut);
        if lines.len() > height && height > 2 {
            let more = format!("  … {}", self.lang.count("form.lines", lines.len() + 1 - height));
            lines[height - 1] = self.text(&self.with_key(&more, Command::Read), Role::Dim).clip(self.host, width);
        }
        lines.truncate(height.max(1));
        hang(self.pointer(is_cursor), lines)
    }

    /// The additional text, the Submit row and, where the form has one, the Cancel row.
    fn closing_rows(&mut self, room: usize) -> Vec<(Option<Row>, Line)> {
        let (scene, slot) = (self.scene, Slot::Additional);
        let width = self.width - POINTER_WIDTH - 1;
        let limit = (room / 3).max(1);
        if scene.sheet.form().flow.close == Close::Confirm {
            let note = self.note(slot, width, if room > 2 { limit } else { 0 });
            let mut lines: Vec<_> =
                note.into_iter().map(|line| (None, Line::blank(POINTER_WIDTH).join(line))).collect();
            for (row, label) in [(Row::Submit, "review.submit"), (Row::Cancel, "review.cancel")] {
                if scene.row() == Some(row) || lines.len() + 1 + usize::from(row == Row::Submit) <= room {
                    lines.push(self.ending_row(row, label));
                }
            }
            return lines;
        }
        let placeholder = self.lang.text("review.additional");
        let lines = match scene.sheet.written(slot) {
            _ if self.is_editing(slot) => self.editor(placeholder, width, limit),
            Some(text) => wrap_plain(self.host, text, Role::Text, width, limit),
            None => vec![self.text(placeholder, Role::Dim)],
        };
        let lines = hang(self.pointer(scene.row() == Some(Row::Additional)), lines);
        let mut lines: Vec<_> = lines.into_iter().map(|line| (Some(Row::Additional), line)).collect();
        if scene.row() == Some(Row::Submit) || lines.len() + 1 < room {
            lines.truncate(room.saturating_sub(1));
            lines.push(self.ending_row(Row::Submit, "review.submit"));
        }
        if scene.sheet.can_reply() && (scene.row() == Some(Row::Chat) || lines.len() + 1 < room) {
            lines.truncate(room.saturating_sub(1));
            lines.push(self.ending_row(Row::Chat, "review.reply"));
        }
        lines
    }

    fn ending_row(&self, row: Row, label: &str) -> (Option<Row>, Line) {
        let is_cursor = self.scene.row() == Some(row);
        (Some(row), self.pointer(is_cursor).with(self.host, self.lang.text(label), emphasis(is_cursor, Role::Text)))
    }

    /// Names the questions that block submitting or, where gaps are allowed, those that have no answer.
    pub(crate) fn review_status(&self) -> Option<Line> {
        let sheet = self.scene.sheet;
        let allows_gaps = sheet.form().flow.close == Close::Confirm;
        let is_missing = |&question: &usize| {
            sheet.problem(question).is_some() || (allows_gaps && sheet.state(question) == AnswerState::Unanswered)
        };
        let names: Vec<_> =
            sheet.shown().filter(is_missing).map(|question| shorten(&sheet.question(question).header, 40)).collect();
        let message =
            self.lang.fill(if allows_gaps { "review.gaps" } else { "review.missing" }, &[("names", &names.join(", "))]);
        (!names.is_empty()).then(|| self.text(&format!("! {message}"), Role::Warning))
    }
}
