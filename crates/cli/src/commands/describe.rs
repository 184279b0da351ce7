//! The commands that only print: `check` and `completions`.

use std::path::Path;

use askform_contracts::Tool;
use askform_contracts::internal::printable;
use askform_form::Question;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Args;
use crate::load;
use crate::output::{self, Exit};

pub(crate) fn check(file: &Path, contract: Option<Tool>) -> Exit {
    let (tool, request) = load::request(file, contract);
    match request.and_then(|request| request.sheet()) {
        Ok(sheet) => {
            let questions: Vec<String> = sheet.form().questions.iter().map(describe).collect();
            output::print(&format!("A valid {} form.\n{}", tool.name(), questions.join("\n")))
        }
        Err(rejection) => {
            output::warn(&rejection);
            Exit::BadInput
        }
    }
}

/// A question as it was understood, with the id and values that `--answers` takes.
fn describe(question: &Question) -> String {
    let kind = question.kind.traits().name;
    let optional = if question.required { "" } else { ", optional" };
    let values: Vec<&str> = question.choices.iter().map(|choice| choice.value.given()).collect();
    let values = if values.is_empty() {
        String::new()
    } else {
        format!(": {}", printable(&serde_json::json!(values).to_string()))
    };
    format!("  {} ({kind}{optional}){values}", question.id)
}

pub(crate) fn completions(shell: Shell) -> Exit {
    // The generator panics on a closed pipe, so it does not get stdout itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "askform", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}
