//! The site behind `extensions/page/server.ts`, which declares these operations for itself.
#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use askform_core::Lang;
use askform_node::abi::{self, JavaScript};
use askform_node::{Bytes, Node};
use askform_session::{Inbox, start_log};
use askform_web::{Head, LIMITS, Response, Site};
use serde::Deserialize;
use serde_json::{Value, json};

/// It comes with every request, so that a trap costs nothing.
#[derive(Deserialize)]
struct Setup {
    home: String,
    locale: String,
    shared: Vec<String>,
    log: Option<String>,
}

thread_local! {
    static SITE: RefCell<Option<Site>> = const { RefCell::new(None) };
}

fn dispatch(request: &str, site: &mut Option<Site>) -> serde_json::Result<Value> {
    let (name, json) = request.split_once('\n').expect("a request starts with its operation");
    let (Setup { home, locale, shared, log }, argument): (Setup, Value) = serde_json::from_str(json)?;
    let inbox = || Inbox::new(Arc::new(Node(&JavaScript)), &home);
    let site = site.get_or_insert_with(|| {
        start_log(Box::new(Node(&JavaScript)), log);
        Site::new(inbox(), true)
    });
    site.lang = Lang::closest(&locale);
    for id in &shared {
        site.share(id);
    }
    let plain = |Response { status, headers, body }| json!({ "status": status, "headers": headers, "body": Bytes(body.into()) });
    Ok(match name {
        "admit" => site.admit(&serde_json::from_value(argument)?).map_or_else(plain, |()| Value::Null),
        "respond" => {
            let (head, Bytes(body)): (Head, Bytes) = serde_json::from_value(argument)?;
            plain(site.respond(&head, &body))
        }
        "invite" => {
            let (port, id, is_mac, variables): (u16, String, bool, BTreeMap<String, String>) =
                serde_json::from_value(argument)?;
            json!(site.invite(port, &id, is_mac, |name| variables.get(name).cloned()))
        }
        "ports" => json!(askform_web::ports(&inbox()).collect::<Vec<_>>()),
        "limits" => json!(LIMITS),
        _ => panic!("no operation is named {name}"),
    })
}

#[unsafe(no_mangle)]
extern "C" fn run() {
    abi::run(|request| {
        SITE.with_borrow_mut(|site| dispatch(request, site)).expect("the argument has its type").to_string()
    });
}
