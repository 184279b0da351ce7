//! The form on a terminal: the contracts, drawing, the mouse and the settings.

use serde_json::json;
use vt100::Color;

use crate::rig::{CTRL_C, DOWN, ENTER, Home, Pty, RADIO, fixture};

fn with_preview(preview: &str) -> String {
    json!({ "questions": [{ "question": "Which?", "options": [{ "label": "One", "preview": preview }, "Two"] }] })
        .to_string()
}

fn color_of(pty: &Pty, text: &str) -> Color {
    let (row, column) = pty.find(text);
    pty.screen().cell(row, column).unwrap().fgcolor()
}

#[test]
fn a_piped_form_is_drawn_under_earlier_output_and_leaves_no_trace() {
    let pty =
        Home::new(RADIO).start("printf 'earlier\\nunfinished' >&2; cat form.json | askform").ready("Which store?");
    assert_eq!(pty.rows()[..2], ["earlier", "unfinished"]);
    assert!(!pty.screen().alternate_screen());
    assert!(!pty.raw().contains("\x1b[6n"), "drawing needs no reply from the terminal");
    let (code, details) = pty.press(&[DOWN, ENTER, ENTER]).finish();
    assert_eq!((code, &details["status"]), (0, &json!("submitted")));
    assert_eq!(details["answers"][0]["selected"][0]["value"], "Redis");
    assert_eq!(pty.text(), "earlier\nunfinished");
}

#[test]
fn ask_user_question_is_detected() {
    let options = json!([{ "label": "Yes", "description": "Now" }, { "label": "No", "description": "Later" }]);
    let form =
        json!({ "questions": [{ "question": "Ship?", "header": "Ship", "multiSelect": false, "options": options }] });
    let (code, details) = Home::new(form.to_string()).open("Ship?").press(&[DOWN, ENTER]).finish();
    assert_eq!((code, &details["answers"][0]["answer"]), (0, &json!("No")));
}

#[test]
fn pi_choices_can_be_named() {
    let pty = Home::new(RADIO).start("askform form.json --contract pi_choices --output text").ready("Which store?");
    let (code, text) = pty.press(&[ENTER]).finish_text();
    assert_eq!((code, serde_json::from_str(&text).ok()), (0, Some(json!({ "store": "Postgres" }))));
}

#[test]
fn checkbox_picker_is_detected() {
    let (code, details) = Home::new(fixture("audit.json")).open("INJ1").press(&[DOWN, " ", ENTER]).finish();
    let ids: Vec<_> = details["selected"].as_array().unwrap().iter().map(|row| &row["id"]).collect();
    assert_eq!((code, ids), (0, vec![&json!("INJ1"), &json!("INJ2")]));
}

#[test]
fn code_is_highlighted_in_the_terminals_own_colors() {
    let pty = Home::new(with_preview("```ts\nconst name = \"text\";\n```")).open("const name");
    assert_eq!((color_of(&pty, "const"), color_of(&pty, "text")), (Color::Idx(5), Color::Idx(2)));
    assert!(!pty.raw().contains("[38;") && !pty.raw().contains("[48;"));
}

#[test]
fn no_color_is_honored() {
    let pty =
        Home::new(with_preview("```ts\nconst a = 1;\n```")).start("NO_COLOR=1 askform form.json").ready("const a");
    assert!((30..38).all(|code| !pty.raw().contains(&format!("\x1b[{code}m"))));
}

#[test]
fn a_waiting_form_sends_nothing() {
    let pty = Home::new(RADIO).open("Which store?");
    let before = pty.raw();
    assert_eq!(pty.press(&["\x1b[15~"]).settle().raw(), before);
}

#[test]
fn clicks_find_their_row_after_the_form_has_scrolled_the_terminal() {
    let pty = Home::new(RADIO).start("seq 40 >&2; exec askform form.json").ready("Which store?");
    let (code, details) = pty.mouse(0, "Redis").press(&[CTRL_C]).finish();
    assert_eq!((code, &details["answers"][0]["selected"][0]["value"]), (130, &json!("Redis")));
}

#[test]
fn the_wheel_scrolls_the_preview() {
    let lines: Vec<String> = (1..=60).map(|number| format!("line {number}.")).collect();
    let pty = Home::new(with_preview(&format!("```\n{}\n```", lines.join("\n")))).open("line 1.");
    pty.mouse(65, "line 2.").until("the scroll", |pty| !pty.text().contains("line 1.")).see("line 4.");
}

#[test]
fn a_resize_redraws_the_form_once_and_no_size_breaks_it() {
    let pty = Home::new(RADIO).open("Which store?");
    for (rows, columns) in [(1, 1), (2, 5)] {
        pty.report_size(rows, columns);
        pty.settle();
    }
    pty.resize(30, 110);
    pty.until("the wider rule", |pty| pty.rows().contains(&"─".repeat(110)));
    assert_eq!(pty.text().matches("Postgres").count(), 1);
    assert_eq!(pty.press(&[ENTER, ENTER]).finish().0, 0);
}

#[test]
fn the_language_comes_from_the_flag_then_the_settings_then_the_environment() {
    let german = || Home::new(RADIO).with_settings(r#"{"locale":"de"}"#);
    german().start("LANG=fr_FR askform form.json --locale es").see("Otr");
    german().start("LANG=fr_FR askform form.json").see("abbrechen");
    Home::new(RADIO).start("LANG=fr_FR.UTF-8 askform form.json").see("Autre");
    Home::new(RADIO).with(".config/rpiv-i18n/locale.json", r#"{"locale":"de"}"#).open("abbrechen");
}

#[test]
fn the_users_keys_apply_and_a_bad_setting_is_named() {
    let home = Home::new(RADIO).with("agent/askform.json", r#"{"keys":{"note":["m"]},"bell":"loud"}"#);
    let pty = home.start("PI_CODING_AGENT_DIR=agent askform form.json").ready("m note");
    pty.see("“bell” is ignored");
    let (_, details) = pty.press(&["m", "mine", CTRL_C]).finish();
    assert_eq!(details["answers"][0]["unselected"][0]["note"], "mine");
}

#[test]
fn the_overlay_setting_takes_the_whole_screen_and_the_bell_can_be_off() {
    let pty = Home::new(RADIO).with_settings(r#"{"display":"overlay","bell":false}"#).open("Which store?");
    assert!(pty.screen().alternate_screen() && !pty.raw().contains('\x07'));
    assert_eq!(pty.rows()[23], "─".repeat(80));
    assert_eq!(pty.press(&[CTRL_C]).finish().0, 130);
    assert!(Home::new(RADIO).open("Which store?").raw().contains('\x07'));
}

#[test]
fn escape_codes_in_a_form_never_reach_the_terminal() {
    let hostile = "a\x1b]0;title\x07b\x1b[41mc\u{9b}41md &#27;[41m";
    let form = json!({ "title": hostile, "questions": [{ "question": hostile, "options": [hostile, "Plain"] }] });
    for flags in ["", "--accessible"] {
        let pty = Home::new(form.to_string()).start(&format!("askform form.json --output text {flags} >&2"));
        let keys = if flags.is_empty() { [ENTER, ENTER] } else { ["1\r", "1\r"] };
        pty.see("Plain").settle().press(&keys).see("The user submitted");
        assert!(["\x1b]", "\x1b[41m", "\u{9b}"].iter().all(|code| !pty.raw().contains(code)));
    }
}

#[test]
fn mermaid_is_drawn() {
    let pty = Home::new(with_preview("```mermaid\ngraph LR\nA[Order] --> B[Queue]\n```")).open("│ Order");
    assert!(!pty.text().contains("-->"));
}
