//! `askform web`: the inbox, or one form, in a browser.

use std::io::{self, IsTerminal};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use askform_session::{Entry, Inbox};
use askform_web::{PublicUrl, ports};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::script::find;
use crate::args::Browsing;
use crate::config::Config;
use crate::hosting::Hosting;
use crate::output::{self, Exit, Format};
use crate::surface::web::{self, Server, bind};

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// It looks for ports that other servers have left at one look in this many.
const LOOKS_FOR_PORTS: usize = 20;

pub(crate) fn run(Browsing { id, no_open, port, public_url, new_address, locale }: Browsing) -> Exit {
    let config = Config::load(locale.as_deref());
    let entry = match id.map(|id| find(&id, &config, Format::Text)).transpose() {
        Ok(entry) => entry,
        Err(exit) => return exit,
    };
    let setting = config.settings.public_url.as_ref().filter(|_| public_url.is_none() && entry.is_none());
    let public: Option<PublicUrl> = match setting.map(|url| url.parse()).transpose() {
        Ok(setting) => public_url.or(setting),
        Err(error) => {
            output::warn(&format_args!("web.publicUrl in askform.json: {error}"));
            return Exit::BadInput;
        }
    };
    if new_address && let Err(error) = config.inbox.renew_page_secret() {
        return output::failure(&format_args!("the address was not replaced: {error}"));
    } else if let Err(error) = config.inbox.page_secret() {
        output::warn(&format_args!(
            "this address lasts only until askform stops. `--new-address` may mend that: {error}"
        ));
    }
    let is_public = public.is_some();
    let listener = listen(&config.inbox, port, entry.is_none(), is_public);
    let server = match listener.and_then(|listener| Server::start(&config, listener, entry.is_none(), public)) {
        Ok(server) => server,
        Err(error) if new_address => return output::failure(&format_args!("every browser is signed out, but {error}")),
        Err(error) => return output::failure(&error),
    };
    let is_stopped = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let _ = signal_hook::flag::register(signal, is_stopped.clone());
    }
    let _hosting = entry.is_none().then(|| Hosting::start(&config.inbox));

    let invitation = server.invite(entry.as_ref().map_or("", |entry| &entry.id));
    output::print(&invitation.lines.join("\n"));
    if is_public {
        if io::stdout().is_terminal() {
            output::print(&qr_code(&invitation.lines[0]));
        }
        output::print(&config.lang.fill("status.forward", &[("address", &format_args!("127.0.0.1:{}", server.port))]));
    }
    config.report_errors();
    if !no_open && !web::open(&invitation.openers) && !is_public {
        output::warn(&"no browser could be opened. Open that address yourself.");
    }
    config.sweep();
    serve(&server, entry.as_ref(), &config.inbox, &is_stopped);
    Exit::Success
}

fn serve(server: &Server, entry: Option<&Entry>, inbox: &Inbox, is_stopped: &AtomicBool) {
    let had_ended = entry.is_some_and(Entry::has_ended);
    for look in (0..LOOKS_FOR_PORTS).cycle().take_while(|_| !is_stopped.load(Ordering::Relaxed)) {
        if !had_ended && entry.is_some_and(Entry::has_ended) {
            return server.finish();
        }
        // A browser keeps text for one port alone, and can send it nowhere else.
        for port in if look == 0 && entry.is_none() { inbox.abandoned_ports() } else { Vec::new() } {
            let _ = bind([port]).and_then(|listener| server.also_on(listener));
        }
        std::thread::sleep(LOOK_EVERY);
    }
}

/// Bookmarks and proxies lead to one port, so the inbox keeps the one that it has had.
fn listen(inbox: &Inbox, wanted: Option<u16>, is_for_inbox: bool, is_public: bool) -> io::Result<TcpListener> {
    let kept = inbox.lasting_port().filter(|_| is_for_inbox || is_public);
    let listener = match wanted.or(kept).map(|port| (port, bind([port]))) {
        None => bind(ports(inbox))?,
        Some((_, Ok(listener))) => listener,
        Some((port, Err(error))) if wanted.is_some() || is_public => {
            return Err(io::Error::other(format!(
                "cannot listen on port {port}: {error}. Is askform web running already?"
            )));
        }
        Some((port, Err(_))) => {
            output::warn(&format_args!(
                "port {port} is taken, so this run has another. `--port` chooses one for good."
            ));
            return bind(ports(inbox));
        }
    };
    let port = listener.local_addr()?.port();
    if is_for_inbox && kept != Some(port) {
        // A folder that cannot be written has been reported with the secret.
        let _ = inbox.keep_port(port);
    }
    Ok(listener)
}

/// Black on white, whatever the terminal's colours, since not every camera reads the reverse.
fn qr_code(address: &str) -> String {
    let Ok(code) = QrCode::with_error_correction_level(address, EcLevel::L) else { return String::new() };
    let picture = code.render::<Dense1x2>().build();
    picture.lines().map(|line| format!("\x1b[38;5;16;48;5;231m{line}\x1b[0m")).collect::<Vec<_>>().join("\n")
}
