//! Where a page is, and how the user gets there.

use askform_core::{Label, Lang};
use askform_session::Inbox;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Invitation {
    /// For the terminal: the address, and under SSH how to reach it.
    pub lines: Vec<String>,
    /// Programs with their arguments, of which the first that can be run opens it. None if no browser is at hand.
    pub openers: Vec<Vec<String>>,
}

/// The ports to try; 0 is any. The one that is kept for `askform web` is not among them.
pub fn ports(inbox: &Inbox) -> impl Iterator<Item = u16> + use<> {
    let kept = inbox.lasting_port();
    (27_531..27_551).filter(move |&port| Some(port) != kept).chain([0])
}

impl Invitation {
    /// `ticket` is an address that works once.
    pub(crate) fn new(
        address: &str,
        ticket: &str,
        port: u16,
        lang: Lang,
        is_mac: bool,
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Self {
        let variable = |name: &str| variable(name).filter(|value| !value.is_empty());
        let ssh = variable("SSH_CONNECTION")
            .or_else(|| variable("SSH_TTY").or_else(|| variable("SSH_CLIENT")).map(|_| String::new()));
        let tunnel = ssh.as_ref().map(|connection| {
            let mut server = connection.split(' ').skip(2);
            let host = server.next().unwrap_or("HOST");
            let ssh_port =
                server.next().filter(|&port| port != "22").map(|port| format!(" -p {port}")).unwrap_or_default();
            let user = variable("USER").map(|user| user + "@").unwrap_or_default();
            let command = Label::new(&format!("ssh -L {port}:127.0.0.1:{port}{ssh_port} {user}{host}"));
            lang.fill("status.tunnel", &[("command", &command)])
        });
        Self {
            lines: [address.to_owned()].into_iter().chain(tunnel).collect(),
            openers: Self::openers(ticket, is_mac, &variable),
        }
    }

    pub fn openers(address: &str, is_mac: bool, variable: &dyn Fn(&str) -> Option<String>) -> Vec<Vec<String>> {
        let variable = |name: &str| variable(name).filter(|value| !value.is_empty());
        let commands = match variable("BROWSER") {
            Some(list) => list.split(':').map(str::to_owned).collect(),
            None if variable("WSL_DISTRO_NAME").is_some() => {
                vec!["wslview".into(), "rundll32.exe url.dll,FileProtocolHandler".into()]
            }
            None if is_mac && variable("SSH_CONNECTION").is_none() => vec!["open".into()],
            None if variable("DISPLAY").or_else(|| variable("WAYLAND_DISPLAY")).is_some() => vec!["xdg-open".into()],
            None => Vec::new(),
        };
        commands.iter().flat_map(|command| readings(command, address)).collect()
    }
}

/// `$BROWSER` may be a path with spaces, or a program with arguments, among which `%s` stands for the address.
fn readings(command: &str, address: &str) -> Vec<Vec<String>> {
    let mut readings = vec![vec![command.to_owned()], shlex::split(command).unwrap_or_default()];
    readings.retain(|words| words.first().is_some_and(|program| !program.is_empty()));
    readings.dedup();
    for words in &mut readings {
        match words.iter_mut().skip(1).find(|word| word.contains("%s")) {
            Some(word) => *word = word.replace("%s", address),
            None => words.push(address.to_owned()),
        }
    }
    readings
}
