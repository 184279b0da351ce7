//! Generates the TypeScript types of both boundaries. Run with `UPDATE_GENERATED=1` to write them.

use askform_tools::{Details, OpenQuestion};
use askform_web::wire::{InboxList, Opened, Outcome, Query};
use ts_rs::TypeVisitor;

use crate::typescript::Types;

fn check(file: &str, head: &str, types: Types) {
    let declarations = types.declarations.into_values().collect::<Vec<_>>().join("\n");
    let expected =
        format!("// Generated from the Rust types by `npm run generate`. Do not edit.\n\n{head}{declarations}");
    let path = format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == expected, "{file} is out of date: run `npm run generate`");
}

#[test]
fn the_generated_types_of_the_extension_are_current() {
    let mut types = Types::default();
    crate::operations::declare(&mut types);
    types.visit::<Details>();
    types.visit::<OpenQuestion>();
    types.visit::<askform_node::SystemCall<'_>>();
    types.visit::<(askform_web::Head, askform_web::Limits)>();
    types.visit::<askform_web::Invitation>();
    let head = format!(
        "/** Each operation's argument and result. */\nexport interface Operations {{\n{}}}\n\n",
        types.operations
    );
    check("extensions/wire.ts", &head, types);
}

#[test]
fn the_generated_types_of_the_page_are_current() {
    let mut types = Types::default();
    types.visit::<(Opened, Outcome, InboxList, Query, askform_tab::Gesture, askform_tab::Effect)>();
    check("crates/web/page/wire.ts", "", types);
}
