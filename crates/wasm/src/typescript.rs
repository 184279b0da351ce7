//! Generates `extensions/wire.ts`. Run with `UPDATE_GENERATED=1` to write it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use askform_contracts::{Details, OpenQuestion};
use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
pub(crate) struct Types {
    declarations: BTreeMap<String, String>,
    operations: String,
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

#[test]
fn the_generated_types_are_current() {
    let mut types = Types::default();
    crate::operations::declare(&mut types);
    types.visit::<Details>();
    types.visit::<OpenQuestion>();
    let expected = format!(
        "// Generated from the Rust types by `npm run generate`. Do not edit.\n\n\
         /** Each operation's argument and result. */\nexport interface Operations {{\n{}}}\n\n{}",
        types.operations,
        types.declarations.into_values().collect::<Vec<_>>().join("\n"),
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../extensions/wire.ts");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == expected,
        "extensions/wire.ts is out of date: run `npm run generate`"
    );
}
