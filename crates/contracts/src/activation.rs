//! Which tools a model is offered.

use crate::settings::Settings;
use crate::tools::Tool;

/// The tools to keep on. `requested` is the value of Pi's `--tools`, and `named` are those that [`named_in`] found.
pub fn wanted(settings: &Settings, requested: Option<&str>, has_ui: bool, named: &[Tool]) -> Vec<Tool> {
    wanted_over(&[], settings, requested, has_ui, named)
}

/// The same, over Pi's `defaultTools` setting, whose `+NAME` and `-NAME` the flag overrules.
#[doc(hidden)]
pub fn wanted_over(
    defaults: &[String],
    settings: &Settings,
    requested: Option<&str>,
    has_ui: bool,
    named: &[Tool],
) -> Vec<Tool> {
    let entries = || requested.into_iter().flat_map(|list| list.split(',')).map(str::trim);
    let is_wanted = |tool: &Tool| {
        let is_requested = entries().any(|entry| matches(entry.trim_start_matches('+'), tool.name()));
        let is_removed = entries().any(|entry| entry.strip_prefix('-') == Some(tool.name()));
        let by_default = defaults.iter().rfind(|entry| entry.trim_start_matches(['+', '-']) == tool.name());
        let is_ours = *tool == Tool::Rich || settings.tools.contains(tool) || named.contains(tool);
        let is_usual = by_default.map_or(is_ours, |entry| !entry.starts_with('-'));
        is_requested || (has_ui && is_usual && !is_removed)
    };
    Tool::ALL.into_iter().filter(is_wanted).collect()
}

/// The drop-in tools whose name stands in `text` as a whole word.
pub fn named_in(text: &str) -> Vec<Tool> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_named = |tool: &Tool| {
        let mut found = text.match_indices(tool.name());
        *tool != Tool::Rich
            && found.any(|(at, name)| !text[..at].ends_with(is_word) && !text[at + name.len()..].starts_with(is_word))
    };
    Tool::ALL.into_iter().filter(is_named).collect()
}

/// In a pattern, `*` stands for any characters.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == name };
    name.strip_prefix(head)
        .is_some_and(|tail| (0..=tail.len()).any(|skip| matches(rest.trim_start_matches('*'), &tail[skip..])))
}
