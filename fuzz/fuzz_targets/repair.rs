#![no_main]

use askform_core::Ending;
use askform_fuzz::{check_frame, open, read};
use askform_tools::{Tool, json_file};
use askform_tui::Size;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = json_file::parse(data);
    let text = String::from_utf8_lossy(data);
    for tool in Tool::ALL {
        if let Some(sheet) = read(tool, &text) {
            let (mut screen, mut draft) = open(sheet);
            check_frame(screen.on(&mut draft), Size { columns: 60, rows: 20 });
            tool.reply(&draft.sheet, Ending::Submitted);
        }
    }
});
