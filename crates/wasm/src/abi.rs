//! The module's entry point.
#![allow(unsafe_code)]

use std::cell::RefCell;

use askform_node::abi::{self, JavaScript};

use crate::engine::Engine;

/// A frame is many small strings, with which the standard allocator is slow.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new(&JavaScript));
}

#[unsafe(no_mangle)]
extern "C" fn run() {
    abi::run(|request| ENGINE.with_borrow_mut(|engine| engine.dispatch(request)));
}
