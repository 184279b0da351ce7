//! The table in `docs/keys.md`. Run with `UPDATE_GENERATED=1` to write it.

use askform_core::{Command, Keymap, Lang};
use askform_testutils::sheet;
use askform_tools::Tool;
use serde_json::json;

const MARKER: &str = "<!-- The rest of this page is written by `npm run generate`. -->\n";

fn table(in_editor: bool) -> String {
    let args = json!({ "title": "T", "options": [{ "id": "a" }, { "id": "b" }] });
    let keymaps =
        [Tool::Rich, Tool::AskUser, Tool::Picker].map(|tool| Keymap::new(sheet(tool, &args).form().flow.keys));
    let mut lines = vec![
        "| Command | Does | Keys | In `ask_user_question` | In `checkbox_picker` |".to_owned(),
        "| --- | --- | --- | --- | --- |".into(),
    ];
    for &command in Command::ALL.iter().filter(|command| command.in_editor() == in_editor) {
        let keys = |keymap: &Keymap| {
            keymap
                .keys(command)
                .map(|key| format!("`{key}`"))
                .reduce(|all, key| format!("{all} {key}"))
                .unwrap_or("none".into())
        };
        let [usual, ask_user, picker] = keymaps.each_ref().map(keys);
        let [ask_user, picker] = [ask_user, picker].map(|keys| if keys == usual { String::new() } else { keys });
        assert!(!command.help(Lang::default()).is_empty());
        lines.push(format!(
            "| `{}` | {} | {usual} | {ask_user} | {picker} |",
            command.name(),
            command.help(Lang::default())
        ));
    }
    lines.join("\n")
}

#[test]
fn the_generated_key_table_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/keys.md");
    let page = std::fs::read_to_string(path).unwrap();
    let expected = format!(
        "{}{MARKER}\n## On the rows\n\n{}\n\n## While typing\n\n{}\n",
        page.split(MARKER).next().unwrap(),
        table(false),
        table(true)
    );
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == expected, "docs/keys.md is out of date: run `npm run generate`");
}

#[test]
fn no_default_key_has_two_commands() {
    let mut keymap = Keymap::new(&[]);
    for &command in Command::ALL {
        let keys: Vec<String> = keymap.keys(command).map(str::to_owned).collect();
        assert_eq!(keymap.bind(command, &keys), []);
    }
}
