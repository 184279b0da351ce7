//! Stdout, stderr and the exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use askform_core::Label;
use askform_tools::{Rejection, Reply, Status, Tool, printable};
use clap::ValueEnum;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Json,
    Text,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Success = 0,
    Failure = 1,
    BadInput = 2,
    Chat = 3,
    Pending = 75,
    TimedOut = 124,
    Cancelled = 130,
}

pub(crate) fn reply(reply: &Reply, format: Format) -> Exit {
    if result(&reply.text, &reply.details, format) == Exit::Failure {
        return Exit::Failure;
    }
    match reply.status {
        Status::Submitted => Exit::Success,
        Status::Chat => Exit::Chat,
        Status::TimedOut => Exit::TimedOut,
        Status::Cancelled => Exit::Cancelled,
        Status::Pending => Exit::Pending,
        Status::Aborted | Status::Error => Exit::Failure,
    }
}

pub(crate) fn result(text: &str, details: &Value, format: Format) -> Exit {
    let result = printable(&if format == Format::Json { format!("{details:#}") } else { text.to_owned() });
    if let Err(error) = writeln!(io::stdout(), "{result}") {
        // The answers exist nowhere else.
        warn(&format_args!("cannot write to stdout ({error}). The result was:"));
        let _ = writeln!(io::stderr(), "{result}");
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
pub(crate) fn show_address(lines: &[String], knows_terminal: bool) {
    if io::stderr().is_terminal() {
        for line in lines {
            warn(line);
        }
        return;
    }
    warn(&"the form is opening in a browser. `askform web` and `askform inbox` show it too.");
    if knows_terminal {
        let _ = std::fs::write("/dev/tty", format!("\r\naskform: {}\r\n", lines.join("\r\n")));
    }
}
