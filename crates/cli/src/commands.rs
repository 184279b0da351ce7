//! What each command does, apart from `mcp`.

use std::path::Path;

use askform_contracts::{DEMO, Rejection, Tool, answer_all};
use askform_form::{Ending, Form, Kind, Question, Sheet};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::{Args, Asking};
use crate::config::Config;
use crate::load;
use crate::output::{self, Exit};
use crate::present::present;
use crate::terminal::Terminal;

pub(crate) fn ask(file: &Path, contract: Option<Tool>, asking: &Asking) -> Exit {
    let (tool, form) = if load::is_stdin(file) && asking.answers.as_deref().is_some_and(load::is_stdin) {
        let message = "the form and --answers cannot both come from stdin. Name a file for one of them.";
        (contract.unwrap_or(Tool::Rich), Err(Rejection::new("invalid_arguments", message)))
    } else {
        load::form(file, contract)
    };
    run(tool, form, asking)
}

pub(crate) fn demo(asking: &Asking) -> Exit {
    run(Tool::Rich, Tool::Rich.read(DEMO), asking)
}

fn run(tool: Tool, form: Result<Form, Rejection>, asking: &Asking) -> Exit {
    let reject = |rejection: Rejection, exit| output::rejection(tool, &rejection, asking.output, exit);
    let form = match form {
        Ok(form) => form,
        Err(rejection) => return reject(rejection, Exit::BadInput),
    };
    if let Some(file) = &asking.answers {
        return match answer_from(file, &form) {
            Ok(sheet) => output::reply(&tool.reply(&sheet, Ending::Submitted), asking.output),
            Err(rejection) => reject(rejection, Exit::BadInput),
        };
    }
    let terminal = match Terminal::open() {
        Ok(terminal) => terminal,
        Err(error) => {
            let message = format!(
                "no terminal to show the form on ({error}), so the user saw nothing. Run it in a terminal, or pass \
                 --answers FILE."
            );
            return reject(Rejection::new(Rejection::no_ui().code, &message), Exit::Failure);
        }
    };
    let mut config = Config::load(asking.locale.as_deref());
    config.settings.accessible |= asking.accessible;
    config.report_faults();
    output::reply(&present(terminal, tool, Sheet::new(form), &config).reply, asking.output)
}

fn answer_from(file: &Path, form: &Form) -> Result<Sheet, Rejection> {
    answer_all(form, &load::json(file)?).map_err(|message| Rejection::new("invalid_answers", &message))
}

pub(crate) fn check(file: &Path, contract: Option<Tool>) -> Exit {
    match load::form(file, contract) {
        (tool, Ok(form)) => {
            let questions: Vec<String> = form.questions.iter().map(describe).collect();
            output::print(&format!("A valid {} form.\n{}", tool.name(), questions.join("\n")))
        }
        (_, Err(rejection)) => {
            output::warn(&rejection);
            Exit::BadInput
        }
    }
}

/// A question as it was understood, with the id and values that `--answers` takes.
fn describe(question: &Question) -> String {
    let kind = match question.kind {
        Kind::Radio => "radio",
        Kind::Checkbox => "checkbox",
        Kind::Text => "text",
        Kind::Rank => "rank",
    };
    let optional = if question.required { "" } else { ", optional" };
    let values: Vec<&str> = question.choices.iter().map(|choice| &*choice.value).collect();
    let values = if values.is_empty() { String::new() } else { format!(": {}", serde_json::json!(values)) };
    format!("  {} ({kind}{optional}){values}", question.id)
}

pub(crate) fn completions(shell: Shell) -> Exit {
    // The generator panics on a closed pipe, so it does not get stdout itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "askform", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}
