#![no_main]

use askform_core::{Command, Ending, Keymap};
use askform_fuzz::{Terminal, check_frame, open, read};
use askform_tools::{DEMO, Tool};
use askform_tui::{Effect, Input, Size};

const FORMS: [(Tool, &str); 4] = [
    (Tool::Rich, DEMO),
    (Tool::Choices, DEMO),
    (Tool::Picker, include_str!("../../tests/fixtures/audit.json")),
    (
        Tool::AskUser,
        r#"[{"question": "A", "options": ["a", "b"]}, {"question": "B", "multiple": true, "options": ["a", "b"]}]"#,
    ),
];
const TEXTS: [&str; 5] = ["", "e", "zzz", "two\nlines", "検索 a long run of words that has to wrap on a narrow screen"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [form, steps @ ..] = data else { return };
    let (tool, args) = FORMS[usize::from(*form) % FORMS.len()];
    let (mut screen, mut draft) = open(read(tool, args).unwrap());
    let keymap = Keymap::new(&[]);
    let keys: Vec<&str> = Command::ALL.iter().flat_map(|&command| keymap.keys(command)).chain(["1", "3"]).collect();
    let (mut size, mut now) = (Size { columns: 80, rows: 24 }, 0);
    for &[a, b] in steps.as_chunks::<2>().0 {
        let (a, b) = (usize::from(a), usize::from(b));
        now += b as u64 * 3;
        let input = match a {
            0..200 => Input::Key(keys[a % keys.len()]),
            200..220 => Input::Text(TEXTS[a % TEXTS.len()]),
            220..235 => Input::Click { x: b % 16 * 4, y: b / 16 },
            235..240 => Input::Wheel { x: b % 16 * 6, y: b / 16, lines: a as isize - 237 },
            240 => Input::Paste,
            _ => {
                size = Size { columns: b, rows: (a - 241) * 3 };
                Input::Tick
            }
        };
        let effect = screen.on(&mut draft).handle(input, now, &Terminal);
        if let Effect::Finish(ending) = effect {
            assert!(ending != Ending::Submitted || draft.sheet.first_problem().is_none());
            tool.reply(&draft.sheet, ending);
            return;
        }
        // Keys can arrive faster than frames are drawn.
        if b % 3 > 0 {
            check_frame(screen.on(&mut draft), size);
        }
    }
});
