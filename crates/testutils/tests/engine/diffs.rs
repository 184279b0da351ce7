//! A diff as files, and where its comments are.

use askform_core::Document;
use askform_testutils::{Driver, config, rich};
use proptest::prelude::*;
use serde_json::{Value, json};

const CHANGE: &str = "\
diff --git a/src/queue.ts b/src/queue.ts
index 1111111..2222222 100644
--- a/src/queue.ts
+++ b/src/queue.ts
@@ -41,3 +41,3 @@ function drain() {
 \tconst job = await next();
-\tretry(job, 3);
+\tretry(job, limit);
 }
diff --git a/src/old.ts b/src/jobs.ts
similarity index 100%
rename from src/old.ts
rename to src/jobs.ts
diff --git a/run.sh b/run.sh
old mode 100644
new mode 100755
diff --git a/logo.png b/logo.png
index 1111111..2222222 100644
Binary files a/logo.png and b/logo.png differ
diff --git a/vendor b/vendor
index 1111111..2222222 160000
--- a/vendor
+++ b/vendor
@@ -1 +1 @@
-Subproject commit 1111111
+Subproject commit 2222222
diff --git a/package-lock.json b/package-lock.json
index 1111111..2222222 100644
--- a/package-lock.json
+++ b/package-lock.json
@@ -1 +1 @@
-\"left-pad\": 1
+\"left-pad\": 2
";

fn open(diff: &str) -> Driver {
    rich(json!([{ "question": "Right?", "document": diff, "options": ["Approve", "Revise"] }]))
}

fn place(driver: &Driver) -> Value {
    let comment = driver.answer(0)["comments"][0].take();
    json!([comment["path"], comment["side"], comment["line"], comment["endLine"]])
}

#[test]
fn it_is_shown_as_files() {
    let mut wide = open(CHANGE).sized(120, 36).press("j j j j n 'from_where?' enter");
    let mut narrow = open(CHANGE).press("f down");
    insta::assert_snapshot!([wide.view(), narrow.view(), wide.press("enter").view()].join("\n"));
}

#[test]
fn a_lock_file_starts_folded() {
    open(CHANGE).sized(80, 40).hides("left-pad").press("G z").shows("left-pad");
    open(CHANGE).press("/ 'left-pad' enter").shows("\"left-pad\": 1");
}

#[test]
fn a_comment_names_its_file_side_and_lines() {
    for (keys, expected) in [
        ("", json!(["src/queue.ts", null, null, null])),
        ("j", json!(["src/queue.ts", "new", 41, 43])),
        ("j j j", json!(["src/queue.ts", "old", 42, 42])),
        ("j j j j", json!(["src/queue.ts", "new", 42, 42])),
        ("j j V j j j j j j", json!(["src/queue.ts", "new", 41, 43])),
        ("}", json!(["src/jobs.ts", null, null, null])),
    ] {
        assert_eq!(place(&open(CHANGE).press(&format!("{keys} n 'x' enter"))), expected, "{keys}");
    }
    open(CHANGE).press("j j j j n 'x' enter enter 2 enter").shows("queue.ts:42").shows("retry(job, limit);");
}

#[test]
fn diffs_are_read_as_git_writes_them_under_any_settings() {
    for (name, line, expected) in [
        ("prefixes", 8, json!(["src/kettle.toml", "new", 2, 2])),
        ("quoted", 16, json!(["docs/menü.txt", "new", 2, 2])),
        ("merge", 8, json!(["cake.txt", "old", 2, 2])),
        ("merge", 9, json!(["cake.txt", "new", 2, 2])),
        ("coloured", 8, json!(["src/kettle.toml", "new", 2, 2])),
    ] {
        let path = format!("{}/../../tests/fixtures/diffs/{name}.diff", env!("CARGO_MANIFEST_DIR"));
        let mut driver = open(&std::fs::read_to_string(path).unwrap()).hides("[31m");
        while driver.place().line.unwrap() + 1 < line {
            driver = driver.press("j");
        }
        assert_eq!(place(&driver.press("n 'x' enter")), expected, "{name}");
    }
}

#[test]
fn words_stay_on_their_line_whatever_key_they_start_with() {
    for words in ["zero is wrong", "Zero", "fix this", "}; is missing", "{x}", "so what"] {
        let driver = open(CHANGE).press("j j j j").typing(words).shows("retry(job, limit)").hides("left-pad");
        assert_eq!(driver.answer(0)["comments"][0]["text"], words);
        assert_eq!(place(&driver), json!(["src/queue.ts", "new", 42, 42]), "{words}");
    }
}

fn mangled() -> impl Strategy<Value = String> {
    let odd = ["@@", "@@@ -1 -1 +1 @@@", "@@ -4294967295,9 +0 @@", "", "é", "+é", "--- é", "+++ \"\\", "diff --cc "];
    let lines: Vec<&str> = CHANGE.lines().chain(odd).collect();
    prop::collection::vec(prop::sample::select(lines), 0..40)
        .prop_map(|lines| format!("diff --git a/x b/x\n{}", lines.join("\n")))
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_lines_of_a_diff_can_be_shown_and_follow_any_others(old in mangled(), new in mangled()) {
        let (old, mut document) = (Document::new(None, None, &old), Document::new(None, None, &new));
        document.follow(&old.answered((0..old.line_count()).map(|line| (line..=line, "x"))));
        // A round that names a line which is not there is dropped as it is read.
        let stored: Document = serde_json::from_value(serde_json::to_value(&document).unwrap()).unwrap();
        prop_assert_eq!(stored.round().map(|round| round.comments.len()), Some(old.line_count()));
        let driver = open(&new).sized(120, 30).press("] } V j j n 'x' enter z Z G { [");
        prop_assert_eq!(&driver.answer(0)["comments"][0]["text"], "x");
    }
}
