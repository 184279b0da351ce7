//! Generates `extensions/wire.ts`. Run with `UPDATE_GENERATED=1` to write it.

use askform_contracts::{Details, OpenQuestion};
use ts_rs::TypeVisitor;

use crate::typescript::Types;

#[test]
fn the_generated_types_are_current() {
    let mut types = Types::default();
    crate::operations::declare(&mut types);
    types.visit::<Details>();
    types.visit::<OpenQuestion>();
    types.visit::<crate::wire::SystemCall<'_>>();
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
