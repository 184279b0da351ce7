//! Styled lines, measured the way the host's terminal code measures them.

use std::sync::Arc;

use askform_core::{graphemes, is_unprintable};

/// What the engine needs from whoever shows it.
pub trait Host {
    /// The columns that one non-ASCII grapheme takes.
    fn grapheme_width(&self, grapheme: &str) -> usize;

    /// Tokens that cover `code` from its start, or none for a language that the host does not know.
    fn highlight(&self, code: &str, language: &str) -> Vec<Token>;

    /// Lays out the open editor at this width. Its lines then appear in the frame as [`Role::Editor`] spans.
    fn editor(&self, width: usize) -> EditorShape;

    /// The names in a folder, whose path may start with `~`. `None` for anything else.
    fn names_in(&self, _folder: &str) -> Option<Vec<String>> {
        None
    }

    /// Mermaid source as lines of box drawing, if the host can draw it whole and at once.
    fn diagram(&self, _source: &str) -> Option<String> {
        None
    }
}

/// The same host, without its highlighter.
pub(crate) struct Colourless<'a>(pub &'a dyn Host);

impl Host for Colourless<'_> {
    fn grapheme_width(&self, grapheme: &str) -> usize {
        self.0.grapheme_width(grapheme)
    }

    fn highlight(&self, _: &str, _: &str) -> Vec<Token> {
        Vec::new()
    }

    fn editor(&self, width: usize) -> EditorShape {
        self.0.editor(width)
    }

    fn diagram(&self, source: &str) -> Option<String> {
        self.0.diagram(source)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub bytes: usize,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EditorShape {
    pub lines: usize,
    pub cursor_line: usize,
}

/// What a span means. The host gives it a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Text,
    Accent,
    Muted,
    Dim,
    Success,
    Warning,
    Error,
    Border,
    Heading,
    Link,
    Code,
    CodeBlock,
    Quote,
    Bullet,
    /// A colour from the host's highlighter, by the host's own number.
    Syntax(usize),
    /// Blank space that the host fills with this line of its editor.
    Editor(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub role: Role,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strike: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub style: Style,
    pub width: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub(crate) spans: Vec<Span>,
    /// Some of its text was left out for lack of room.
    pub(crate) is_cut: bool,
    /// Where the links in it may lead.
    pub(crate) links: Option<Arc<[String]>>,
}

impl Role {
    pub fn bold(self) -> Style {
        Style { bold: true, ..self.into() }
    }
}

impl From<Role> for Style {
    fn from(role: Role) -> Self {
        Self { role, ..Self::default() }
    }
}

impl Line {
    pub fn of(host: &dyn Host, text: &str, style: impl Into<Style>) -> Self {
        Self::default().with(host, text, style)
    }

    pub(crate) fn blank(width: usize) -> Self {
        Self::default().pad(width)
    }

    pub fn rule(width: usize) -> Self {
        Self { spans: vec![Span { text: "─".repeat(width), style: Role::Border.into(), width }], ..Self::default() }
    }

    pub(crate) fn editor(line: usize, width: usize) -> Self {
        Self {
            spans: vec![Span { text: " ".repeat(width), style: Role::Editor(line).into(), width }],
            ..Self::default()
        }
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn width(&self) -> usize {
        self.spans.iter().map(|span| span.width).sum()
    }

    /// Appends text. Every span is made here, so nothing unprintable reaches a frame, whatever its source:
    /// markdown can spell ESC as `&#27;`.
    pub fn with(mut self, host: &dyn Host, text: &str, style: impl Into<Style>) -> Self {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            if !text.is_empty() {
                self.spans.push(Span { text: text.to_owned(), style: style.into(), width: text.len() });
            }
            return self;
        }
        let text = text.replace(is_unprintable, "");
        if !text.is_empty() {
            self.spans.push(Span { width: measure(host, &text), text, style: style.into() });
        }
        self
    }

    pub fn join(mut self, other: Self) -> Self {
        self.spans.extend(other.spans);
        self.is_cut |= other.is_cut;
        self.links = other.links.or(self.links);
        self
    }

    /// Adds spaces up to `width`.
    pub fn pad(mut self, width: usize) -> Self {
        let missing = width.saturating_sub(self.width());
        if missing > 0 {
            self.spans.push(Span { text: " ".repeat(missing), style: Style::default(), width: missing });
        }
        self
    }

    /// Cuts the line to `width`, ending in `…` if that loses anything.
    pub fn clip(self, host: &dyn Host, width: usize) -> Self {
        if self.width() <= width { self } else { self.window(host, 0, width) }
    }

    /// Clips the line to leave room for `tail`, which it puts at the right edge.
    pub fn with_tail(self, host: &dyn Host, tail: Self, width: usize) -> Self {
        if tail.spans.is_empty() {
            return self.clip(host, width);
        }
        let room = width.saturating_sub(tail.width());
        self.clip(host, room.saturating_sub(1)).pad(room).join(tail).clip(host, width)
    }

    /// In rows of `width`, each but the first after a mark. The last of `max_rows` has all the rest, however wide.
    pub(crate) fn continued(self, host: &dyn Host, width: usize, max_rows: usize) -> Vec<Self> {
        const MARK: &str = "↪ ";
        if self.width() <= width || width < 8 {
            return vec![self];
        }
        let (mut rows, mut row, mut used) = (Vec::new(), Self::default(), 0);
        for span in &self.spans {
            let mut piece = String::new();
            for grapheme in graphemes(&span.text) {
                let size = measure_grapheme(host, grapheme);
                if used + size > width && rows.len() + 1 < max_rows {
                    rows.push(row.with(host, &std::mem::take(&mut piece), span.style));
                    row = Self::of(host, MARK, Role::Dim);
                    used = row.width();
                }
                piece.push_str(grapheme);
                used += size;
            }
            row = row.with(host, &piece, span.style);
        }
        rows.push(row);
        rows
    }

    /// The `width` columns from `start`, without splitting a grapheme, and with `…` if more follows.
    pub(crate) fn window(&self, host: &dyn Host, start: usize, width: usize) -> Self {
        let overflows = self.width() > start + width;
        if start == 0 && !overflows {
            return self.clone();
        }
        let end = (start + width).saturating_sub(usize::from(overflows));
        let (mut out, mut column) = (Self { links: self.links.clone(), ..Self::default() }, 0);
        for span in &self.spans {
            let mut kept = String::new();
            for grapheme in graphemes(&span.text) {
                let left = column;
                column += measure_grapheme(host, grapheme);
                if column > end {
                    break;
                } else if left >= start {
                    kept.push_str(grapheme);
                } else if column > start {
                    kept.push_str(&" ".repeat(column - start));
                }
            }
            // Part of an editor's line cannot be drawn, so its space stays blank.
            let is_cut_editor = column > end && matches!(span.style.role, Role::Editor(_));
            out = out.with(host, &kept, if is_cut_editor { Style::default() } else { span.style });
            if column > end {
                break;
            }
        }
        out.is_cut = overflows || self.is_cut;
        if overflows && width > 0 { out.with(host, "…", Role::Dim) } else { out }
    }
}

pub(crate) fn measure(host: &dyn Host, text: &str) -> usize {
    if text.is_ascii() { text.len() } else { graphemes(text).map(|grapheme| measure_grapheme(host, grapheme)).sum() }
}

pub(crate) fn measure_grapheme(host: &dyn Host, grapheme: &str) -> usize {
    if grapheme.len() == 1 { 1 } else { host.grapheme_width(grapheme) }
}

/// Puts `lead` before the first line and indents the others to match.
pub(crate) fn hang(lead: Line, lines: Vec<Line>) -> Vec<Line> {
    let indent = lead.width();
    let mut lines = lines.into_iter();
    let first = lead.join(lines.next().unwrap_or_default());
    [first].into_iter().chain(lines.map(|line| Line::blank(indent).join(line))).collect()
}
