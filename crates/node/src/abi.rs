//! Bytes in and out. JavaScript writes into a buffer that [`input`] sizes, and reads what the imports point at.
#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::system::Imports;

mod js {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub(super) safe fn respond(text: *const u8, len: usize);
        pub(super) safe fn panicked(text: *const u8, len: usize);
        pub(super) safe fn draw(text: *const u8, len: usize);
        pub(super) safe fn width(text: *const u8, len: usize) -> usize;
        /// Answers through [`super::input`].
        pub(super) safe fn highlight(text: *const u8, len: usize);
        /// Answers through [`super::input`].
        pub(super) safe fn diagram(text: *const u8, len: usize);
        /// Answers through [`super::input`], and returns the cursor's line.
        pub(super) safe fn editor(width: usize) -> usize;
        /// Answers through [`super::input`].
        pub(super) safe fn system(text: *const u8, len: usize);
    }
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
}

pub struct JavaScript;

impl Imports for JavaScript {
    fn width(&self, grapheme: &str) -> usize {
        js::width(grapheme.as_ptr(), grapheme.len())
    }

    fn highlight(&self, code: &str, language: &str) -> String {
        let request = format!("{language}\n{code}");
        js::highlight(request.as_ptr(), request.len());
        take_input()
    }

    fn diagram(&self, source: &str) -> String {
        js::diagram(source.as_ptr(), source.len());
        take_input()
    }

    fn editor(&self, width: usize) -> (String, usize) {
        let cursor_line = js::editor(width);
        (take_input(), cursor_line)
    }

    fn draw(&self, lines: &str) {
        js::draw(lines.as_ptr(), lines.len());
    }

    fn system(&self, call: &str) -> String {
        js::system(call.as_ptr(), call.len());
        take_input()
    }
}

fn take_input() -> String {
    String::from_utf8(INPUT.take()).expect("the host writes UTF-8")
}

#[unsafe(no_mangle)]
extern "C" fn input(len: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// Answers the request that JavaScript has written.
pub fn run(dispatch: impl FnOnce(&str) -> String) {
    std::panic::set_hook(Box::new(|info| {
        let message = info.to_string();
        js::panicked(message.as_ptr(), message.len());
    }));
    let response = dispatch(&take_input());
    js::respond(response.as_ptr(), response.len());
}
