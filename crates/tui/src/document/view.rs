//! A question's document, with its line numbers and its comments, over the options in brief.

use askform_core::{Command, Document, LineKind, Row, Slot, shorten, visible};

use crate::layout::{Line, Role, changed_words, fold, hang, wrap_plain};
use crate::scene::{Page, Target};
use crate::view::Hit;
use crate::view::list::List;
use crate::view::painter::Painter;

const KEPT_LINES: usize = 512;
const COMMENT_LINES: usize = 6;
/// From this width a diff's files are listed beside it.
const WIDE: usize = 100;

const VERDICT_GAP: &str = "   ";

/// Where the lines of one frame's document are drawn.
#[derive(Clone, Copy)]
struct Pane<'a> {
    question: usize,
    document: &'a Document,
    width: usize,
    height: usize,
}

impl Painter<'_> {
    pub(crate) fn document(&mut self, index: usize, room: usize) {
        let scene = self.scene;
        let Some(document) = scene.document() else { return };
        let (end, gap) = (self.lines.len() + room, usize::from(self.is_roomy));
        let (form, question) = (scene.sheet.form(), scene.sheet.question(index));
        self.prose(&[(&question.prompt, false)], (room / 6).max(1), true);
        let own = question.context.iter().map(|text| (text, false));
        let contexts: Vec<_> = own.chain(form.context_at(index).map(|text| (text, true))).collect();
        self.prose(&contexts, (room / 8).max(usize::from(!document.left_out.is_empty() && room > 3)), false);
        if let Some(path) = document.name.as_ref().filter(|_| document.is_outside) {
            self.push_inset(wrap_plain(self.host, path, Role::Warning, self.inner_width(), room / 4));
        }
        if let Some(round) = document.round() {
            self.push_inset(wrap_plain(
                self.host,
                &round.summary(self.lang),
                Role::Accent,
                self.inner_width(),
                room / 8,
            ));
        }
        self.lines.extend(std::iter::repeat_n(Line::default(), gap));
        self.viewport.preview.fit(0, 0);

        let verdicts = self.verdicts(index, (room / 4).max(1));
        let (top, height) = (self.lines.len(), end.saturating_sub(self.lines.len() + verdicts.len() + gap).max(1));
        let has_side = self.width >= WIDE && (document.files().len() > 1 || scene.state.is_in_outline);
        let side = if has_side { (self.width / 4).clamp(30, 48) } else { 0 };
        let lines = if scene.state.is_in_outline && !has_side {
            self.outline((index, document), top, self.width, height)
        } else {
            let listed = self.listed(Pane { question: index, document, width: self.width - side, height }, (side, top));
            if has_side { self.beside_outline((index, document), listed, (side, height)) } else { listed }
        };
        let used = if self.viewport.list.overflows() { height } else { lines.len() };
        self.lines.extend(lines);
        self.lines.resize(top + used + gap, Line::default());
        for row in verdicts {
            let mut line = Line::blank(1);
            for (choice, verdict) in row {
                let start = line.width();
                line = line.join(verdict).with(self.host, VERDICT_GAP, Role::Text);
                self.viewport.add_hit(
                    self.lines.len(),
                    start..line.width(),
                    Hit::Row(Page::Question(index), Row::Choice(choice)),
                );
            }
            self.lines.push(line);
        }
    }

    fn beside_outline(
        &mut self,
        of: (usize, &Document),
        lines: Vec<Line>,
        (side, height): (usize, usize),
    ) -> Vec<Line> {
        let parts = self.outline(of, self.lines.len(), side - 1, height);
        let (count, mut parts, mut lines) = (parts.len().max(lines.len()), parts.into_iter(), lines.into_iter());
        let row = |_| {
            parts
                .next()
                .unwrap_or_default()
                .pad(side - 1)
                .with(self.host, "│", Role::Border)
                .join(lines.next().unwrap_or_default())
        };
        (0..count).map(row).collect()
    }

    /// The lines in view, which start at this column and line of the frame.
    fn listed(&mut self, pane: Pane<'_>, (left, top): (usize, usize)) -> Vec<Line> {
        let (state, Pane { document, width, height, .. }) = (self.scene.state, pane);
        let rows = &state.shown.rows;
        if std::mem::replace(&mut self.viewport.document_width, width) != width {
            self.viewport.document.clear();
        }
        let listed = self.list(&List {
            count: rows.len(),
            cursor: Some(state.shown.row_of(state.line)),
            height,
            block: &|painter, row| painter.document_block(pane, rows[row]),
            pinned: &|painter, row| {
                let file =
                    document.file_index(rows[row]).filter(|&file| document.files()[file].lines.start < rows[row])?;
                Some(Line::blank(3).join(painter.file_title(document, file, width - 4)))
            },
        });
        for (y, line) in (top..).zip(&listed).filter_map(|(y, (row, _))| Some((y, rows[(*row)?]))) {
            self.viewport.add_hit(y, left..self.width, Hit::Line(Page::Question(pane.question), line));
            let has_ended = |&file: &usize| {
                line + 1 >= document.files()[file].lines.end
                    || document.files()[file].body == document.files()[file].lines.end
            };
            self.viewport.seen_files.extend(document.file_index(line).filter(has_ended));
        }
        listed.into_iter().map(|(_, line)| line.clip(self.host, width)).collect()
    }

    /// The options that a digit picks, on as many lines as they need, up to `most`.
    fn verdicts(&self, index: usize, most: usize) -> Vec<Vec<(usize, Line)>> {
        let (sheet, mut rows, mut used) = (self.scene.sheet, vec![Vec::new()], 1);
        let question = sheet.question(index);
        for (number, choice) in
            question.choices().iter().enumerate().take(if sheet.rows_of(index).is_some() { 0 } else { 9 })
        {
            let is_picked = sheet.is_picked(index, number);
            let mark = format!("{} ", question.traits().marks[usize::from(is_picked)]);
            let verdict = self
                .text(&format!("{} ", number + 1), Role::Dim)
                .with(self.host, &mark, if is_picked { Role::Success } else { Role::Dim })
                .with(self.host, &shorten(&choice.label, (self.width / 2).max(24)), Role::Text);
            if number > 0 && used + verdict.width() > self.width && rows.len() < most {
                rows.push(Vec::new());
                used = 1;
            }
            used += verdict.width() + VERDICT_GAP.len();
            if let Some(row) = rows.last_mut() {
                row.push((number, verdict));
            }
        }
        rows
    }

    /// A line, after those that it has replaced since the last round, and before the comments that end there.
    fn document_block(&mut self, pane: Pane<'_>, line: usize) -> Vec<Line> {
        let (scene, host, Pane { document, height, .. }) = (self.scene, self.host, pane);
        let is_selected = scene.state.anchor.is_some() && scene.selected_lines().contains(&line);
        let is_cursor = line == scene.state.line;
        let pointer = self.text(
            if is_cursor {
                " ❯"
            } else if is_selected {
                " ┃"
            } else {
                "  "
            },
            Role::Accent,
        );
        let numbers =
            self.text(&gutter(document, line), if is_selected || is_cursor { Role::Accent } else { Role::Dim });
        let lead = pointer.clone().join(numbers).join(self.round_sign(document, line)).clip(host, pane.width / 2);
        let (indent, width) = (lead.width(), pane.width - lead.width() - 1);
        let notes = self.comments_on(pane, line, indent);

        let file = document.file_index(line).filter(|&file| document.files()[file].lines.start == line);
        let own = if let Some(file) = file {
            vec![pointer.with(host, " ", Role::Text).join(self.file_title(document, file, pane.width - 4))]
        } else if let Some(lines) = scene.state.shown.fold_at(line) {
            let folded = self
                .with_key(&format!("⋯ {}", self.lang.fill("round.folded", &[("n", &lines.len())])), Command::FoldLines);
            vec![pointer.pad(indent).with(host, &folded, Role::Dim)]
        } else {
            if self.viewport.document.len() > KEPT_LINES {
                self.viewport.document.clear();
            }
            let styled =
                self.viewport.document.remove(&line).unwrap_or_else(|| self.styled(document, line, width, height));
            let query = scene.state.search.as_ref().map(|search| fold(&search.query)).filter(|query| !query.is_empty());
            let shown = styled.iter().take(height.saturating_sub(notes.len()).max(1));
            let own = hang(lead, shown.map(|it| it.clone().marked(host, query.as_deref())).collect());
            self.viewport.document.insert(line, styled);
            own
        };
        let room = height.saturating_sub(own.len() + notes.len() + 1);
        let before = self.removed_lines(pane, line, indent, room);
        let after = if line + 1 == document.line_count() {
            self.removed_lines(pane, line + 1, indent, room - before.len())
        } else {
            Vec::new()
        };
        [before, own, notes, after].into_iter().flatten().take(height).collect()
    }

    /// What marks a line as new since the last round. A diff has plus signs of its own.
    fn round_sign(&self, document: &Document, line: usize) -> Line {
        let is_new = document.round().is_some_and(|round| round.is_new(line));
        match document.diff_line(line).map(|it| it.kind) {
            Some(LineKind::Added | LineKind::Removed) if is_new => self.text("▌", Role::Accent),
            None if is_new => self.text("+ ", Role::Success.bold()),
            None if document.round().is_some() => Line::blank(2),
            _ => Line::blank(1),
        }
    }

    /// The lines that stood before this one in the last round, in at most `room` rows.
    fn removed_lines(
        &self,
        Pane { document, width, .. }: Pane<'_>,
        line: usize,
        indent: usize,
        room: usize,
    ) -> Vec<Line> {
        let (Some(round), mut rows) = (document.round(), Vec::new()) else { return Vec::new() };
        let removed = round.removed_before(line);
        let lead = || Line::blank(indent.saturating_sub(2)).with(self.host, "− ", Role::Error.bold());
        for (offset, old) in removed.iter().enumerate() {
            let old = visible(old);
            let new = round
                .revision_at(line)
                .filter(|it| offset < it.lines.len())
                .map(|_| visible(document.line(line + offset)));
            let marked = self
                .text(&old, Role::Error)
                .underlined(self.host, &new.map(|new| changed_words(&old, &new)).unwrap_or_default());
            let wrapped = self.wrapped(&marked, width - indent - 1, room.max(1));
            if rows.len() + wrapped.len() + usize::from(offset + 1 < removed.len()) > room {
                let rest = format!("⋯ {}", self.lang.count("form.lines", removed.len() - offset));
                rows.extend((rows.len() < room).then(|| lead().with(self.host, &rest, Role::Error)));
                break;
            }
            rows.extend(hang(lead(), wrapped));
        }
        rows
    }

    /// Those of the last round, and then the user's own.
    fn comments_on(
        &mut self,
        Pane { question, document, width, height }: Pane<'_>,
        line: usize,
        indent: usize,
    ) -> Vec<Line> {
        let (scene, host, limit) = (self.scene, self.host, COMMENT_LINES.min(height.saturating_sub(1)).max(1));
        let label = |text: &str, role| Line::blank(indent).with(host, &format!("✎ {text}"), role).clip(host, width - 5);
        let mut earlier = Vec::new();
        for (round, comment) in
            document.round().into_iter().flat_map(|round| round.comments.iter().map(move |it| (round, it)))
        {
            if comment.to == line {
                let text = format!("{}: {}", round.heading_of(comment, self.lang), comment.text);
                let lead = label("", Role::Muted);
                earlier
                    .extend(hang(lead.clone(), wrap_plain(host, &text, Role::Muted, width - lead.width() - 1, limit)));
            }
        }
        let open = match scene.state.editing {
            Some(Target::Slot(Slot::Comment(_, from, to))) if to == line => Some(from..=to),
            _ => None,
        };
        let written =
            scene.sheet.comments(question).filter(|(lines, _)| *lines.end() == line && Some(lines) != open.as_ref());
        let mut own = Vec::new();
        for (lines, text) in
            open.clone().map(|lines| (lines, None)).into_iter().chain(written.map(|(lines, text)| (lines, Some(text))))
        {
            let range =
                if lines.start() == lines.end() { String::new() } else { format!("{} ", document.label(&lines)) };
            let lead = label(&range, Role::Warning);
            let room = width - lead.width() - 1;
            let written = text.map(|text| wrap_plain(host, text, Role::Warning, room, limit));
            own.extend(hang(lead, written.unwrap_or_else(|| self.editor("", room, limit))));
        }
        // An open editor comes first when there is no room for all.
        earlier.truncate(height.saturating_sub(own.len() + 1));
        [earlier, own].concat()
    }

    /// The user's comments, for the page on which the verdict is chosen.
    pub(crate) fn comments_in_brief(&self, question: usize, room: usize) -> Vec<Line> {
        let (count, width) = (self.scene.sheet.comments(question).count(), self.inner_width());
        let (shown, has_quotes) = (if count > room { room.saturating_sub(1) } else { count }, 2 * count <= room);
        let mut lines = Vec::new();
        for note in self.scene.sheet.comment_notes(question).take(shown) {
            lines.extend(wrap_plain(self.host, &note.text(self.lang), Role::Warning, width, 1));
            lines.extend(
                note.quoted()
                    .filter(|_| has_quotes)
                    .map(|quote| self.text(&format!("  {}", visible(&quote)), Role::Dim).clip(self.host, width)),
            );
        }
        let more = format!("✎ {}", self.lang.fill("status.more", &[("n", &(count - shown))]));
        lines.extend((shown < count && room > 0).then(|| self.text(&more, Role::Warning)));
        lines
    }
}

/// The source's number or, in a diff, those of its two sides.
fn gutter(document: &Document, line: usize) -> String {
    let Some(side) = document.diff_line(line) else {
        return format!("{:>digits$} ", line + 1, digits = document.line_count().to_string().len());
    };
    let number = |number: u32| if number == 0 { String::new() } else { number.to_string() };
    format!("{:>4} {:>4} ", number(side.old), number(side.new))
}
