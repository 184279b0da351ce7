//! Markdown, read as the terminal reads it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use askform_core::Lang;
use askform_session::plain_path;
use askform_tui::{drawable, read_markdown, restore};
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::code;
use super::figures::{Figure, mock_up};
use super::text::{directed, escaped};
use crate::wire::Html;

/// A deeper text is shown plain.
const MAX_DEPTH: usize = 32;
/// Links by reference can make much HTML of little text.
const MAX_GROWTH: usize = 60;
/// How many images and frames one form shows.
const MAX_FIGURES: usize = 400;
/// How much one response styles, colours and draws. The rest is plain, so that neither end is stalled.
const STYLED_BYTES: usize = 400 * 1024;
const COLOURED_BYTES: usize = 128 * 1024;
const MAX_DIAGRAMS: usize = 24;

#[derive(Default)]
struct Spent {
    styled: usize,
    coloured: usize,
    diagrams: usize,
}

pub(crate) struct Markup {
    id: String,
    secret: String,
    is_markdown: bool,
    pub lang: Lang,
    /// The folder of the document that is being drawn, in which its images lie.
    pub(super) folder: String,
    figures: BTreeMap<String, Figure>,
    spent: Spent,
}

/// The element that is being gathered as text.
enum Gathered {
    Code(String),
    Image(String),
}

impl Markup {
    pub(crate) fn new(id: &str, secret: &str, is_markdown: bool, lang: Lang) -> Self {
        Self {
            id: id.to_owned(),
            secret: secret.to_owned(),
            is_markdown,
            lang,
            folder: String::new(),
            figures: BTreeMap::new(),
            spent: Spent::default(),
        }
    }

    pub(crate) fn start_response(&mut self) {
        self.spent = Spent::default();
    }

    pub(crate) fn figure(&self, name: &str) -> Option<&Figure> {
        self.figures.get(name)
    }

    pub(crate) fn block(&mut self, text: &str) -> Html {
        let styled = if self.is_markdown { self.render(text) } else { None };
        let html = styled.unwrap_or_else(|| format!("<p class=\"plain\">{}</p>", escaped(text)));
        Html(directed(text, html))
    }

    /// `None` if it would show nothing, or is past a limit.
    pub(super) fn render(&mut self, source: &str) -> Option<String> {
        self.spent.styled = Some(self.spent.styled + source.len()).filter(|&bytes| bytes <= STYLED_BYTES)?;
        let (mut html, mut closers, mut is_head) = (String::new(), Vec::<&str>::new(), false);
        let mut places: Vec<Option<String>> = Vec::new();
        let mut gathering: Option<(Gathered, String, usize)> = None;
        read_markdown(source, &mut |event| {
            match (event, &mut gathering) {
                (Event::Text(text) | Event::Code(text), Some((_, gathered, _))) => gathered.push_str(&restore(&text)),
                (Event::Start(_), Some((.., depth))) => *depth += 1,
                (Event::End(_), Some((.., depth @ 1..))) => *depth -= 1,
                (Event::End(_), Some(_)) => match gathering.take()? {
                    (Gathered::Code(language), code, _) => html += &self.code(code.trim_end_matches('\n'), &language),
                    (Gathered::Image(address), name, _) => html += &self.image(&address, &name),
                },
                (_, Some(_)) => {}
                (Event::Start(Tag::CodeBlock(kind)), None) => {
                    let info =
                        if let CodeBlockKind::Fenced(info) = &kind { info.split([' ', ',']).next() } else { None };
                    gathering = Some((Gathered::Code(info.unwrap_or("").to_owned()), String::new(), 0));
                }
                (Event::Start(Tag::Image { dest_url, .. }), None) => {
                    gathering = Some((Gathered::Image(restore(&dest_url)), String::new(), 0));
                }
                (Event::Start(tag), None) => {
                    is_head |= tag == Tag::TableHead;
                    if let Tag::Link { dest_url, .. } = &tag {
                        places.push(Some(restore(dest_url)).filter(|address| !is_linked(address)));
                    }
                    let (opener, closer) = element(&tag, is_head);
                    html += &opener;
                    closers.push(closer);
                }
                (Event::End(tag), None) => {
                    is_head &= tag != TagEnd::TableHead;
                    html += closers.pop()?;
                    if let Some(place) = places.pop_if(|_| tag == TagEnd::Link).flatten() {
                        html += &shown_place(&html, &place);
                    }
                }
                (event, None) => html += &leaf(&event),
            }
            (closers.len() <= MAX_DEPTH && html.len() <= 1000 + MAX_GROWTH * source.len()).then_some(())
        })?;
        Some(html).filter(|html| !html.is_empty())
    }

    pub(super) fn code_lines(
        &mut self,
        code: &str,
        language: &str,
        marks: &dyn Fn(usize) -> Vec<Range<usize>>,
    ) -> Vec<(&'static str, String)> {
        // Setting a language up costs about as much as some lines of it.
        self.spent.coloured += code.len() + 500;
        code::lines(
            code,
            if self.spent.coloured <= COLOURED_BYTES || language == "diff" { language } else { "" },
            marks,
        )
    }

