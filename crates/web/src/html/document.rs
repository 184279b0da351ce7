//! A question's document. It is styled, yet every line stays the line that it is in the source.

use askform_core::{Document, Syntax, shorten};

use super::markdown::Markup;
use super::text::escaped;
use crate::wire::{DocumentLine, Html};

pub(crate) const BLOCK_LINES: usize = 100;
const LINE_LENGTH: usize = 20_000;

impl Markup {
    pub(crate) fn document_block(&mut self, document: &Document, block: usize) -> Vec<DocumentLine> {
        let start = block.saturating_mul(BLOCK_LINES).min(document.line_count());
        let lines: Vec<usize> = (start..document.line_count().min(start + BLOCK_LINES)).collect();
        let language = |line: usize| match document.syntax {
            Syntax::Diff => Some("diff"),
            _ => document.language_at(line).filter(|_| !document.is_fence(line)),
        };
        let mut styled = Vec::new();
        for run in lines.chunk_by(|&a, &b| language(a) == language(b)) {
            if let Some(language) = language(run[0]) {
                let code: Vec<_> = run.iter().map(|&line| shorten(document.line(line), LINE_LENGTH)).collect();
                let code = self.code_lines(&code.join("\n"), language).into_iter();
                styled.extend(code.map(|(class, html)| (if class.is_empty() { "code" } else { class }, html)));
            } else {
                styled.extend(run.iter().map(|&line| self.prose_line(document, line)));
            }
        }
        let sides = |line| document.side(line).map(|side| (side.old, side.new));
        lines
            .iter()
            .zip(styled)
            .map(|(&line, (class, html))| DocumentLine { html: Html(html), class, sides: sides(line) })
            .collect()
    }

    fn prose_line(&mut self, document: &Document, line: usize) -> (&'static str, String) {
        let text = shorten(document.line(line), LINE_LENGTH);
        if document.is_fence(line) {
            let opening =
                (0..line).rev().find(|&earlier| document.is_fence(earlier)).filter(|&opening| opening + 1 < line);
            let fenced = opening.zip(document.language_at(line));
            let picture =
                fenced.and_then(|(opening, language)| self.picture(document.lines(opening + 1..=line - 1), language));
            return ("fence", escaped(&text) + &picture.unwrap_or_default());
        }
        let body = text.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
        let word = body.split(' ').next().unwrap_or("");
        let is_heading = word.starts_with('#') && word.bytes().all(|byte| byte == b'#');
        let is_item = matches!(word, "-" | "*" | "+")
            || word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
        let body = if is_heading || is_item { body[word.len()..].trim_start() } else { body };
        if body.starts_with('|') {
            return ("code", escaped(&text));
        }
        let inline =
            self.render(body).and_then(|html| Some(html.strip_prefix("<p>")?.strip_suffix("</p>")?.to_owned()));
        let lead = escaped(&text[..text.len() - body.len()]);
        let html = format!("<span class=\"muted\">{lead}</span>{}", inline.unwrap_or_else(|| escaped(body)));
        (if is_heading { "heading" } else { "" }, html)
    }
}
