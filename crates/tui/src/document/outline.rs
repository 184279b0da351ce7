//! The list of a diff's files, or of a text's headings, and the line that stands for a file's header.

use askform_core::{DiffFile, Document, Label, shorten};

use crate::layout::{Line, Role};
use crate::scene::Page;
use crate::view::Hit;
use crate::view::painter::{Painter, emphasis};

impl Painter<'_> {
    /// `top` is the frame's line at which it starts.
    pub(super) fn outline(
        &mut self,
        (index, document): (usize, &Document),
        top: usize,
        width: usize,
        height: usize,
    ) -> Vec<Line> {
        let (state, sheet) = (self.scene.state, self.scene.sheet);
        let (parts, current) = (&state.shown.outline, state.shown.part_of(state.line));
        let (scroll, at) = (&mut self.viewport.outline, current.unwrap_or(0));
        scroll.start = scroll.start.clamp((at + 1).saturating_sub(height.max(1)), at);
        let commented: Vec<Option<usize>> =
            sheet.comments(index).map(|(lines, _)| state.shown.part_of(*lines.start())).collect();
        let mut lines = Vec::new();
        for part in scroll.fit(parts.len(), height) {
            let (is_current, file) = (current == Some(part), document.files().get(part));
            let sign = match (is_current, self.viewport.seen_files.contains(&part)) {
                (true, _) => self.text(" ❯ ", if state.is_in_outline { Role::Accent } else { Role::Dim }),
                (false, true) => self.text(" ✓ ", Role::Success),
                (false, false) => Line::blank(3),
            };
            let comments = commented.iter().filter(|&&it| it == Some(part)).count();
            let comments =
                if comments > 0 { self.text(&format!("✎{comments} "), Role::Warning) } else { Line::default() };
            let tail = comments.join(file.map(|file| self.size_of(document, part, file)).unwrap_or_default());
            let room = width.saturating_sub(sign.width() + tail.width() + 2);
            let title = match file {
                Some(file) => end_of(&Label::new(&file.path), room),
                None => shorten(&parts[part].1, room).replace(['*', '`'], ""),
            };
            self.viewport.add_hit(top + lines.len(), 0..width, Hit::Part(Page::Question(index), parts[part].0));
            let title = self.text(
                &title,
                emphasis(is_current && state.is_in_outline, if is_current { Role::Text } else { Role::Muted }),
            );
            lines.push(sign.join(title).with_tail(self.host, tail, width - 1));
        }
        lines
    }

    /// How many lines it adds and removes, or why none show.
    fn size_of(&self, document: &Document, index: usize, file: &DiffFile) -> Line {
        let word = match self.scene.state.shown.fold_at(file.body) {
            _ if document.is_file_as_before(index) => "round.unchanged",
            _ if file.is_binary => "diff.binary",
            Some(_) if file.body < file.lines.end => "diff.folded",
            _ if file.added + file.removed == 0 => {
                return self.text(
                    &file
                        .facts(self.lang)
                        .into_iter()
                        .next()
                        .map(|it| shorten(&it, 20).into_owned())
                        .unwrap_or_default(),
                    Role::Dim,
                );
            }
            _ => return self.counts(file.added, file.removed),
        };
        self.text(self.lang.text(word), Role::Dim)
    }

    pub(crate) fn counts(&self, added: usize, removed: usize) -> Line {
        self.text(&format!("+{added} "), Role::Success).with(self.host, &format!("−{removed}"), Role::Error)
    }

    /// Its name, and what has happened to it.
    pub(super) fn file_title(&self, document: &Document, index: usize, width: usize) -> Line {
        let file = &document.files()[index];
        let is_folded = file.body < file.lines.end && self.scene.state.shown.fold_at(file.body).is_some();
        let states = [(document.is_file_as_before(index), "round.asBefore"), (is_folded, "diff.folded")];
        let states = states.into_iter().filter(|&(holds, _)| holds).map(|(_, key)| self.lang.text(key).to_owned());
        let facts = file.facts(self.lang).into_iter().chain(states).map(|fact| self.text(&fact, Role::Warning));
        let counts = (file.added + file.removed > 0).then(|| self.counts(file.added, file.removed));
        let facts = self.separated(facts.chain(counts));
        let title = end_of(&Label::new(&file.title()), width.saturating_sub(facts.width() + 3).max(width / 2));
        self.separated(
            [self.text(&title, Role::Heading.bold())].into_iter().chain(Some(facts).filter(|it| it.width() > 0)),
        )
        .clip(self.host, width)
    }
}

/// A path's end says the most.
fn end_of(path: &str, length: usize) -> String {
    match path.chars().count().checked_sub(length) {
        Some(extra @ 1..) => std::iter::once('…').chain(path.chars().skip(extra + 1)).collect(),
        _ => path.to_owned(),
    }
}