    /// A mock-up or a diagram, if the block is one.
    pub(super) fn picture(&mut self, code: &str, language: &str) -> Option<String> {
        match &*language.to_lowercase() {
            "html" => {
                let (address, title) = (self.address(mock_up(code))?, self.lang.text("page.mockUp"));
                let frame = format!(
                    "<iframe sandbox=\"allow-same-origin\" title=\"{title}\" src=\"{address}\" loading=\"lazy\"></iframe>"
                );
                let button = format!(
                    "<button type=\"button\" class=\"quiet enlarge\">{}</button>",
                    self.lang.text("page.enlarge")
                );
                Some(format!("<div class=\"mock-up\"><div>{frame}</div>{button}</div>"))
            }
            "mermaid" if self.spent.diagrams < MAX_DIAGRAMS => {
                let code = drawable(code)?;
                self.spent.diagrams += 1;
                Some(format!("<div class=\"diagram\" data-source=\"{}\"></div>", escaped(&code)))
            }
            _ => None,
        }
    }

    fn code(&mut self, code: &str, language: &str) -> String {
        // A block with no language may be a drawing, which must keep its shape.
        let class = if matches!(language, "" | "text" | "txt") || code.contains(['│', '─']) { "" } else { "wraps" };
        let mut block = format!("<pre tabindex=\"0\" class=\"{class}\"><code>");
        for (class, html) in self.code_lines(code, language, &|_| Vec::new()) {
            let _ = writeln!(block, "<span class=\"line {class}\">{html}</span>");
        }
        block += "</code></pre>";
        match self.picture(code, language) {
            Some(picture) => {
                format!("{picture}<details><summary>{}</summary>{block}</details>", self.lang.text("page.source"))
            }
            None => block,
        }
    }

    /// An image that is not on this machine is never fetched. It is a link, as in the terminal.
    fn image(&mut self, address: &str, name: &str) -> String {
        let (path, name) = (plain_path(address), escaped(if name.is_empty() { address } else { name }));
        let is_local = !path.starts_with("//") && !path.split('/').next().is_some_and(|first| first.contains(':'));
        let path = if path.starts_with(['/', '~']) { path } else { format!("{}{path}", self.folder) };
        if let Some(figure) = is_local.then(|| self.address(Figure::Image(path))).flatten() {
            return format!(
                "<button type=\"button\" class=\"zoom\"><img loading=\"lazy\" alt=\"{name}\" src=\"{figure}\"></button>"
            );
        }
        let (opener, closer) = link(address);
        format!("{opener}▣ {name}{closer}")
    }

    pub(crate) fn address(&mut self, figure: Figure) -> Option<String> {
        let name = figure.name(&self.secret);
        if self.figures.len() < MAX_FIGURES || matches!(figure, Figure::Attached(_)) {
            self.figures.insert(name.clone(), figure);
        }
        self.figures.contains_key(&name).then(|| format!("{}/figure/{name}", self.id))
    }
}

fn element(tag: &Tag<'_>, is_head: bool) -> (String, &'static str) {
    let (opener, closer) = match tag {
        Tag::Link { dest_url, .. } => return link(&restore(dest_url)),
        Tag::List(Some(start)) => return (format!("<ol start=\"{start}\">"), "</ol>"),
        // The page's own headings are its outline.
        Tag::Heading { level, .. } => return (format!("<p class=\"heading {level}\">"), "</p>"),
        Tag::List(None) => ("<ul>", "</ul>"),
        Tag::Item => ("<li>", "</li>"),
        Tag::Paragraph => ("<p>", "</p>"),
        Tag::HtmlBlock => ("<p class=\"plain\">", "</p>"),
        Tag::BlockQuote(_) => ("<blockquote>", "</blockquote>"),
        Tag::Table(_) => ("<div class=\"table\" tabindex=\"0\"><table>", "</table></div>"),
        Tag::TableHead | Tag::TableRow => ("<tr>", "</tr>"),
        Tag::TableCell if is_head => ("<td class=\"head\">", "</td>"),
        Tag::TableCell => ("<td>", "</td>"),
        Tag::Emphasis => ("<em>", "</em>"),
        Tag::Strong => ("<strong>", "</strong>"),
        Tag::Strikethrough => ("<del>", "</del>"),
        _ => ("", ""),
    };
    (opener.to_owned(), closer)
}

fn leaf(event: &Event<'_>) -> String {
    match event {
        Event::InlineHtml(html) if matches!(&**html, "<br>" | "<br/>" | "<br />") => "<br>".into(),
        // Anything in angle brackets is far more often a type or a placeholder than HTML.
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escaped(&restore(text)),
        Event::Code(code) => format!("<code>{}</code>", escaped(&restore(code))),
        Event::SoftBreak | Event::HardBreak => "<br>".into(),
        Event::Rule => "<hr>".into(),
        Event::TaskListMarker(is_done) => if *is_done { "☑ " } else { "☐ " }.into(),
        _ => String::new(),
    }
}

/// Only the web and mail can be linked to.
fn is_linked(address: &str) -> bool {
    ["http://", "https://", "mailto:"].iter().any(|scheme| address.to_lowercase().starts_with(scheme))
}

/// Any other place follows its link's words, unless those have said it.
fn shown_place(html: &str, place: &str) -> String {
    let (place, words) = (escaped(place), html.trim_end_matches("</code>"));
    if words.ends_with(&place) { String::new() } else { format!(" (<code>{place}</code>)") }
}

/// The style sheet shows where a link leads.
fn link(address: &str) -> (String, &'static str) {
    if !is_linked(address) {
        return (String::new(), "");
    }
    let shown = escaped(address);
    let site = escaped(address.split(['/', '\\']).nth(2).unwrap_or(address));
    (format!("<a href=\"{shown}\" data-site=\"{site}\" target=\"_blank\" rel=\"noopener noreferrer\">"), "</a>")
}
