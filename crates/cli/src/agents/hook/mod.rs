//! `askform hook`: answers an agent's own question tool. Printing nothing leaves the question to the agent's dialog,
//! so that is what every failure comes to.

mod asking;
mod claude;
mod opencode;
mod questions;

use std::io::{Write, stdout};
use std::panic::catch_unwind;
use std::path::Path;

use crate::args::Hooked;
use crate::load;
use crate::output::{self, Exit};
use crate::surface::route::Surface;

pub(crate) fn run(agent: Hooked, surfaces: &[Surface]) -> Exit {
    let response = catch_unwind(|| {
        let input = load::json(Path::new(load::STDIN)).inspect_err(|rejection| output::warn(rejection)).ok()?;
        match agent {
            Hooked::Claude => claude::respond(&input, surfaces),
            Hooked::Opencode => opencode::respond(&input, surfaces),
        }
    });
    if let Ok(Some((response, decision))) = response
        && writeln!(stdout(), "{response}").is_ok()
    {
        decision.closed.collect();
    }
    Exit::Success
}
