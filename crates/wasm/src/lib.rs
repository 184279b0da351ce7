//! The JSON boundary for Pi.
// Only a wasm build has an entry point. Others exist to lint the crate and to generate its TypeScript types.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

#[cfg(target_arch = "wasm32")]
mod abi;
mod activation;
mod editor;
mod engine;
mod extraction;
mod form;
#[cfg(test)]
mod generated;
mod host;
mod input;
mod operations;
mod rehearsal;
mod reminder;
mod turn;
#[cfg(test)]
mod typescript;
mod wire;
