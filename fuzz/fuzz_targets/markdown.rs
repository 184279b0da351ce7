#![no_main]

use askform_contracts::Tool;
use askform_form::{Input, Size};
use askform_fuzz::{Terminal, check_frame, open};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [columns, text @ ..] = data else { return };
    let text = String::from_utf8_lossy(text);
    let args =
        json!({ "questions": [{ "question": "Q", "context": text, "options": [{ "label": "A", "preview": text }] }] });
    let mut screen = open(Tool::Rich.read_value(args).unwrap());
    for key in ["shift+down", "v", "right", "G"] {
        screen.handle(Input::Key(key), 1000, &Terminal);
        check_frame(&mut screen, Size { columns: usize::from(*columns), rows: 30 });
    }
});
