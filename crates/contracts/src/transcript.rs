//! How a call and its result read in a chat transcript. The input may be anything, half-streamed JSON included.

use askform_form::{Host, Label, Lang, Line, Role, shorten, wrap_plain};
use serde_json::Value;

use crate::details::Status;
use crate::tools::Tool;

/// The command that brings a form back.
const RESUME_COMMAND: &str = "/rich-questions resume";
const COLLAPSED_LINES: usize = 2;
const ERROR_LINES: usize = 4;

/// One line: what is being asked.
pub fn call(host: &dyn Host, lang: Lang, tool: Tool, args: &str, width: usize) -> Line {
    let line = Line::of(host, lang.text("transcript.ask"), Role::Text.bold());
    let Ok(sheet) = tool.read(args) else { return line.clip(host, width) };
    let form = sheet.form();
    let subject = match (&form.title, form.questions.as_slice()) {
        (Some(title), _) => title.to_string(),
        (None, [only]) => only.prompt.lines().next().unwrap_or("").to_owned(),
        (None, all) => all.iter().map(|question| &*question.header).collect::<Vec<_>>().join(", "),
    };
    let count =
        (form.questions.len() > 1).then(|| format!(" · {}", lang.count("transcript.questions", form.questions.len())));
    let line = line.with(host, &format!(" {}", shorten(&subject, width)), Role::Accent);
    line.with(host, &count.unwrap_or_default(), Role::Dim).clip(host, width)
}

/// A line per answer. Where `details` cannot be read, as after an error, `text` is shown instead.
pub fn result(
    host: &dyn Host,
    lang: Lang,
    tool: Tool,
    (text, details): (&str, &Value),
    expanded: bool,
    width: usize,
) -> Vec<Line> {
    let limit = |collapsed: usize| if expanded { usize::MAX } else { collapsed };
    if details["status"] == "pending" {
        return vec![Line::of(host, lang.text("transcript.pending"), Role::Muted).clip(host, width)];
    }
    let Some(summary) = tool.summary(details).filter(|summary| summary.status != Status::Error) else {
        return wrap_plain(host, text, Role::Error, width, limit(ERROR_LINES));
    };
    let ended = match summary.status {
        Status::Cancelled => Some("transcript.cancelled"),
        Status::Aborted => Some("transcript.aborted"),
        Status::TimedOut => Some("transcript.timedOut"),
        Status::Submitted | Status::Chat | Status::Error => None,
    };
    if let Some(ended) = ended {
        let resume = format!(" · {}", lang.fill("transcript.resume", &[("command", &RESUME_COMMAND)]));
        return vec![Line::of(host, lang.text(ended), Role::Warning).with(host, &resume, Role::Dim).clip(host, width)];
    }
    let mut lines = Vec::new();
    if details["via"] == "script" {
        lines.push(Line::of(host, lang.text("transcript.byScript"), Role::Warning));
    }
    if let Some(name) = &summary.chat_about {
        let text = lang.fill("transcript.chat", &[("name", &Label::new(name))]);
        lines.extend(wrap_plain(host, &text, Role::Accent, width, limit(COLLAPSED_LINES)));
    }
    let manners = summary.manners.into_iter().chain(std::iter::repeat_with(Default::default));
    for (mut recap, (number, manner)) in summary.recaps.into_iter().zip(manners) {
        if !expanded {
            recap.left_out.clear();
        }
        lines.extend(recap.lines_with((number, &manner), host, lang, width, limit(COLLAPSED_LINES)));
    }
    if let Some(text) = summary.additional {
        lines.extend(wrap_plain(host, &format!("✎ {text}"), Role::Warning, width, limit(COLLAPSED_LINES)));
    }
    lines.into_iter().map(|line| line.clip(host, width)).collect()
}
