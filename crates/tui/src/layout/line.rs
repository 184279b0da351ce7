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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<'a> {
    pub text: &'a str,
    pub style: Style,
    pub width: usize,
}

/// A span whose text is in its line's. A frame copies and compares many lines, so each has one string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    bytes: usize,
    style: Style,
    width: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    text: String,
    stretches: Vec<Stretch>,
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
        Self::default().with_span(Span { text: &"─".repeat(width), style: Role::Border.into(), width })
    }

    pub(crate) fn editor(line: usize, width: usize) -> Self {
        Self::default().with_spaces(width, Role::Editor(line).into())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn spans(&self) -> impl ExactSizeIterator<Item = Span<'_>> {
        let mut rest = self.text.as_str();
        self.stretches.iter().map(move |&Stretch { bytes, style, width }| {
            let text;
            (text, rest) = rest.split_at(bytes);
            Span { text, style, width }
        })
    }

    pub(crate) fn styles_mut(&mut self) -> impl Iterator<Item = &mut Style> {
        self.stretches.iter_mut().map(|stretch| &mut stretch.style)
    }

    pub(crate) fn drop_last_span(&mut self) {
        let bytes = self.stretches.pop().map_or(0, |last| last.bytes);
        self.text.truncate(self.text.len() - bytes);
    }

    pub fn width(&self) -> usize {
        self.stretches.iter().map(|stretch| stretch.width).sum()
    }

    fn with_span(mut self, Span { text, style, width }: Span<'_>) -> Self {
        if !text.is_empty() {
            self.text.push_str(text);
            self.stretches.push(Stretch { bytes: text.len(), style, width });
        }
        self
    }

    fn with_spaces(mut self, width: usize, style: Style) -> Self {
        const SPACES: &str = "                                ";
        self.text.reserve(width);
        (0..width).step_by(SPACES.len()).for_each(|done| self.text.push_str(&SPACES[..SPACES.len().min(width - done)]));
        self.stretches.push(Stretch { bytes: width, style, width });
        self
    }

    /// Makes room for a line of this width, which then grows without being moved.
    pub(crate) fn with_room(width: usize) -> Self {
        const USUAL_SPANS: usize = 24;
        Self {
            text: String::with_capacity(width + width / 4),
            stretches: Vec::with_capacity(USUAL_SPANS),
            ..Self::default()
        }
    }

    /// Appends text. Every span is made here, so nothing unprintable reaches a frame, whatever its source:
    /// markdown can spell ESC as `&#27;`.
    pub fn with(self, host: &dyn Host, text: &str, style: impl Into<Style>) -> Self {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return self.with_span(Span { text, style: style.into(), width: text.len() });
        }
        let text = &text.replace(is_unprintable, "");
        self.with_span(Span { text, style: style.into(), width: measure(host, text) })
    }

    pub fn join(self, other: Self) -> Self {
        if self.stretches.capacity() == 0 && !self.is_cut && self.links.is_none() { other } else { self.then(&other) }
    }

    /// As [`Self::join`], for a line that is used again.
    pub(crate) fn then(mut self, other: &Self) -> Self {
        self.text.push_str(&other.text);
        self.stretches.extend_from_slice(&other.stretches);
        self.is_cut |= other.is_cut;
        self.links = other.links.clone().or(self.links);
        self
    }

    /// Adds spaces up to `width`.
    pub fn pad(self, width: usize) -> Self {
        let missing = width.saturating_sub(self.width());
        if missing > 0 { self.with_spaces(missing, Style::default()) } else { self }
    }

    /// Cuts the line to `width`, ending in `…` if that loses anything.
    pub fn clip(self, host: &dyn Host, width: usize) -> Self {
        if self.width() <= width { self } else { self.window(host, 0, width) }
    }

    /// Clips the line to leave room for `tail`, which it puts at the right edge.
    pub fn with_tail(self, host: &dyn Host, tail: Self, width: usize) -> Self {
        if tail.stretches.is_empty() {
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
        for span in self.spans() {
            let mut piece = String::new();
            for grapheme in graphemes(span.text) {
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
        for span in self.spans() {
            let mut kept = String::new();
            for grapheme in graphemes(span.text) {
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
