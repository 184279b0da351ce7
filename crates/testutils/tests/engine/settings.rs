//! `askform.json`, and which tools it turns on.

use askform_core::{Command, Form, Lang};
use askform_session::settings::{Change, Settings, write};
use askform_tools::Tool;
use serde_json::{Value, json};

fn notices(text: &str) -> Vec<String> {
    Settings::read(text.as_bytes()).notices(Lang::default(), "askform.json")
}

fn set(bytes: &[u8], key: &str, value: Value) -> Result<String, String> {
    write(bytes, &[Change { key: key.into(), value }], Lang::default(), "askform.json")
}

#[test]
fn utf_16_with_no_byte_order_mark_is_refused_by_that_name() {
    let bytes: Vec<u8> = "{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Settings::read(&bytes).notices(Lang::default(), "")[0].contains("byte order mark"));
}

#[test]
fn files_as_people_save_them() {
    let text = "// mine\r\n{\r\n  \"bell\": false, /* quiet */\r\n  \"future\": [1],\r\n}\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    for bytes in
        [text.into(), marked.clone().into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]
    {
        let settings = Settings::read(&bytes);
        assert!(!settings.bell && settings.notices(Lang::default(), "").is_empty());
        let expected =
            "// mine\r\n{\r\n  \"version\": 1,\r\n  \"bell\": true, /* quiet */\r\n  \"future\": [1],\r\n}\r\n";
        assert_eq!(set(&bytes, "bell", json!(true)).unwrap(), expected);
    }
}

#[test]
fn a_first_save_makes_a_versioned_file() {
    let text = set(b"", "extraction.model", json!("session")).unwrap();
    assert_eq!(
        serde_json::from_str::<Value>(&text).unwrap(),
        json!({ "version": 1, "extraction": { "model": "session" } })
    );
}

#[test]
fn a_bad_value_falls_back_alone_and_is_named() {
    let text = r#"{"display": "popup", "bell": false, "tools": ["pi_choices", "nope"], "timeoutSeconds": -1}"#;
    let settings = Settings::read(text.as_bytes());
    assert!(!settings.bell && !settings.full_screen && settings.timeout_ms.is_none());
    assert_eq!(settings.tools, [Tool::Choices]);
    assert_eq!(notices(text)[0], "askform.json: “display” is ignored. Expected: \"inline\" | \"overlay\"");
    assert_eq!(notices(text).len(), 3);
}

#[test]
fn a_broken_or_newer_file_is_never_rewritten() {
    for (text, reason) in
        [("{\n\"bell\": false", "line "), (r#"{"version": 2, "bell": false}"#, "newer version"), ("[]", "JSON object")]
    {
        assert!(Settings::read(text.as_bytes()).bell && notices(text)[0].contains(reason));
        assert!(set(text.as_bytes(), "bell", json!(true)).unwrap_err().contains(reason));
    }
}

#[test]
fn key_clashes_are_reported_but_a_swap_is_none() {
    assert_eq!(notices(r#"{"keys": {"note": ["j"]}}"#), ["askform.json: “keys.note” takes j away from “down”."]);
    assert_eq!(notices(r#"{"keys": {"note": "shift+n", "questionNote": "n"}}"#), [""; 0]);
    let unusable = r#"{"keys": {"back": ["Ctrl+C"], "editorLeave": ["q"], "up": ["hyper+x"], "jump": ["x"]}}"#;
    assert_eq!(notices(unusable).len(), 4);
    let keymap =
        Settings::read(unusable.as_bytes()).keymap(&Form::default(), &[(Command::Down, vec!["ctrl+n".into()])]);
    assert_eq!(
        [Command::Back, Command::Down].map(|command| keymap.keys(command).collect::<Vec<_>>().join(" ")),
        ["escape", "ctrl+n j"]
    );
}

#[test]
fn the_order_of_languages() {
    let variables = |name: &str| {
        [("LC_ALL", ""), ("LC_MESSAGES", "uk_UA.UTF-8"), ("LANG", "zh_CN")]
            .iter()
            .find(|it| it.0 == name)
            .map(|it| it.1.to_owned())
    };
    let code = |flag, settings: &str, rpiv: &str| {
        Settings::read(settings.as_bytes()).lang(flag, rpiv.as_bytes(), variables).code()
    };
    let (own, rpiv) = (r#"{"locale": "fr"}"#, r#"{"locale": "es"}"#);
    assert_eq!(
        [code(Some("de"), own, rpiv), code(None, own, rpiv), code(None, "", rpiv), code(None, "", "{")],
        ["de", "fr", "es", "uk"]
    );
}

#[test]
fn the_generated_json_schema_lists_what_is_read() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../askform.schema.json");
    let mut schema: Value = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let commands = json!(Command::ALL.iter().map(|command| command.name()).collect::<Vec<_>>());
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        schema["properties"]["keys"]["propertyNames"]["enum"] = commands.clone();
        std::fs::write(path, format!("{schema:#}\n")).unwrap();
    }
    let listed = &schema["properties"];
    assert_eq!(listed["keys"]["propertyNames"]["enum"], commands);
    assert_eq!(listed["tools"]["items"]["enum"], json!(Tool::ALL[1..]));
    for name in listed.as_object().unwrap().keys().filter(|name| *name != "$schema") {
        assert_eq!(notices(&json!({ name: 0.5 }).to_string()).len(), 1, "{name}");
    }
}
