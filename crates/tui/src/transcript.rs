//! How a form and its result read once they are no longer open: in a chat's transcript, and in the inbox.

use askform_core::{Ending, Form, Label, Lang, PastForm, Summary, shorten};

use crate::layout::recap_lines;
use crate::{Host, Line, Role, wrap_plain};

/// The command that brings a form back.
const RESUME_COMMAND: &str = "/rich-questions resume";
const COLLAPSED_LINES: usize = 2;
const ERROR_LINES: usize = 4;

/// One line: what is being asked. There is no form while a call is still streaming in.
pub fn call(host: &dyn Host, lang: Lang, form: Option<&Form>, width: usize) -> Line {
    let line = Line::of(host, lang.text("transcript.ask"), Role::Text.bold());
    let Some(form) = form else { return line.clip(host, width) };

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

pub fn pending(host: &dyn Host, lang: Lang, width: usize) -> Line {
    Line::of(host, lang.text("transcript.pending"), Role::Muted).clip(host, width)
}

pub fn error(host: &dyn Host, text: &str, is_expanded: bool, width: usize) -> Vec<Line> {
    wrap_plain(host, text, Role::Error, width, if is_expanded { usize::MAX } else { ERROR_LINES })
}

/// A line for each answer.
pub fn result(host: &dyn Host, lang: Lang, summary: Summary, is_expanded: bool, width: usize) -> Vec<Line> {
    let limit = if is_expanded { usize::MAX } else { COLLAPSED_LINES };
    let unanswered = match summary.ending {
        Ending::Cancelled => Some("transcript.cancelled"),
        Ending::Aborted => Some("transcript.aborted"),
        Ending::TimedOut => Some("transcript.timedOut"),
        Ending::Submitted | Ending::Chat(_) => None,
    };
    if let Some(message) = unanswered {
        let resume = format!(" · {}", lang.fill("transcript.resume", &[("command", &RESUME_COMMAND)]));
        return vec![
            Line::of(host, lang.text(message), Role::Warning).with(host, &resume, Role::Dim).clip(host, width),
        ];
    }
    let mut lines = Vec::new();
    if summary.is_by_script {
        lines.push(Line::of(host, lang.text("transcript.byScript"), Role::Warning));
    }
    if let Ending::Chat(_) = summary.ending {
        let about =
            summary.chat_about.as_ref().map(|name| lang.fill("transcript.chat", &[("name", &Label::new(name))]));
        lines.extend(wrap_plain(
            host,
            about.as_deref().unwrap_or(lang.text("transcript.reply")),
            Role::Accent,
            width,
            limit,
        ));
    }
    for mut recap in summary.recaps {
        if !is_expanded {
            recap.left_out.clear();
        }
        lines.extend(recap_lines(&recap, host, lang, width, limit));
    }
    if let Some(text) = summary.additional {
        lines.extend(wrap_plain(host, &format!("✎ {text}"), Role::Warning, width, limit));
    }
    lines.into_iter().map(|line| line.clip(host, width)).collect()
}

/// The way back to a form that the user has left for a chat.
pub fn way_back(host: &dyn Host, lang: Lang, width: usize) -> Line {
    Line::of(host, &lang.fill("transcript.resume", &[("command", &RESUME_COMMAND)]), Role::Dim).clip(host, width)
}

/// Its answers, and then whatever was typed into it and not sent.
pub fn past_form(host: &dyn Host, lang: Lang, form: PastForm, width: usize) -> Vec<Line> {
    let heading = Line::of(host, lang.text("inbox.unsent"), Role::Warning.bold());
    let (mut lines, unsent, heading) = match form {
        PastForm::Unanswered(draft, aside) => {
            ([heading].into_iter().chain(result(host, lang, draft, true, width)).collect(), aside, None)
        }
        PastForm::Answered(answers, unsent) => (result(host, lang, answers, true, width), unsent, Some(heading)),
    };
    if !unsent.is_empty() {
        lines.extend([Line::default()].into_iter().chain(heading));
        lines.extend(wrap_plain(host, &unsent.join("\n\n"), Role::Text, width, usize::MAX));
    }
    lines
}
