//! A question's document. It is styled, yet every line stays the line that it is in the source.

use std::ops::Range;

use askform_core::{Document, LineKind, Syntax, table_cells, visible};
use askform_tui::changed_words;

use super::code::marked;
use super::markdown::Markup;
use super::text::{directed, escaped};
use crate::wire::{DocumentLine, Html};

pub(crate) const BLOCK_LINES: usize = 100;
/// Of the lines that one change has removed.
const REMOVED_LINES: usize = 500;
/// A column counts as at most this many characters wide.
const WIDEST_COLUMN: usize = 40;

impl Markup {
    /// At most a block of them.
    pub(crate) fn document_lines(&mut self, document: &Document, lines: Range<usize>) -> Vec<DocumentLine> {
        let lines: Vec<usize> = (lines.start..lines.end.min(document.line_count())).take(BLOCK_LINES).collect();
        let name = document.name.as_deref().unwrap_or("");
        name[..name.rfind('/').map_or(0, |slash| slash + 1)].clone_into(&mut self.folder);
        let language = |line: usize| match document.diff_line(line).map(|it| it.kind) {
            Some(LineKind::Header | LineKind::Hunk | LineKind::Other) => Some(""),
            _ => document.language_at(line).filter(|_| !document.is_fence(line)),
        };
        let mut styled = Vec::new();
        for run in lines.chunk_by(|&a, &b| language(a) == language(b)) {
            match language(run[0]) {
                Some(language) => styled.extend(self.code_run(document, run, language)),
                None => styled.extend(run.iter().map(|&line| self.prose_line(document, line))),
            }
        }
        self.folder.clear();
        let with_round = |(&line, styled): (&usize, DocumentLine)| DocumentLine {
            sides: document.diff_line(line).map(|it| (it.old, it.new)),
            is_new: document.round().is_some_and(|round| round.is_new(line)),
            before: removed_before(document, line),
            after: if line + 1 == document.line_count() { removed_before(document, line + 1) } else { Vec::new() },
            ..styled
        };
        lines.iter().zip(styled).map(with_round).collect()
    }

    fn code_run(&mut self, document: &Document, run: &[usize], language: &str) -> Vec<DocumentLine> {
        let code: Vec<String> = run.iter().map(|&line| visible(document.marks_and_code(line).1)).collect();
        let marks = |index: usize| changes_in(document, run[index], &code[index]);
        // The diff of a diff has marks of its own already.
        let language =
            if document.syntax == Syntax::Diff && matches!(language, "diff" | "patch") { "" } else { language };
        let line = |(&line, (class, html)): (&usize, (&'static str, String))| {
            let class = match document.diff_line(line).map(|it| it.kind) {
                Some(LineKind::Added) => "added",
                Some(LineKind::Removed) => "removed",
                Some(LineKind::Header | LineKind::Hunk | LineKind::Other) => "hunk",
                Some(LineKind::Context) | None => Some(class).filter(|class| !class.is_empty()).unwrap_or("code"),
            };
            DocumentLine { html: Html(html), class, ..DocumentLine::default() }
        };
        run.iter().zip(self.code_lines(&code.join("\n"), language, &marks)).map(line).collect()
    }

    fn prose_line(&mut self, document: &Document, line: usize) -> DocumentLine {
        let (text, plain) = (visible(document.line(line)), |class, html| DocumentLine {
            html: Html(html),
            class,
            ..DocumentLine::default()
        });
        if document.is_fence(line) {
            let picture = document.block_closed_by(line).and_then(|(language, code)| self.picture(code, language));
            return plain("fence", escaped(&text) + &picture.unwrap_or_default());
        } else if let Some(row) = self.table_row(document, line) {
            return row;
        }
        let changes = changes_in(document, line, &text);
        let body = text.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
        let word = body.split(' ').next().unwrap_or("");
        let is_heading = word.starts_with('#') && word.bytes().all(|byte| byte == b'#');
        let is_item = matches!(word, "-" | "*" | "+")
            || word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
        let body = if is_heading || is_item { body[word.len()..].trim_start() } else { body };
        let html = if changes.is_empty() {
            format!("<span class=\"muted\">{}</span>{}", escaped(&text[..text.len() - body.len()]), self.inline(body))
        } else {
            marked(&text, 0, &changes)
        };
        plain(if is_heading { "heading" } else { "" }, directed(&text, html))
    }

    /// What is no paragraph by itself stays as it is written.
    fn inline(&mut self, text: &str) -> String {
        let html = self.render(text).and_then(|html| Some(html.strip_prefix("<p>")?.strip_suffix("</p>")?.to_owned()));
        html.unwrap_or_else(|| escaped(text))
    }

    fn table_row(&mut self, document: &Document, line: usize) -> Option<DocumentLine> {
        let table = document.table_at(line)?;
        let (lengths, mut cells) = (document.column_lengths(table.clone()), table_cells(document.line(line)));
        let class = match line - table.start {
            _ if cells.len() > lengths.len() => return None,
            0 => "cells head",
            1 => return Some(DocumentLine { class: "cells rule", ..DocumentLine::default() }),
            _ => "cells",
        };
        cells.resize(lengths.len(), String::new());
        let cells = cells
            .iter()
            .zip(lengths)
            .map(|(cell, length)| (Html(self.inline(&visible(cell))), length.min(WIDEST_COLUMN) + 4));
        Some(DocumentLine { class, cells: cells.collect(), ..DocumentLine::default() })
    }
}

/// The words of a line that differ from the one that it has replaced: in the diff, or since the last round.
fn changes_in(document: &Document, line: usize, text: &str) -> Vec<Range<usize>> {
    let partner = document.partner(line).or_else(|| document.round()?.partner(line));
    partner.map(|partner| changed_words(text, &visible(partner))).unwrap_or_default()
}

fn removed_before(document: &Document, line: usize) -> Vec<Html> {
    let Some(round) = document.round() else { return Vec::new() };
    let removed = round.removed_before(line);
    let html = |(offset, old): (usize, &String)| {
        let (old, new) = (visible(old), round.revision_at(line).filter(|it| offset < it.lines.len()));
        Html(marked(
            &old,
            0,
            &new.map(|_| changed_words(&old, &visible(document.line(line + offset)))).unwrap_or_default(),
        ))
    };
    let more = (removed.len() > REMOVED_LINES).then(|| Html(format!("⋯ {}", removed.len() - REMOVED_LINES)));
    removed.iter().take(REMOVED_LINES).enumerate().map(html).chain(more).collect()
}
