//! Collects the TypeScript declarations of the operations and their types.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
pub(crate) struct Types {
    pub declarations: BTreeMap<String, String>,
    pub operations: String,
    visited: BTreeSet<&'static str>,
}

impl Types {
    pub(crate) fn operation<Input: TS + 'static, Output: TS + 'static>(&mut self, name: &str) {
        let config = Config::default();
        writeln!(self.operations, "\t{name}: [{}, {}];", Input::name(&config), Output::name(&config)).unwrap();
        self.visit::<Input>();
        self.visit::<Output>();
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.visited.insert(std::any::type_name::<T>()) {
            return;
        }
        let config = Config::default();
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.declarations.insert(T::ident(&config), declaration);
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}
