//! A result holds what was meant, says who gave it, and is not lost to a disk that fails.

use serde_json::{Value, json};

use crate::rig::{CTRL_C, DOWN, ENTER, Home, Piped, RADIO, TEXT, fixture};

const FIRST_ID: &str =
    r#"until id=$(askform inbox --json 2>/dev/null | grep -m1 '"id"' | cut -d'"' -f4); [ "$id" ]; do sleep 0.05; done"#;

fn answered(options: &Value, answer: &Value) -> Piped {
    let form = json!({ "questions": [{ "id": "q", "question": "Which?", "options": options }] });
    Home::new(form.to_string())
        .with("a.json", json!({ "q": answer }).to_string())
        .pipe("askform form.json --answers a.json")
}

#[test]
fn a_shouted_sentence_submits_nothing_and_is_kept_whole() {
    for (form, shown, words) in [("interview.json", "? help", "DO NOT DROP IT"), ("findings.json", "60 open", "README")]
    {
        let pty = Home::new(fixture(form)).open(shown);
        let keys: Vec<String> = words.chars().map(String::from).collect();
        pty.press(&keys.iter().map(String::as_str).collect::<Vec<_>>()).see(words).press(&[ENTER]);
        let (code, details) = pty.press(&[CTRL_C]).finish();
        assert!(code == 130 && details.to_string().contains(words), "{details}");
        assert!(!details.to_string().contains("delegated") && !details.to_string().contains("accepted"), "{details}");
    }
}

#[test]
fn a_programs_answers_are_never_called_the_users() {
    let run = Home::new(RADIO).pipe(r#"echo '{"store":"Redis"}' >a; askform form.json --answers a"#);
    assert_eq!(run.details()["via"], "script");
    let text =
        Home::new(RADIO).pipe(r#"echo '{"store":"Redis"}' | askform form.json --answers - --output text"#).stdout;
    assert!(text.starts_with("A script answered") && !text.contains("The user submitted"), "{text}");
}

#[test]
fn a_string_means_an_option_whatever_its_case_width_or_full_stop() {
    let options = json!([{ "label": "Postgres", "value": "pg" }, "Redis"]);
    for given in ["pg.", "ｐｇ", " PG ", "postgres"] {
        assert_eq!(answered(&options, &json!(given)).details()["answers"][0]["selected"][0]["value"], "pg", "{given}");
    }
}

#[test]
fn a_string_in_doubt_is_refused_with_the_options_that_it_could_mean() {
    for (options, given, named) in [
        (json!(["postgres", "redis"]), "postgress", vec!["\"postgres\""]),
        (json!(["Readme", "README"]), "readme", vec!["\"Readme\"", "\"README\""]),
    ] {
        let run = answered(&options, &json!(given));
        assert!(run.code == 2 && named.iter().all(|name| run.stderr.contains(name)), "{}", run.stderr);
        let answer = answered(&options, &json!({ "other": given })).details()["answers"][0].take();
        assert_eq!((&answer["text"], &answer["selected"]), (&json!(given), &json!([])));
    }
}

#[test]
fn only_a_last_option_becomes_the_other_row() {
    let kept = answered(&json!(["main", "other", "dev"]), &json!("other")).details();
    assert_eq!(kept["answers"][0]["selected"][0]["value"], "other");
    let last = answered(&json!(["main", "dev", "Other"]), &json!("main")).details();
    assert_eq!(last["answers"][0]["unselected"], json!([{ "value": "dev", "label": "dev" }]));
}

#[test]
fn a_list_of_no_options_with_no_other_is_an_error() {
    let home = Home::new(r#"{"questions":[{"id":"q","question":"Which?","options":[],"allowOther":false}]}"#);
    let run = home.pipe(r#"echo '{"q":"anything"}' | askform form.json --answers -"#);
    assert!(run.code == 2 && run.stderr.contains("options"), "{}", run.stderr);
}

#[test]
fn check_warns_of_what_would_be_ignored() {
    let form = json!({ "questions": [
        { "question": "Which?", "options": ["a", "b"], "alowOther": false, "default": "c" },
        { "question": "When?", "format": "date" },
    ] });
    let run = Home::new(form.to_string()).pipe("askform check form.json");
    assert!(run.code == 0 && run.stdout.contains("3 warnings") && !run.stdout.contains("valid"), "{}", run.stdout);
    assert!(["alowOther", "default", "date"].iter().all(|name| run.stderr.contains(name)), "{}", run.stderr);
}

#[test]
fn a_scripts_draft_follows_only_the_same_form() {
    let form =
        |question: &str| json!({ "questions": [{ "question": question, "options": ["dev", "prod"] }] }).to_string();
    let pty = Home::new(form("Deploy where?")).with("wipe.json", form("Wipe which database?")).open("Deploy where?");
    let pty = pty.press(&["2", CTRL_C]).again("exec askform wipe.json").ready("Wipe which");
    assert_eq!(pty.press(&[CTRL_C]).finish().1["answers"][0]["selected"], json!([]));
    pty.again("exec askform form.json").see("(•) prod");
}

#[test]
fn an_editor_may_save_utf_16_and_a_file_that_cannot_be_read_is_kept() {
    let edited = |bytes: &[u8]| {
        let home = Home::new(TEXT).with("saved", bytes).with("editor", r#"echo "$1" >path; cp saved "$1""#);
        let pty = home.start("exec env TMPDIR=. EDITOR='sh editor' askform form.json").ready("Why?");
        pty.press(&["mine", "\x07"]);
        pty
    };
    let wide: Vec<u8> = "\u{feff}Grüße".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(edited(&wide).see("Grüße").press(&[CTRL_C]).finish().1["answers"][0]["text"], "Grüße");

    let pty = edited(b"Gr\xfc\xdfe");
    assert_eq!(pty.see("is kept as").press(&[CTRL_C]).finish().1["answers"][0]["text"], "mine");
    assert_eq!(pty.home.pipe(r#"cmp saved "$(cat path)""#).code, 0);
}

#[test]
fn an_answer_that_cannot_be_written_stays_on_the_screen_with_the_reason() {
    let home = Home::new(RADIO);
    let id = home.post("form.json");
    let pty = home.start("trap '' XFSZ; ulimit -f 0; exec askform inbox").ready("Which store?");
    pty.press(&[ENTER]).see("Chat about this").settle().press(&[DOWN, ENTER, ENTER]).see("Not sent: File too large");
    assert!(pty.text().contains("Redis"));
    assert_eq!(pty.home.pipe(&format!("askform wait {id} --timeout 0")).code, 75);
}

#[test]
fn a_read_that_fails_ends_no_form() {
    let run = Home::new(RADIO).pipe(&format!(
        r#"askform ask form.json & {FIRST_ID}; ending=.local/state/askform/forms/$id/ending.json
        ln -s ending.json $ending; askform wait $id --timeout 1 >/dev/null; echo $? >&2; rm $ending
        echo '{{"store":"Redis"}}' | askform answer $id --answers - >/dev/null; wait $!"#
    ));
    assert!(run.stderr.ends_with("75\n"), "{}", run.stderr);
    assert_eq!((run.code, &run.details()["answers"][0]["selected"][0]["value"]), (0, &json!("Redis")));
}
