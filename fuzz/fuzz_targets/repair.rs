#![no_main]

use askform_contracts::extraction::{Attempt, ModelMessage, next};
use askform_contracts::settings::Settings;
use askform_contracts::{Tool, file};
use askform_form::{Ending, Lang, Size};
use askform_fuzz::{check_frame, open, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = file::parse(data);
    let text = String::from_utf8_lossy(data);
    for tool in Tool::ALL {
        if let Some(sheet) = read(tool, &text) {
            let mut screen = open(sheet);
            check_frame(&mut screen, Size { columns: 60, rows: 20 });
            tool.reply(screen.sheet(), Ending::Submitted);
        }
    }
    let message = ModelMessage { stop_reason: "stop".into(), text: text.into(), error: None };
    next("source", &Settings::default(), Some("a/b"), &[Attempt::Replied { message }], Lang::default());
});
