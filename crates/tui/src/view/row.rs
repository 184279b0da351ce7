//! The lines of one row of a question.

use askform_core::{Choice, Command, Lang, Question, Row, Section, Slot, shorten};

use super::measures::RowLayout;
use super::painter::{Painter, emphasis};
use crate::layout::{Line, Role, Style, hang, measure, wrap, wrap_plain};

const MARK_WIDTH: usize = 4;
const DIGIT_WIDTH: usize = 2;
/// Narrower rows have no columns to spare for digits.
const DIGITS_FROM: usize = 24;
const MAX_TAG: usize = 12;
const MAX_VALUE: usize = 12;
const SECTION_CONTEXT_LINES: usize = 3;
const NOTE_LINES: usize = 3;
/// Columns are sized from this many choices, so that a long list costs no more than a short one.
const SAMPLED_CHOICES: usize = 64;

impl<'a> Painter<'a> {
    pub(crate) fn row_layout(&self, index: usize, width: usize, height: usize) -> RowLayout {
        let sample = || self.scene.sheet.question(index).choices().iter().take(SAMPLED_CHOICES);
        let widest = |text: fn(&Choice) -> &str, limit: usize| {
            sample().map(|choice| measure(self.host, &shorten(text(choice), limit))).max().unwrap_or(0)
        };
        let shows_values = self.scene.sheet.form().flow.show_values;
        RowLayout {
            question: index,
            width,
            height,
            compact: false,
            value_width: if shows_values { (widest(|choice| &choice.value, MAX_VALUE) + 2).min(width / 4) } else { 0 },
            tag_column: if sample().any(|choice| choice.tag.is_some()) {
                sample()
                    .map(|choice| {
                        measure(self.host, &shorten(&choice.label, width)) + 2 * usize::from(choice.recommended)
                    })
                    .max()
                    .unwrap_or(0)
                    + 2
            } else {
                0
            },
        }
    }

    /// A row, under its section's heading if it is the section's first.
    pub(crate) fn row_block(&mut self, layout: RowLayout, index: usize, is_cursor: bool) -> Vec<Line> {
        let rows = self.scene.row_list();
        let lines = match rows.get(index) {
            Some(Row::Choice(choice)) => self.choice_row(layout, index, choice, is_cursor),
            Some(row @ (Row::Other | Row::Text)) => self.typing_row(layout, row, is_cursor),
            Some(Row::Chat) => self.chat_row(layout, is_cursor),
            Some(_) => {
                let label = format!("{} →", self.lang.text("row.next"));
                vec![self.lead(layout, None, is_cursor).with(self.host, &label, emphasis(is_cursor, Role::Muted))]
            }
            None => Vec::new(),
        };
        let (Some(section), true) = (self.section_at(index), self.opens_section(index)) else { return lines };
        let mut block = vec![self.section_heading(layout, section)];
        if let (Some(context), None) = (&section.context, &self.scene.state.filter) {
            let limit = SECTION_CONTEXT_LINES.min(layout.height / 4);
            let context = self.folded_text(context, Role::Muted, layout.width.saturating_sub(2), limit);
            block.extend(context.into_iter().map(|line| Line::blank(1).join(line)));
        }
        if index > 0 && self.is_roomy {
            block.insert(0, Line::default());
        }
        if block.len() + lines.len() > layout.height {
            return lines;
        }
        block.into_iter().chain(lines).collect()
    }

