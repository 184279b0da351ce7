//! The commands that only print: `check`, `extract` and `completions`.

use std::path::Path;

use askform_core::{Choice, Question, decode};
use askform_tools::{Tool, printable};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Args;
use crate::load;
use crate::output::{self, Exit};

const LISTED_WARNINGS: usize = 100;

pub(crate) fn check(file: &Path, contract: Option<Tool>) -> Exit {
    let (tool, read) = load::form(file, contract);
    match read {
        Ok((asked, warnings)) => {
            let questions: Vec<String> = asked.form.questions.iter().map(describe).collect();
            for warning in warnings.iter().take(LISTED_WARNINGS) {
                output::warn(&format_args!("warning: {warning}"));
            }
            let verdict = match warnings.len() {
                0 => format!("A valid {} form.", tool.name()),
                1 => format!("This {} form can be asked, but has a warning.", tool.name()),
                count => format!("This {} form can be asked, but has {count} warnings.", tool.name()),
            };
            output::print(&format!("{verdict}\n{}", questions.join("\n")))
        }
        Err(rejection) => {
            output::warn(&rejection);
            Exit::BadInput
        }
    }
}

/// A question as it was understood, with the id and values that `--answers` takes.
fn describe(question: &Question) -> String {
    let listed = |choices: &[Choice]| {
        printable(&choices.iter().map(|choice| choice.value.given()).collect::<serde_json::Value>().to_string())
    };
    let (kind, values) = match question.rows() {
        Some(rows) => {
            ("radio", format!(": {} for each of the rows {}", listed(&rows.options), listed(question.choices())))
        }
        None if question.choices().is_empty() => {
            (question.format().map_or("text", askform_core::Format::name), String::new())
        }
        None => (question.traits().name, format!(": {}", listed(question.choices()))),
    };
    format!("  {} ({kind}{}){values}", question.id, if question.required { "" } else { ", optional" })
}

pub(crate) fn extract(file: &Path) -> Exit {
    match load::read(file, decode).map(|message| askform_extract::extract(&message)) {
        Ok((form, left_out)) => {
            if let Some(left_out) = left_out {
                output::warn(&format_args!("{left_out}."));
            }
            if form["questions"][0].is_null() {
                output::print(&form.to_string())
            } else {
                output::result("", &form, output::Format::Json)
            }
        }
        Err(rejection) => {
            output::warn(&rejection);
            Exit::BadInput
        }
    }
}

pub(crate) fn completions(shell: Shell) -> Exit {
    // The generator panics on a closed pipe, so it does not get stdout itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "askform", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}
