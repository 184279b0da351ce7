//! Previews that show their point.

use askform_testutils::{Driver, rich};
use askform_tui::{Line, Size};
use serde_json::json;

fn previews(texts: &[&str]) -> Driver {
    let options: Vec<_> =
        texts.iter().zip(1..).map(|(text, n)| json!({ "label": format!("O{n}"), "preview": text })).collect();
    rich(json!([{ "question": "Which?", "options": options }]))
}

fn underlined(driver: &mut Driver) -> String {
    let frame = driver.frame(Size { columns: 80, rows: 24 });
    frame.lines.iter().flat_map(Line::spans).filter(|span| span.style.underline).map(|span| span.text).collect()
}

#[test]
fn a_diff_opens_at_its_first_change_with_the_words_marked() {
    let diff = format!(
        "--- a/x\n+++ b/x\n@@ -1 +1 @@\n{}-let retries = old(3);\n+let retries = new(3);",
        " same\n".repeat(40)
    );
    for text in [format!("```diff\n{diff}\n```"), diff] {
        let mut driver = previews(&[&text, "x"]).shows("+let retries = new(3);");
        assert_eq!(underlined(&mut driver), "oldnew");
        driver.press("down up").shows("+let retries").press("v").shows("+let retries");
    }
}

#[test]
fn short_labels_give_their_columns_to_a_drawing_that_never_wraps() {
    let drawing = format!("┌{0}┐\n│ a b {1}│\n└{0}┘", "─".repeat(86), " ".repeat(81));
    let driver = previews(&[&drawing, "x"]).sized(120, 40).shows("O1").shows(&format!("│ ┌{}┐", "─".repeat(86)));
    driver.sized(60, 20).shows("─…").press("shift+right shift+right shift+right shift+right").shows("─┐");
}

#[test]
fn a_tall_preview_takes_the_rows_that_are_free() {
    let lines: Vec<String> = (1..=30).map(|n| format!("line {n}")).collect();
    previews(&[&lines.join("\n"), "x"]).sized(120, 40).shows("line 30");
}

#[test]
fn the_reader_flips_and_searches() {
    let long = format!("{}a Needle\n{}needle two", "hay\n".repeat(60), "hay\n".repeat(9000));
    let mut driver = previews(&["first", &long]).press("v").shows("←→ other options").press("right").shows("❯ O2");
    driver = driver.press("/ 'needle'").shows("a Needle");
    assert_eq!(underlined(&mut driver), "Needle");
    driver =
        driver.press("enter n").shows("needle two").press("N").shows("a Needle").press("/ 'zz'").shows("0 matches");
    let driver = driver.press("escape right").shows("first").press("left escape").shows("❯ ( ) O2");
    assert!(driver.sheet().work().is_empty());
}

#[test]
fn a_diagram_that_is_broken_or_huge_is_its_source() {
    let block = |source: &str| format!("```mermaid\n{source}\n```");
    let huge = format!("graph TD\n{}", "a --> b\n".repeat(100));
    let driver = previews(&[&block("graph TD\na --> b"), &block("nonsense"), &block(&huge)]);
    driver.shows("┌ 2 lines ┐").press("down").shows("nonsense").press("down").shows("a --> b");
}

#[test]
fn links_and_images_show_where_they_lead() {
    previews(&["[docs](https://example.com/a) ![chart](out/c.png)", "x"])
        .shows("docs (https://example.com/a) ▣ chart (out/c.png)");
}