    pub(crate) fn section_at(&self, index: usize) -> Option<&'a Section> {
        self.scene.sheet.question(self.scene.question()?).section_of(self.scene.row_list().choice(index)?)
    }

    pub(crate) fn opens_section(&self, index: usize) -> bool {
        let start = |index: usize| self.section_at(index).map(|section| section.choices.start);
        start(index).is_some() && index.checked_sub(1).and_then(start) != start(index)
    }

    pub(crate) fn section_heading(&self, layout: RowLayout, section: &Section) -> Line {
        let sheet = self.scene.sheet;
        let ticked = sheet.count_in(layout.question, section.choices.clone());
        let is_counted = sheet.question(layout.question).traits().commands.contains(&Command::ToggleSection);
        let count = if is_counted { format!(" ({ticked}/{})", section.choices.len()) } else { String::new() };
        let heading = self.text(&shorten(&section.heading, layout.width), Role::Heading.bold());
        let heading = heading.clip(self.host, layout.width.saturating_sub(count.len() + 2));
        Line::blank(1).join(heading).with(self.host, &count, Role::Dim)
    }

    /// The digit that selects the choice in this row, and the pointer.
    fn lead(&self, layout: RowLayout, row: Option<usize>, is_cursor: bool) -> Line {
        let traits = self.scene.sheet.question(layout.question).traits();
        if !(traits.picks_one || traits.picks_many) || layout.width < DIGITS_FROM {
            return self.pointer(is_cursor);
        }
        let digit = row.filter(|&row| row < 9).map(|row| format!(" {}", row + 1)).unwrap_or_default();
        self.text(&digit, Role::Dim).pad(DIGIT_WIDTH).join(self.pointer(is_cursor))
    }

    /// It starts where the marks do, so that it does not read as a description of the row above.
    fn chat_row(&mut self, layout: RowLayout, is_cursor: bool) -> Vec<Line> {
        let (lead, slot) = (self.lead(layout, None, is_cursor), Slot::Asks(layout.question));
        let style = emphasis(is_cursor, Role::Muted);
        let asks = self.scene.sheet.written(slot);
        if asks.is_none() && !self.is_editing(slot) {
            let invites = self.scene.sheet.takes_typing(slot);
            let line = lead.with(self.host, self.lang.text("row.chat"), style);
            let invitation = self.lang.text(if is_cursor { "row.orAsk" } else { "row.orAskBack" });
            let invitation = self.text(&format!(" · {invitation}"), Role::Dim);
            let fits = is_cursor || line.width() + invitation.width() <= layout.width;
            return vec![if invites && fits { line.join(invitation) } else { line }];
        }
        let lead =
            lead.join(self.text(&format!("{}: ", self.lang.text("row.asks")), style).clip(self.host, layout.width / 3));
        let width = layout.width.saturating_sub(lead.width() + 1);
        let lines = if self.is_editing(slot) {
            self.editor("", width, layout.height)
        } else {
            wrap_plain(self.host, asks.unwrap_or(""), Role::Text, width, NOTE_LINES.min(layout.height))
        };
        hang(lead, lines)
    }

    /// The columns in which no label wraps, and no description is cramped.
    pub(crate) fn natural_width(&self, index: usize) -> usize {
        const AROUND_LABEL: usize = 13;
        const FOR_PROSE: usize = 32;
        let choices = self.scene.sheet.question(index).choices().iter().take(SAMPLED_CHOICES);
        let width = |choice: &Choice| {
            let tag = choice.tag.as_ref().map_or(0, |tag| tag.len().min(MAX_TAG) + 3);
            let label = measure(self.host, &shorten(&choice.label, self.width)) + tag + AROUND_LABEL;
            label.max(if choice.description.is_some() { FOR_PROSE } else { DIGITS_FROM })
        };
        choices.map(width).max().unwrap_or(0) + self.columns(self.width).iter().sum::<usize>()
    }

    fn mark(&self, question: &Question, on: bool) -> Line {
        let mark = question.traits().marks[usize::from(on)];
        self.text(mark, if on { Role::Success } else { Role::Dim }).pad(MARK_WIDTH)
    }

    fn choice_row(&mut self, layout: RowLayout, index: usize, choice: usize, is_cursor: bool) -> Vec<Line> {
        let sheet = self.scene.sheet;
        let question = sheet.question(layout.question);
        let note_slot = Slot::ChoiceNote(layout.question, choice);
        let lead = self.choice_lead(layout, question, index, choice, is_cursor);
        let indent = lead.width();
        let cells = self.cells(layout, choice);
        let width = layout.width.saturating_sub(indent + cells.width() + 1).max(1);
        let is_open = is_cursor || !layout.compact;
        let height = if is_open { layout.height } else { 1 };

        // An open editor has the first claim on the height, then the label, then the description.
        let note_limit = if self.is_editing(note_slot) { height } else { NOTE_LINES.min(height / 2) };
        let note = self.note(note_slot, width, note_limit.min(height.saturating_sub(1)));
        let room = height.saturating_sub(note.len()).max(1);
        let last_time = sheet.last_time(layout.question).filter(|it| it.is_on_options && it.choices.contains(&choice));
        let choice = &question.choices()[choice];
        let is_noted = sheet.written(note_slot).is_some();
        let mut lines = self.label(layout, choice, emphasis(is_cursor, Role::Text), is_noted, width, room.div_ceil(2));
        if let Some(hint) = last_time.map(|it| self.text(&it.beside_option(self.lang), Role::Dim)) {
            let has_line = lines.len() + usize::from(is_open && choice.description.is_some()) < room;
            match lines.last_mut() {
                Some(last) if last.width() + hint.width() + 3 <= width || !has_line => {
                    *last = std::mem::take(last).join(Line::blank(3)).join(hint).clip(self.host, width);
                }
                _ => lines.push(hint.clip(self.host, width)),
            }
        }
        if is_open && let Some(description) = &choice.description {
            lines.extend(self.folded_text(description, Role::Muted, width, room - lines.len()));
        }
        lines.extend(note);
        let mut lines = hang(lead, lines);
        if let Some(first) = lines.first_mut() {
            *first = std::mem::take(first).with_tail(self.host, cells, layout.width);
        }
        lines
    }

    fn choice_lead(
        &self,
        layout: RowLayout,
        question: &Question,
        index: usize,
        choice: usize,
        is_cursor: bool,
    ) -> Line {
        let sheet = self.scene.sheet;
        if self.scene.asked_rows().is_some() {
            return self.pointer(is_cursor);
        }
        let mark = if question.traits().is_ordered {
            let order = sheet.order(layout.question);
            let place = self.scene.state.filter.as_ref().and_then(|_| order.iter().position(|&other| other == choice));
            let digits = order.len().to_string().len().max(2);
            self.text(&format!("{:>digits$}. ", place.unwrap_or(index) + 1), Role::Accent)
        } else {
            self.mark(question, sheet.is_picked(layout.question, choice))
        };
        let lead = self.lead(layout, Some(index), is_cursor).join(mark);
        if layout.value_width == 0 {
            return lead;
        }
        let value = self.matched(&question.choices()[choice].value, Role::Accent.into(), layout.value_width - 1, 1);
        lead.join(value.into_iter().next().unwrap_or_default().pad(layout.value_width))
    }

    /// The label, with the recommendation, the tag and the note mark on its first line.
    fn label(
        &self,
        layout: RowLayout,
        choice: &Choice,
        style: Style,
        is_noted: bool,
        width: usize,
        max_lines: usize,
    ) -> Vec<Line> {
        let tag = choice.tag.as_ref().map(|tag| self.text(&format!("[{}]", shorten(tag, MAX_TAG)), tag_role(tag)));
        let tag = tag.unwrap_or_default().clip(self.host, width / 3);
        let star = match (choice.recommended, format!(" ★ {}", self.lang.text("row.recommended"))) {
            (false, _) => Line::default(),
            (true, long)
                if !Lang::marks_as_recommended(&choice.label)
                    && layout.tag_column == 0
                    && choice.label.len() + measure(self.host, &long) + tag.width() + 3 <= width =>
            {
                self.text(&long, Role::Success)
            }
            (true, _) => self.text(" ★", Role::Success),
        };
        // The note mark's columns are always kept, so that writing a note does not re-wrap the label.
        let tail_width = tag.width() + usize::from(tag.width() > 0) + 2;
        let label_width = width.saturating_sub(tail_width + star.width()).max(1);
        let mut lines = self.matched(&choice.label, style, label_width, max_lines);
        // In the middle of a label that goes on, a star would read as part of it.
        let star_column = if lines.len() > 1 && star.width() > 0 { label_width } else { 0 };
        if let Some(first) = lines.first_mut() {
            let mut line = std::mem::take(first).pad(star_column).join(star);
            if tag.width() > 0 {
                let column = layout.tag_column.min(width.saturating_sub(tail_width - 1)).max(line.width() + 1);
                line = line.pad(column).join(tag);
            }
            *first = line.with(self.host, if is_noted { " ✎" } else { "" }, Role::Warning);
        }
        lines
    }

    /// Text with the filter's matches marked. A single line is cut at the edge, not at a word.
    fn matched(&self, text: &str, style: Style, width: usize, max_lines: usize) -> Vec<Line> {
        let text = shorten(text, width * max_lines + 1);
        let hit = Style { role: Role::Warning, underline: true, ..style };
        let runs: Vec<(&str, Style)> = match &self.scene.state.filter {
            Some(filter) => {
                filter.mark(&text).map(|(grapheme, is_hit)| (grapheme, if is_hit { hit } else { style })).collect()
            }
            None => vec![(&text, style)],
        };
        if max_lines > 1 {
            return wrap(self.host, &runs, width, max_lines);
        }
        vec![
            runs.into_iter()
                .fold(Line::default(), |line, (text, style)| line.with(self.host, text, style))
                .clip(self.host, width),
        ]
    }

    /// Wraps text, and remembers if some of it is left for the reader.
    fn folded_text(&mut self, text: &str, role: Role, width: usize, max_lines: usize) -> Vec<Line> {
        let shown = shorten(text, width * (max_lines + 1));
        let lines = wrap(self.host, &[(&shown, role.into())], width, max_lines);
        self.viewport.has_folds |= shown.len() != text.len() || lines.last().is_none_or(|line| line.is_cut);
        lines
    }

    /// The Other row, or a text question's answer.
    fn typing_row(&mut self, layout: RowLayout, row: Row, is_cursor: bool) -> Vec<Line> {
        let sheet = self.scene.sheet;
        let (question, slot) = (sheet.question(layout.question), Slot::Answer(layout.question));
        let counts = sheet.text_counts(layout.question);
        let is_named = row == Row::Other && !sheet.form().flow.type_on_arrival;
        let mut lead = self.lead(layout, None, is_cursor);
        if row == Row::Other {
            lead = lead.join(self.mark(question, counts));
        }
        let prompt = self.lang.text(if row == Row::Other { "row.typeSomething" } else { "row.answer" });
        let placeholder = question.placeholder.as_deref().unwrap_or(if is_named { "" } else { prompt });
        let placeholder = shorten(placeholder, layout.width);
        let text = sheet.written(slot);
        if text.is_none() && !self.is_editing(slot) {
            let label = if is_named { format!("{}…", self.lang.text("row.other")).into() } else { placeholder };
            let style = if row == Row::Other { emphasis(is_cursor, Role::Muted) } else { Role::Dim.into() };
            return vec![lead.with(self.host, &label, style)];
        }
        if is_named {
            let name = self.lang.text(if counts || text.is_none() { "row.other" } else { "row.remark" });
            lead = lead.join(
                self.text(&format!("{name}: "), emphasis(is_cursor, Role::Muted)).clip(self.host, layout.width / 3),
            );
        }
        let width = layout.width.saturating_sub(lead.width() + 1);
        let lines = if self.is_editing(slot) {
            self.editor(&placeholder, width, layout.height)
        } else {
            let limit = if layout.compact && !is_cursor { 1 } else { NOTE_LINES.min(layout.height) };
            wrap_plain(self.host, text.unwrap_or(""), Role::Text, width, limit)
        };
        hang(lead, lines)
    }
}

fn tag_role(tag: &str) -> Role {
    match shorten(tag, MAX_TAG).to_lowercase().as_str() {
        "h" | "high" => Role::Error,
        "m" | "medium" => Role::Warning,
        "l" | "low" => Role::Success,
        _ => Role::Muted,
    }
}
