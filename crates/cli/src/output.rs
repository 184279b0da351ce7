//! Stdout, stderr and the exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use askform_core::{Label, Sheet};
use askform_session::review::is_approved;
use askform_session::{Closed, Origin};
use askform_tools::{Rejection, Reply, Status, Tool, printable, values};
use clap::ValueEnum;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Json,
    Text,
    Values,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Success = 0,
    Failure = 1,
    BadInput = 2,
    Chat = 3,
    ChangesRequested = 4,
    Pending = 75,
    TimedOut = 124,
    Cancelled = 130,
}

/// Prints a form's result, and then records that its asker has it.
pub(crate) fn closed(closed: &Closed, format: Format) -> Exit {
    reply(&closed.reply, Some(&closed.answers), format, || closed.collect())
}

/// `answers` are those of a form that has ended. `collect` is called once the result is out.
pub(crate) fn reply(reply: &Reply, answers: Option<&Sheet>, format: Format, collect: impl FnOnce()) -> Exit {
    let printed = match answers.filter(|_| reply.status == Status::Submitted) {
        _ if format != Format::Values => result(&reply.text, &reply.details, format),
        Some(answers) => write(&values(answers)),
        None => Exit::Success,
    };
    if printed == Exit::Failure {
        return Exit::Failure;
    }
    collect();
    match reply.status {
        Status::Submitted => Exit::Success,
        Status::Chat => Exit::Chat,
        Status::TimedOut => Exit::TimedOut,
        Status::Cancelled => Exit::Cancelled,
        Status::Pending => Exit::Pending,
        Status::Aborted | Status::Error => Exit::Failure,
    }
}

impl Exit {
    /// A review is a gate, which only an approval passes.
    pub(crate) fn of_form(self, origin: &Origin, reply: &Reply) -> Self {
        match (self, reply.status) {
            (Self::Success, Status::Pending) if origin.is_review => Self::Pending,
            (Self::Success, _) if origin.is_review && !is_approved(reply) => Self::ChangesRequested,
            _ => self,
        }
    }
}

pub(crate) fn result(text: &str, details: &Value, format: Format) -> Exit {
    write(&printable(&if format == Format::Json { format!("{details:#}\n") } else { format!("{text}\n") }))
}

fn write(result: &str) -> Exit {
    if let Err(error) = io::stdout().write_all(result.as_bytes()).and_then(|()| io::stdout().flush()) {
        // The answers exist nowhere else.
        warn(&format_args!("cannot write to stdout ({error}). The result was:"));
        let _ = write!(io::stderr(), "{result}");
        return Exit::Failure;
    }
    Exit::Success
}

/// Tells the person why no form was shown. A script that expects JSON still gets its usual shape.
pub(crate) fn rejection(tool: Tool, rejection: &Rejection, format: Format, exit: Exit) -> Exit {
    warn(rejection);
    if format == Format::Json {
        print(&format!("{:#}", tool.fail(rejection, None).details));
    }
    exit
}

pub(crate) fn print(text: &str) -> Exit {
    match writeln!(io::stdout(), "{text}") {
        // A reader such as `head` may stop when it has enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => failure(&error),
        _ => Exit::Success,
    }
}

pub(crate) fn failure(error: &dyn Display) -> Exit {
    warn(error);
    Exit::Failure
}

/// Unlike `eprintln!`, this survives a terminal that has hung up.
pub(crate) fn warn(message: &dyn Display) {
    let _ = writeln!(io::stderr(), "askform: {}", Label::new(&message.to_string()));
}

/// Whoever has the address can answer as the user, so it goes to a terminal and never down a pipe to the asker.
pub(crate) fn show_address(lines: &[String]) {
    if io::stderr().is_terminal() {
        for line in lines {
            warn(line);
        }
        return;
    }
    warn(&"the form is opening in a browser. `askform web` and `askform inbox` show it too.");
}
