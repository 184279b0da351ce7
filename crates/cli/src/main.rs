//! The `askform` binary: a terminal host for the form engine, and an MCP server. It has no form logic of its own.

mod agents;
mod args;
mod commands;
mod config;
mod hosting;
mod load;
mod mcp;
mod output;
mod surface;
mod system;
mod terminal;
mod watch;

use std::io::{IsTerminal, stdin};
use std::path::Path;
use std::process::ExitCode;

use askform_session::start_log;
use clap::{CommandFactory, Parser};

use crate::args::{Args, AskOptions, Subcommand};
use crate::output::Exit;

fn main() -> ExitCode {
    let args = Args::parse();
    start_log(Box::new(system::Unix), config::variable("ASKFORM_LOG"));
    let exit = match args.command {
        Some(
            Subcommand::Check { file, .. } | Subcommand::Extract { file } | Subcommand::Ask(AskOptions { file, .. }),
        ) if load::is_stdin(&file) && stdin().is_terminal() => {
            output::warn(&"name a file, or pipe one in.");
            Exit::BadInput
        }
        None if args.file.is_none() && stdin().is_terminal() => {
            eprint!("{}", Args::command().render_help());
            Exit::BadInput
        }
        None => {
            commands::form::run(args.file.as_deref().unwrap_or(Path::new(load::STDIN)), args.contract, &args.asking)
        }
        Some(Subcommand::Check { file, contract }) => commands::describe::check(&file, contract),
        Some(Subcommand::Extract { file }) => commands::describe::extract(&file),
        Some(Subcommand::Schema { tool }) => output::print(&format!("{:#}", tool.spec().parameters)),
        Some(Subcommand::Demo(asking)) => commands::form::demo(&asking),
        Some(Subcommand::Completions { shell }) => commands::describe::completions(shell),
        Some(Subcommand::Ask(options)) => commands::script::ask(&options),
        Some(Subcommand::Review(options)) => commands::review::run(&options),
        Some(Subcommand::Wait { id, timeout, printing }) => commands::script::wait(&id, timeout, printing.output),
        Some(Subcommand::Answer { id, answers, printing }) => commands::script::answer(&id, &answers, printing.output),
        Some(Subcommand::Show { id }) => commands::script::show(&id),
        Some(Subcommand::Inbox { json: true, all, .. }) => commands::script::list(all),
        Some(Subcommand::Inbox { accessible, locale, .. }) => commands::inbox::run(accessible, locale.as_deref()),
        Some(Subcommand::Web(browsing)) => commands::web::run(browsing),
        Some(Subcommand::Hook(hooking)) => agents::hook::run(&hooking),
        Some(Subcommand::Open { id }) => agents::open(&id),
        Some(Subcommand::Setup { agent, dry_run, remove }) => agents::setup::run(agent, dry_run, remove),
        Some(Subcommand::Doctor) => agents::doctor::run(),
        Some(Subcommand::Mcp(serving)) => {
            mcp::serve(serving).map_or_else(|error| output::failure(&error), |()| Exit::Success)
        }
        Some(Subcommand::Popup { socket }) => {
            surface::popup::run(&socket).map_or_else(|error| output::failure(&error), |()| Exit::Success)
        }
    };
    surface::web::finish();
    system::finish();
    ExitCode::from(exit as u8)
}
