//! The JSON boundary for Pi.
// Only a wasm build has an entry point. Others exist to lint the crate and to generate its TypeScript types.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

#[cfg(target_arch = "wasm32")]
mod abi;
mod editor;
mod engine;
mod form;
#[cfg(test)]
mod generated;
mod host;
mod operations;
mod rehearsal;
#[cfg(test)]
mod typescript;
mod wire;
