//! Turns markdown events into lines.

use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::source::{read_markdown, restore};
use super::table::{Cell, MAX_SPANS, Table, wrap_cell};
use super::{CodeChunk, TextBlock, diff, figures};
use crate::layout::line::{Host, Line, Role, Style};

const MAX_DEPTH: usize = 32;
const DIFF_ROWS: usize = 4;
const MAX_DIAGRAMS: usize = 3;
const MAX_ADDRESSES: usize = 32;
/// Deep nesting stops indenting when it would leave less than this for the text.
const MIN_TEXT_WIDTH: usize = 10;

/// `None` for markdown that is too deep, too intricate or shows nothing: all are better read as plain text.
pub(crate) fn render(host: &dyn Host, text: &str, width: usize) -> Option<TextBlock> {
    let mut renderer = Renderer {
        host,
        width,
        document: TextBlock::default(),
        runs: Vec::new(),
        styles: Vec::new(),
        margins: Vec::new(),
        lists: Vec::new(),
        links: Vec::new(),
        table: None,
        language: None,
        addresses: Vec::new(),
        diagrams: 0,
        wants_gap: false,
        spans: 0,
    };
    read_markdown(text, &mut |event| {
        renderer.event(event);
        (renderer.styles.len() <= MAX_DEPTH && renderer.spans <= MAX_SPANS).then_some(())
    })?;
    Some(renderer.document).filter(|document| document.len() > 0)
}

/// What a quote or a list item puts before its lines.
struct Margin {
    first: Option<Line>,
    rest: Line,
}

struct Renderer<'a> {
    host: &'a dyn Host,
    width: usize,
    document: TextBlock,
    /// The text of the block that is being read.
    runs: Cell,
    /// One per open tag.
    styles: Vec<Style>,
    margins: Vec<Margin>,
    /// The next number of each open list, or `None` for bullets.
    lists: Vec<Option<u64>>,
    /// The target of each open link, and where its text starts in `runs`.
    links: Vec<(String, usize)>,
    table: Option<Table>,
    language: Option<String>,
    /// Those in the block that is being read, which a terminal may open.
    addresses: Vec<String>,
    diagrams: usize,
    wants_gap: bool,
    spans: usize,
}

