#![no_main]

use askform_contracts::Tool;
use askform_form::{Ending, Input, Size};
use askform_fuzz::{Terminal, check_frame, open, read};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [columns, text @ ..] = data else { return };
    let text = String::from_utf8_lossy(text);
    let preview = json!({ "question": "Q", "context": text, "options": [{ "label": "A", "preview": text }] });
    let (document, number) =
        (json!({ "question": "Q", "document": text }), json!({ "question": "Q", "format": "number" }));
    let mut screen = open(read(Tool::Rich, &json!([preview, document, number]).to_string()).unwrap());
    let keys = "shift+down v right G escape tab ] V G n".split(' ').map(Input::Key);
    for (input, second) in keys.chain([Input::Text("x"), Input::Key("tab"), Input::Text(&text)]).zip(1..) {
        screen.handle(input, second * 3000, &Terminal);
        check_frame(&mut screen, Size { columns: usize::from(*columns), rows: 30 });
    }
    Tool::Rich.reply(screen.sheet(), Ending::Submitted);
});
