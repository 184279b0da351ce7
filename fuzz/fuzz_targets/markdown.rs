#![no_main]

use askform_core::Ending;
use askform_fuzz::{Terminal, check_frame, open, read};
use askform_tools::Tool;
use askform_tui::{Input, Size};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [columns, text @ ..] = data else { return };
    let text = String::from_utf8_lossy(text);
    let preview = json!({ "question": "Q", "context": text, "options": [{ "label": "A", "preview": text }] });
    let (document, number) =
        (json!({ "question": "Q", "document": text }), json!({ "question": "Q", "format": "number" }));
    let (mut screen, mut draft) = open(read(Tool::Rich, &json!([preview, document, number]).to_string()).unwrap());
    let keys = "shift+down v right G escape tab ] V G n".split(' ').map(Input::Key);
    for (input, second) in keys.chain([Input::Text("x"), Input::Key("tab"), Input::Text(&text)]).zip(1..) {
        screen.on(&mut draft).handle(input, second * 3000, &Terminal);
        check_frame(screen.on(&mut draft), Size { columns: usize::from(*columns), rows: 30 });
    }
    Tool::Rich.reply(&draft.sheet, Ending::Submitted);
});