impl Renderer<'_> {
    fn event(&mut self, event: Event<'_>) {
        let style = self.styles.last().copied().unwrap_or_default();
        match event {
            Event::Start(tag) => {
                let style = self.start(tag, style);
                self.styles.push(style);
            }
            Event::End(tag) => {
                self.styles.pop();
                self.end(tag);
            }
            Event::Code(code) => self.runs.push((restore(&code), Style { role: Role::Code, ..style })),
            Event::InlineHtml(html) if matches!(&*html, "<br>" | "<br/>" | "<br />") => {
                self.runs.push(("\n".into(), style));
            }
            // Anything in angle brackets is far more often a type or a placeholder than HTML.
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.runs.push((restore(&text), style));
            }
            // Models write one line per line that they mean.
            Event::SoftBreak | Event::HardBreak => self.runs.push(("\n".into(), style)),
            Event::TaskListMarker(done) => self.runs.push((if done { "[x] " } else { "[ ] " }.into(), style)),
            Event::Rule => {
                self.flush();
                self.emit(Line::rule(self.text_width()));
                self.wants_gap = true;
            }
            _ => {}
        }
    }

    /// Opens a tag, and returns the style of the text inside it.
    fn start(&mut self, tag: Tag<'_>, style: Style) -> Style {
        match tag {
            Tag::Emphasis => return Style { italic: true, ..style },
            Tag::Strong => return Style { bold: true, ..style },
            Tag::Strikethrough => return Style { strike: true, ..style },
            Tag::Link { ref dest_url, .. } | Tag::Image { ref dest_url, .. } => {
                if matches!(tag, Tag::Image { .. }) {
                    self.runs.push(("▣ ".into(), Role::Muted.into()));
                }
                self.links.push((restore(dest_url), self.runs.len()));
                return Style { underline: true, ..style };
            }
            _ => self.flush(),
        }
        match tag {
            Tag::Heading { .. } => return Role::Heading.bold(),
            Tag::TableHead => return Style { bold: true, ..style },
            Tag::BlockQuote(_) => {
                self.gap();
                self.margins.push(Margin { first: None, rest: Line::of(self.host, "│ ", Role::Border) });
                return Style { role: Role::Quote, italic: true, ..style };
            }
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                self.gap();
                let number = self.lists.last_mut().and_then(|next| next.replace((*next)? + 1));
                let bullet = Line::of(self.host, &number.map_or("• ".into(), |n| format!("{n}. ")), Role::Bullet);
                self.margins.push(Margin { rest: Line::blank(bullet.width()), first: Some(bullet) });
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                self.language = info
                    .split([' ', ',', ':', '{'])
                    .next()
                    .filter(|name| (1..=32).contains(&name.len()))
                    .map(str::to_lowercase);
            }
            Tag::Table(alignments) => self.table = Some(Table::new(alignments)),
            _ => {}
        }
        style
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::TableHead | TagEnd::TableRow => {}
            TagEnd::Link | TagEnd::Image => self.end_link(),
            TagEnd::TableCell => {
                if let Some(table) = &mut self.table {
                    table.push(std::mem::take(&mut self.runs));
                }
            }
            TagEnd::Item => {
                self.flush();
                if self.margins.last().is_some_and(|margin| margin.first.is_some()) {
                    self.emit(Line::default());
                }
                self.margins.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.wants_gap |= self.lists.is_empty();
            }
            _ => {
                self.end_block(tag);
                self.wants_gap = true;
            }
        }
    }

    fn end_block(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::CodeBlock => self.code(),
            TagEnd::BlockQuote(_) => drop(self.margins.pop()),
            TagEnd::Table => {
                let lines = self.table.take().map(|table| table.lines(self.host, self.text_width()));
                self.emit_fixed(lines.unwrap_or_default());
            }
            _ => self.flush(),
        }
    }

    /// Shows where a link leads, unless its text already says so.
    fn end_link(&mut self) {
        let Some((target, start)) = self.links.pop() else { return };
        let text: String = self.runs.iter().skip(start).map(|(text, _)| text.as_str()).collect();
        let address = (target.clone(), Style::from(Role::Link));
        if text == target || text.is_empty() {
            self.runs.truncate(start);
            self.runs.push(address);
        } else if !target.is_empty() {
            self.runs.extend([(" (".into(), Role::Dim.into()), address, (")".into(), Role::Dim.into())]);
        }
        let is_web = target.starts_with("https://") || target.starts_with("http://");
        let is_plain = target.len() <= 2000 && target.bytes().all(|byte| byte.is_ascii_graphic());
        if is_web && is_plain && self.addresses.len() < MAX_ADDRESSES && !self.addresses.contains(&target) {
            self.addresses.push(target);
        }
    }

    fn code(&mut self) {
        let code: String = self.runs.drain(..).map(|(text, _)| text).collect();
        self.gap();
        let (host, first, language) = (self.host, self.document.len(), self.language.take());
        let plain = |text: &str, role: Role| text.lines().map(|line| Line::of(host, line, role)).collect();
        self.diagrams += usize::from(language.as_deref() == Some("mermaid"));
        let lines: Vec<Line> = match language.as_deref() {
            Some("diff" | "patch" | "udiff") => {
                let (lines, changed) = diff::lines(host, &code);
                // What has changed is often at the end of a line, so these wrap.
                let rows: Vec<_> =
                    lines.into_iter().map(|line| line.continued(host, self.text_width(), DIFF_ROWS)).collect();
                let point = changed.map(|line| first + rows[..line].iter().map(Vec::len).sum::<usize>());
                self.document.point = self.document.point.or(point);
                rows.concat()
            }
            Some("mermaid") => {
                let drawing = if self.diagrams <= MAX_DIAGRAMS { figures::diagram(host, &code) } else { None };
                drawing.map_or_else(|| plain(&code, Role::CodeBlock), |drawing| plain(drawing.trim_end(), Role::Text))
            }
            language => {
                self.document
                    .plain_code
                    .extend(language.into_iter().flat_map(|name| CodeChunk::split(name, &code, first)));
                plain(&code, Role::CodeBlock)
            }
        };
        self.emit_fixed(lines);
    }

    fn emit_fixed(&mut self, lines: Vec<Line>) {
        for line in lines {
            self.document.fixed_width = self.document.fixed_width.max(self.margin_width() + line.width());
            self.emit(line);
        }
    }

    fn flush(&mut self) {
        let runs = std::mem::take(&mut self.runs);
        let links: Option<Arc<[String]>> =
            (!self.addresses.is_empty()).then(|| std::mem::take(&mut self.addresses).into());
        for mut line in wrap_cell(self.host, &runs, self.text_width()) {
            line.links.clone_from(&links);
            self.emit(line);
        }
    }

    /// Leaves a blank line if the last block asked for one.
    fn gap(&mut self) {
        if std::mem::take(&mut self.wants_gap) {
            let margin = self.margins.iter().fold(Line::default(), |line, margin| line.join(margin.rest.clone()));
            self.document.lines.push(margin.clip(self.host, self.margin_width()));
        }
    }

    fn emit(&mut self, line: Line) {
        self.spans += line.spans().len() + self.margins.len();
        if self.spans > MAX_SPANS {
            return;
        }
        self.gap();
        let parts = self.margins.iter_mut().map(|margin| margin.first.take().unwrap_or_else(|| margin.rest.clone()));
        let margin = parts.fold(Line::default(), Line::join);
        let margin = margin.window(self.host, margin.width() - self.margin_width(), self.margin_width());
        self.document.lines.push(margin.join(line));
    }

    fn margin_width(&self) -> usize {
        let wanted: usize = self.margins.iter().map(|margin| margin.rest.width()).sum();
        wanted.min(self.width.saturating_sub(MIN_TEXT_WIDTH))
    }

    fn text_width(&self) -> usize {
        self.width - self.margin_width()
    }
}
