//! A question's document, with its line numbers and its comments, over the options in brief.

use askform_core::{Document, Row, Slot, Syntax, Text, line_numbers, shorten};

use crate::layout::{Line, Role, TextBlock, diff_lines, fold, hang, wrap_plain};
use crate::scene::{Page, Target};
use crate::view::Hit;
use crate::view::list::List;
use crate::view::painter::Painter;

const KEPT_LINES: usize = 512;
/// A line is cut after this many graphemes.
const LONGEST_LINE: usize = 4000;
/// The lines on either side in which a changed line's partner is looked for.
const DIFF_REACH: usize = 12;
const COMMENT_LINES: usize = 6;

impl Painter<'_> {
    pub(crate) fn document(&mut self, index: usize, room: usize) {
        let scene = self.scene;
        let Some(document) = scene.document() else { return };
        let (end, gap) = (self.lines.len() + room, usize::from(self.is_roomy));
        let (form, question) = (scene.sheet.form(), scene.sheet.question(index));
        self.prose(&[(&question.prompt, false)], (room / 6).max(1), true);
        let own = question.context.iter().map(|text| (text, false));
        let contexts: Vec<_> = own.chain(form.context_at(index).map(|text| (text, true))).collect();
        self.prose(&contexts, room / 8, false);
        if let Some(path) = document.name.as_ref().filter(|_| document.is_outside) {
            self.push_inset(wrap_plain(self.host, path, Role::Warning, self.inner_width(), room / 4));
        }
        self.lines.extend(std::iter::repeat_n(Line::default(), gap));
        self.viewport.preview.fit(0, 0);

        let height = (end - self.lines.len()).saturating_sub(1 + gap).max(1);
        let listed = self.list(&List {
            count: document.line_count(),
            cursor: Some(scene.state.line),
            height,
            block: &|painter, line| painter.document_block(index, document, line, height),
            pinned: &|painter, line| {
                Some(
                    painter
                        .text(&format!(" {}", shorten(document.file_at(line)?, painter.width)), Role::Heading.bold()),
                )
            },
        });
        let top = self.lines.len();
        for (line, drawn) in listed {
            if let Some(line) = line {
                self.viewport.add_hit(self.lines.len(), 0..self.width, Hit::Line(Page::Question(index), line));
            }
            self.lines.push(drawn);
        }
        let used = if self.viewport.list.overflows() { height } else { self.lines.len() - top };
        self.lines.resize(top + used + gap, Line::default());
        self.verdicts(index);
    }

    /// The options on one line.
    fn verdicts(&mut self, index: usize) {
        let (sheet, mut line) = (self.scene.sheet, Line::blank(1));
        let question = sheet.question(index);
        for (row, choice) in
            question.choices().iter().enumerate().take(if sheet.rows_of(index).is_some() { 0 } else { 9 })
        {
            let (start, is_picked) = (line.width(), sheet.is_picked(index, row));
            let mark = format!("{} ", question.traits().marks[usize::from(is_picked)]);
            line = line.with(self.host, &format!("{} ", row + 1), Role::Dim).with(
                self.host,
                &mark,
                if is_picked { Role::Success } else { Role::Dim },
            );
            line = line.with(self.host, &format!("{}   ", shorten(&choice.label, self.width / 3)), Role::Text);
            self.viewport.add_hit(
                self.lines.len(),
                start..line.width(),
                Hit::Row(Page::Question(index), Row::Choice(row)),
            );
        }
        self.lines.push(line);
    }

    /// A line, and under it the comments that end there.
    fn document_block(&mut self, index: usize, document: &Document, line: usize, height: usize) -> Vec<Line> {
        let (scene, host) = (self.scene, self.host);
        let is_selected = scene.state.anchor.is_some() && scene.selected_lines().contains(&line);
        let pointer = if line == scene.state.line {
            " ❯"
        } else if is_selected {
            " ┃"
        } else {
            "  "
        };
        let numbers = self.text(
            &gutter(document, line),
            if is_selected || line == scene.state.line { Role::Accent } else { Role::Dim },
        );
        let lead = self.text(pointer, Role::Accent).join(numbers).clip(host, self.width / 2);
        let (indent, width) = (lead.width(), self.width - lead.width() - 1);

        let open = match scene.state.editing {
            Some(Target::Slot(Slot::Comment(_, from, to))) if to == line => Some(from..=to),
            _ => None,
        };
        let mut notes = Vec::new();
        let ending_here =
            scene.sheet.comments(index).filter(|(lines, _)| *lines.end() == line && Some(lines) != open.as_ref());
        for (lines, text) in open
            .clone()
            .map(|lines| (lines, None))
            .into_iter()
            .chain(ending_here.map(|(lines, text)| (lines, Some(text))))
        {
            let range = if lines.start() == lines.end() { String::new() } else { format!("{} ", line_numbers(&lines)) };
            let label = Line::blank(indent).with(host, &format!("✎ {range}"), Role::Warning).clip(host, self.width - 5);
            let (room, limit) = (self.width - label.width() - 1, COMMENT_LINES.min(height.saturating_sub(1)).max(1));
            let written = text.map(|text| wrap_plain(host, text, Role::Warning, room, limit));
            notes.extend(hang(label, written.unwrap_or_else(|| self.editor("", room, limit))));
        }

        if self.viewport.document.len() > KEPT_LINES {
            self.viewport.document.clear();
        }
        let styled = self.viewport.document.remove(&line).unwrap_or_else(|| self.styled(document, line, width, height));
        let query = scene.state.search.as_ref().map(|search| fold(&search.query)).filter(|query| !query.is_empty());
        let shown = styled
            .iter()
            .take(height.saturating_sub(notes.len()).max(1))
            .map(|it| it.clone().marked(host, query.as_deref()));
        let block = hang(lead, shown.collect()).into_iter().chain(notes).take(height).collect();
        self.viewport.document.insert(line, styled);
        block
    }

    /// At least one row.
    fn styled(&self, document: &Document, line: usize, width: usize, height: usize) -> Vec<Line> {
        let source = shorten(document.line(line), LONGEST_LINE).replace('\t', "    ");
        let whole = match (&document.syntax, document.language_at(line)) {
            (Syntax::Diff, _) => {
                let first = line.saturating_sub(DIFF_REACH);
                let around = (first..document.line_count().min(line + DIFF_REACH))
                    .map(|at| shorten(document.line(at), LONGEST_LINE).replace('\t', "    ") + "\n");
                diff_lines(self.host, &around.collect::<String>()).0.swap_remove(line - first)
            }
            _ if document.is_fence(line) => self.text(&source, Role::Dim),
            (_, Some(language)) => TextBlock::code_line(self.host, &source, language),
            (_, None) => {
                let text = source.trim_start();
                let lead = Line::blank((source.len() - text.len()).min(width / 2));
                let room = width - lead.width();
                let mut document = TextBlock::new(self.host, &Text::new(text), true, room);
                let lines = document.window(self.host, 0..height, 0, room);
                return if lines.is_empty() { vec![Line::default()] } else { hang(lead, lines) };
            }
        };
        whole.continued(self.host, width, height)
    }
}

/// The source's number or, in a diff, those of its two sides.
fn gutter(document: &Document, line: usize) -> String {
    let Some(side) = document.side(line) else {
        return format!("{:>digits$}  ", line + 1, digits = document.line_count().to_string().len());
    };
    let number = |number: u32| if number == 0 { String::new() } else { number.to_string() };
    format!("{:>4} {:>4}  ", number(side.old), number(side.new))
}
