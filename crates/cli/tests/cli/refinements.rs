//! Rows, files, paths and secrets on the command line.

use serde_json::json;

use crate::rig::{CTRL_C, DOWN, ENTER, Home, Pty};

const REVIEW: &str = r#"{"questions":[{"question":"Approve?","file":"plan.md","options":["Yes","No"]}]}"#;
const SECRET: &str = r#"{"questions":[{"id":"token","question":"Token?","type":"password"}]}"#;

#[test]
fn a_file_reads_like_a_clean_one_and_is_read_once() {
    let text = "\u{feff}# Plan\r\nDröp it\r\n";
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let home = Home::new(REVIEW).with("plan.md", bytes);
        let id = home.post("form.json");
        let pty = home.with("plan.md", "changed").start("cd /; exec askform inbox").ready("Approve?");
        pty.press(&[ENTER])
            .see("2  Dröp it")
            .settle()
            .press(&[DOWN, "n", "Wait", ENTER, "2"])
            .settle()
            .press(&[ENTER])
            .settle()
            .press(&[ENTER]);
        let details = pty.home.pipe(&format!("askform wait {id} --timeout 20")).details();
        assert_eq!(
            details["answers"][0]["comments"],
            json!([{ "from": 2, "to": 2, "quote": "Dröp it", "text": "Wait" }])
        );
    }
}

#[test]
fn a_file_that_is_no_text_is_refused_by_name() {
    let makers = [
        ("true", "no such file"),
        ("mkdir plan.md", "a folder"),
        ("mkfifo plan.md", "not a regular file"),
        ("ln -s /dev/zero plan.md", "not a regular file"),
        ("printf 'PK\\003\\004\\000' >plan.md", "binary"),
        ("yes | head -c 4200000 >plan.md", "larger than 4 MB"),
    ];
    for (make, reason) in makers {
        let run = Home::new(REVIEW).pipe(&format!("{make}; askform form.json"));
        assert!(
            run.code == 2 && run.stderr.contains("questions[0].file: \"plan.md\"") && run.stderr.contains(reason),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_script_answers_rows_and_numbers() {
    let home = Home::new(
        r#"[{"id":"r","question":"Each?","options":["Fix","Skip"],"rows":["a","b"]},{"id":"n","question":"N?","format":"integer"}]"#,
    );
    let answer = |answers: &str| home.pipe(&format!("echo '{answers}' | askform form.json --answers -"));
    assert_eq!(answer(r#"{"r":{"a":"Fix","b":"Skip"},"n":3}"#).details()["answers"][0]["rows"][1]["answer"], "Skip");
    for (answers, fault) in [
        (r#"{"r":{"a":"Fix"},"n":3}"#, "need an answer: 1"),
        (r#"{"r":{"c":"Fix"}}"#, "not a row"),
        (r#"{"n":"x"}"#, "not a number"),
    ] {
        assert!(answer(answers).stderr.contains(fault), "{answers}");
    }
}

#[test]
fn tab_completes_a_path() {
    let pty = Home::new(r#"{"question":"Where?","format":"path"}"#).with("docs/guide.md", "").open("Where?");
    assert_eq!(pty.press(&["do", "\t", "\t", CTRL_C]).finish().1["answers"][0]["text"], "docs/guide.md");
}

fn assert_nowhere(pty: &Pty) {
    assert_eq!((pty.raw().contains("canary"), pty.home.pipe("grep -rl canary .local").stdout), (false, String::new()));
}

#[test]
fn a_script_gets_its_secret_as_text_and_nothing_keeps_it() {
    let pty = Home::new(SECRET).open("Token?");
    assert_eq!(
        pty.press(&["canary"]).settle().press(&[ENTER]).settle().press(&[ENTER]).finish().1["answers"][0]["text"],
        "canary"
    );
    assert_nowhere(&pty);

    let pty = Home::new(SECRET).start("exec askform form.json --accessible").ready("Token?");
    assert_eq!(
        pty.press(&["canary\r"]).see("Submit").settle().press(&["1\r"]).finish().1["answers"][0]["text"],
        "canary"
    );
    assert_nowhere(&pty);

    let pty = Home::new(SECRET).start("askform ask form.json >asked 2>&1 & exec askform inbox").ready("Token?");
    pty.press(&[ENTER])
        .settle()
        .press(&["canary", ENTER])
        .settle()
        .press(&[ENTER])
        .see("delivered")
        .settle()
        .press(&[ENTER])
        .see("••••");
    assert_nowhere(pty.until("the result", |pty| pty.home.read("asked").contains(r#""text": "canary""#)));
}
