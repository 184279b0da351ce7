//! `askform review`: what it opens, how it ends, and its rounds.

use serde_json::{Value, json};

use crate::rig::{CTRL_C, ENTER, Home};

pub(crate) const INIT: &str = "git config --global user.name A; git config --global user.email a@example.org
    git init -q -b main repo; cd repo";

fn repository() -> Home {
    let home = Home::new("");
    let made = home.pipe(&format!("{INIT}; seq 9 >a.txt; git add .; git commit -qm first; echo ten >>a.txt"));
    assert_eq!(made.code, 0, "{}", made.stderr);
    home
}

/// Runs a command that leaves a review waiting, and gives that form's id and question.
pub(crate) fn post(home: &Home, command: &str) -> (String, Value) {
    let posted = home.pipe(&format!("cd repo; {command} --no-wait --output json"));
    assert_eq!(posted.code, 75, "{command}: {}{}", posted.stdout, posted.stderr);
    let id = posted.details()["id"].as_str().unwrap().to_owned();
    let question = home.pipe(&format!("askform show {id}")).details()["form"]["questions"][0].take();
    (id, question)
}

fn answer(home: &Home, id: &str, verdict: &str) -> Value {
    home.pipe(&format!(r#"echo '{{"review":"{verdict}"}}' | askform answer {id} --answers -"#)).details()["answers"][0]
        .take()
}

fn document(home: &Home, command: &str) -> String {
    post(home, command).1["document"].as_str().unwrap().to_owned()
}

#[test]
fn only_an_approval_exits_0() {
    let home = repository();
    for (verdict, code) in [("approve", 0), ("revise", 4)] {
        let (id, _) = post(&home, "askform review");
        assert_eq!(home.pipe(&format!("askform wait {id} --timeout 0")).code, 75);
        answer(&home, &id, verdict);
        assert_eq!(home.pipe(&format!("askform wait {id}")).code, code);
    }
}

#[test]
fn each_target_is_what_it_says_and_the_repository_is_left_alone() {
    let home = repository();
    home.pipe("cd repo; echo staged >b.txt; git add b.txt; echo untracked >c.txt; echo d.txt >.git/info/exclude; echo ignored >d.txt");
    let status = || home.pipe("cd repo; git status --porcelain; git count-objects").stdout;
    let before = status();
    for (command, expected) in [
        ("askform review", "+ten +staged +untracked"),
        ("mkdir -p in; cd in; askform review", "+ten +staged +untracked"),
        ("askform review --staged", "+staged"),
        ("askform review HEAD", "+9"),
        ("askform review c.txt", "untracked"),
        ("git diff | askform review -", "+ten"),
    ] {
        let document = document(&home, command);
        let words = ["+9", "+ten", "+staged", "+untracked", "+ignored", "untracked"];
        let found: Vec<_> = words.into_iter().filter(|word| document.lines().any(|line| line == *word)).collect();
        assert_eq!(found.join(" "), expected, "{command}");
    }
    assert_eq!(status(), before);
}

#[test]
fn the_users_git_settings_change_nothing() {
    let home = repository();
    home.pipe("cd repo; seq 30 >menü.txt; git add .; git commit -qm more; git mv menü.txt b.txt; echo 31 >>b.txt; echo new >c.txt");
    let plain = document(&home, "askform review");
    for setting in [
        "color.ui always",
        "diff.noprefix true",
        "diff.mnemonicPrefix true",
        "diff.context 0",
        "diff.renames false",
        "diff.external false",
        "diff.relative true",
        "core.quotePath false",
        "core.abbrev 4",
        "status.showUntrackedFiles no",
    ] {
        home.pipe(&format!("git config --global {setting}"));
    }
    assert!(plain.contains("rename to b.txt"));
    assert_eq!(document(&home, "GIT_DIFF_OPTS=-u0 askform review"), plain);
}

#[test]
fn what_keeps_it_from_opening_is_named() {
    for (script, reason) in [
        ("askform review", "is not in a git repository"),
        ("cd repo; PATH=/nowhere $(command -v askform) review", "git is not installed"),
        ("cd repo; askform review mian", "unknown revision: mian"),
        ("cd repo; askform review main..nope", "unknown revision: nope"),
        ("cd repo; askform review -- --output=x", "unknown revision: --output=x"),
        ("cd repo; askform review .", ". is a folder"),
        ("cd repo; askform review ''", "nothing to review"),
        ("cd repo; askform review --staged", "nothing to review"),
        ("askform review - </dev/null", "nothing to review"),
    ] {
        let ran = repository().pipe(script);
        assert!(ran.code == 2 && (ran.stdout + &ran.stderr).contains(reason), "{script}: {}", ran.stderr);
    }
}

#[test]
fn a_file_in_a_legacy_encoding_is_marked_and_the_rest_is_read() {
    let home = repository().with("repo/old.txt", b"caf\xe9\n");
    for command in
        ["askform review", "git add -N .; git diff | askform review -", "git diff >../x.diff; askform review ../x.diff"]
    {
        let document = document(&home, command);
        assert!(document.contains("+caf\u{fffd}") && document.contains("+ten"), "{command}");
    }
}

#[test]
fn files_that_are_too_large_are_named_as_left_out() {
    let line = "0123456789".repeat(100) + "\n";
    let home = repository().with("repo/big.csv", line.repeat(5000)).with("repo/huge.csv", line.repeat(40_000));
    let (id, question) = post(&home, "askform review");
    let context = question["context"].as_str().unwrap();
    assert!(context.contains("big.csv") && context.contains("huge.csv"), "{context}");
    assert!(question["document"].as_str().unwrap().contains("+ten"));
    assert_eq!(answer(&home, &id, "approve")["leftOut"], json!(["big.csv", "huge.csv"]));
    assert!(home.pipe(&format!("askform wait {id} --output text")).stdout.contains("big.csv"));
}

#[test]
fn a_change_is_reviewed_in_two_rounds() {
    let pty = repository().start("cd repo; exec askform review").ready("+ten");
    pty.press(&["G", "n", "a digit", ENTER]).settle().press(&[ENTER]).see("a.txt:10").press(&["2"]).settle();
    pty.press(&[ENTER]).see("Submit").settle().press(&[ENTER]);
    let (code, text) = pty.finish_text();
    assert!(code == 4 && text.contains("\"a.txt\" line 10") && text.contains("> a digit"), "{code} {text}");

    let pty =
        pty.again("cd repo; seq 10 >a.txt; exec askform review --output json").ready("round 1 · changed: a digit");
    pty.press(&[ENTER])
        .see("( ) Approve")
        .settle()
        .press(&["1"])
        .settle()
        .press(&[ENTER])
        .see("Submit")
        .settle()
        .press(&[ENTER]);
    let (code, details) = pty.finish();
    assert_eq!((code, &details["answers"][0]["round"], &details["answers"][0]["comments"]), (0, &json!(2), &json!([])));
}

#[test]
fn a_round_follows_only_the_same_askers_answer_to_the_same_document() {
    let plan =
        |last: &str| format!("# Queue\nMove the jobs to Redis, one worker at a time.\nKeep the old table.\n{last}");
    let home = Home::new("");
    for (agent, document, round) in [
        ("one", plan("Retry for ever."), Value::Null),
        ("other", plan("Retry twice."), Value::Null),
        ("one", "# Login\nRepaint the page in the new colours.".into(), Value::Null),
        ("one", plan("Retry twice."), json!(2)),
        ("one", plan("Retry once."), json!(3)),
    ] {
        let form = json!({ "questions": [{ "id": "review", "question": "Go?", "document": document, "options": ["yes", "no"] }] });
        let id = home.clone().with("form.json", form.to_string()).post(&format!("form.json --agent {agent}"));
        assert_eq!(answer(&home, &id, "no")["round"], round, "{agent}: {document}");
    }
}

#[test]
fn unsent_comments_follow_a_change_that_is_made_meanwhile() {
    let pty = repository().start("cd repo; echo eleven >>a.txt; exec askform review").ready("+ten");
    pty.press(&["G", "n", "goes", ENTER]).settle().press(&["k", "n", "stays", ENTER]).see("2 ✎").press(&[CTRL_C]);
    assert_eq!(pty.finish_text().0, 130);
    let pty = pty
        .again("cd repo; (echo 0; seq 9; echo ten; echo 11) >a.txt; exec askform review --output json")
        .ready("stays");
    let answer = pty.press(&[CTRL_C]).finish().1["answers"][0].take();
    assert_eq!((&answer["comments"][0]["line"], &answer["note"]), (&json!(11), &json!("a.txt:11 “+eleven”: goes")));
}
