//! Holds each line's path and number in a review to what git itself shows there.

use std::collections::HashMap;

use askform_core::{Document, LineKind};
use askform_testutils::config;
use proptest::prelude::*;

use crate::review::{INIT, post};
use crate::rig::{Home, repository};

/// Gives how many lines it has checked. `olds` are the revisions in which a removed line may stand.
fn check(home: &Home, command: &str, olds: &[&str], new: &str) -> usize {
    let text = post(home, command).1["document"].take();
    let (document, mut shown, mut count) = (Document::new(None, None, text.as_str().unwrap()), HashMap::new(), 0);
    for line in 0..document.line_count() {
        if !matches!(document.diff_line(line).unwrap().kind, LineKind::Added | LineKind::Removed | LineKind::Context) {
            continue;
        }
        let (location, file) = (document.location(&(line..=line)).unwrap(), document.file_at(line).unwrap());
        let path = match &file.change {
            askform_core::FileChange::Renamed(old) if location.is_old => old,
            _ => &location.path,
        };
        let revisions = if location.is_old { olds } else { &[new] };
        let is_there = revisions.iter().any(|revision| {
            let lines: &Vec<String> = shown.entry(format!("{revision}:{path}")).or_insert_with_key(|name| {
                let shown = home.clone().with("name", name).pipe(r#"cd repo; git show "$(cat ../name)" --"#);
                shown.stdout.lines().map(str::to_owned).collect()
            });
            lines.get(location.lines.unwrap().0 as usize - 1).is_some_and(|it| it == document.marks_and_code(line).1)
        });
        assert!(is_there, "{command}: {location:?} is not {:?}", document.line(line));
        count += 1;
    }
    count
}

#[test]
#[ignore = "it needs a checkout with its history"]
fn this_repositorys_own_commits() {
    let home = Home::new("");
    let source = repository().display().to_string();
    let script = format!(
        "git config --global safe.directory '*'; git clone -q --bare --shared '{source}' repo; cd repo
         git rev-list --min-parents=1 --max-count=40 HEAD -- '*.rs'"
    );
    let listed = home.pipe(&script);
    assert_eq!(listed.code, 0, "{}", listed.stderr);
    for commit in listed.stdout.lines() {
        assert!(check(&home, &format!("askform review {commit}"), &[&format!("{commit}^")], commit) > 0);
    }
}

const NAMES: [&str; 9] =
    ["a b.txt", "b/a b/x", "menü.md", "ta\tb", "quo\"te\\", "new\nline.rs", "-dash", " lead ", "日本/語.ts"];
const LINES: [&str; 12] =
    ["one", "two", "three", "", " ", "\tfour", "-- a/x", "++ b/x", "@@ -1 +1 @@", "diff --git a/x b/x", "\\ No", "- "];

/// Each file's name, lines, line ending, and whether its last line has that.
type Tree = Vec<(&'static str, Vec<&'static str>, &'static str, bool)>;

fn tree() -> impl Strategy<Value = Tree> {
    let lines = prop::collection::vec(prop::sample::select(&LINES[..]), 0..25);
    let file = (prop::sample::select(&NAMES[..]), lines, prop::sample::select(&["\n", "\r\n"][..]), any::<bool>());
    prop::collection::vec(file, 3..8)
}

fn commit(home: &Home, tree: &Tree, then: &str) {
    for (name, lines, ending, is_ended) in tree {
        home.clone().with(&format!("repo/{name}"), lines.join(ending) + if *is_ended { ending } else { "" });
    }
    assert_eq!(home.pipe(&format!("cd repo; git add -A; git commit -qm x --allow-empty; {then}")).code, 0);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..config(6) })]

    #[test]
    fn random_repositories(base in tree(), ours in tree(), theirs in tree(), merged in tree()) {
        let home = Home::new("");
        home.pipe(&format!("{INIT}; seq 40 >'old näme'; echo base >both"));
        commit(&home, &base, "git branch side; git mv 'old näme' 'new \"name\"'; seq 2 41 >'new \"name\"'; echo ours >both");
        commit(&home, &ours, "git tag ours; git checkout -q side; echo theirs >both");
        commit(&home, &theirs, "git checkout -q main; git merge side; echo merged >both");
        commit(&home, &merged, "true");
        for (command, olds, new) in [
            ("askform review ours", &["ours^"][..], "ours"),
            ("askform review main", &["ours"], "main"),
            ("askform review ours..side", &["ours"], "side"),
            ("askform review ours...side", &["side^"], "side"),
            ("git show main | askform review -", &["ours", "side"], "main"),
            ("git -c diff.noprefix -c core.quotePath=false show --color ours | askform review -", &["ours^"], "ours"),
        ] {
            prop_assert!(check(&home, command, olds, new) > 0, "{}", command);
        }
    }
}
