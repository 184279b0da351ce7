//! The boundary to `page/engine.ts`, which declares these operations for itself. A request is a name, a line break and JSON.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::collections::HashMap;

use askform_core::{Lang, Writer};
use serde::de::DeserializeOwned;
use serde_json::{Value, to_string};

use crate::Tab;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static TAB: RefCell<Option<Tab>> = const { RefCell::new(None) };
}

/// By way of a `Value`, the parser is compiled once and not for each type.
fn from_str<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    T::deserialize(&serde_json::from_str::<Value>(json)?)
}

fn dispatch(request: &str, tab: &mut Option<Tab>) -> serde_json::Result<String> {
    let (name, json) = request.split_once('\n').expect("a request starts with its operation");
    let Some(tab) = tab else {
        let (start, writer, code, messages, now): (_, Writer, String, HashMap<String, String>, u64) = from_str(json)?;
        let lang = Lang::closest(&code);
        lang.supply(messages);
        *tab = Some(Tab::open(start, writer, lang, now));
        return to_string(&());
    };
    match name {
        "handle" => from_str(json).and_then(|(gesture, now)| to_string(&tab.handle(gesture, now))),
        "take" => from_str(json).and_then(|(synced, now)| to_string(&tab.take(synced, now))),
        "fail" => from_str(json).and_then(|(status,)| to_string(&tab.fail(status))),
        "refuse" => from_str(json).and_then(|(notice,)| to_string(&tab.refuse(notice))),
        "markedLabel" => from_str(json).and_then(|(question, choice)| to_string(&tab.marked_label(question, choice))),
        "find" => from_str(json).and_then(|(question, text): (_, String)| to_string(&tab.find(question, &text))),
        "plainLines" => {
            from_str(json).and_then(|(question, start, end)| to_string(&tab.plain_lines(question, start, end)))
        }
        "plainPreview" => from_str(json).and_then(|(question, choice)| to_string(&tab.plain_preview(question, choice))),
        "request" => to_string(&tab.request()),
        "kept" => to_string(&tab.kept()),
        "view" => to_string(&tab.view()),
        _ => panic!("no operation is named {name}"),
    }
}

/// Where the request is to be written, and where the response then is.
#[unsafe(no_mangle)]
extern "C" fn buffer(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// Gives the length of the response.
#[unsafe(no_mangle)]
extern "C" fn run() -> usize {
    let request = String::from_utf8(BUFFER.take()).expect("the page writes UTF-8");
    let response = TAB.with_borrow_mut(|tab| dispatch(&request, tab)).expect("the argument has its type");
    let len = response.len();
    BUFFER.set(response.into_bytes());
    len
}
