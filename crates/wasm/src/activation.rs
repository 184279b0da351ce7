//! Which tools a model is offered.

use askform_session::settings::Settings;
use askform_tools::Tool;
use wildmatch::WildMatch;

/// The tools to keep on. `defaults` is Pi's `defaultTools` setting, and `requested` its `--tools` flag, which overrules
/// that. `named` are the tools that [`named_in`] has found.
pub(crate) fn wanted(
    defaults: &[String],
    settings: &Settings,
    requested: Option<&str>,
    has_ui: bool,
    named: &[Tool],
) -> Vec<Tool> {
    let entries = || requested.into_iter().flat_map(|list| list.split(',')).map(str::trim);
    let is_wanted = |tool: &Tool| {
        let is_requested = entries().any(|entry| WildMatch::new(entry.trim_start_matches('+')).matches(tool.name()));
        let is_removed = entries().any(|entry| entry.strip_prefix('-') == Some(tool.name()));
        let by_default = defaults.iter().rfind(|entry| entry.trim_start_matches(['+', '-']) == tool.name());
        let is_ours = *tool == Tool::Rich || settings.tools.contains(tool) || named.contains(tool);
        let is_usual = by_default.map_or(is_ours, |entry| !entry.starts_with('-'));
        is_requested || (has_ui && is_usual && !is_removed)
    };
    Tool::ALL.into_iter().filter(is_wanted).collect()
}

/// The drop-in tools whose name stands in `text` as a whole word.
pub(crate) fn named_in(text: &str) -> Vec<Tool> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_named = |tool: &Tool| {
        let mut found = text.match_indices(tool.name());
        *tool != Tool::Rich
            && found.any(|(at, name)| !text[..at].ends_with(is_word) && !text[at + name.len()..].starts_with(is_word))
    };
    Tool::ALL.into_iter().filter(is_named).collect()
}

#[test]
fn tools_turn_on_by_flag_or_by_name() {
    let wanted = |flag, has_ui, text| wanted(&[], &Settings::default(), flag, has_ui, &named_in(text));
    assert_eq!(wanted(None, true, "用`checkbox_picker`, not my_pi_choices"), [Tool::Rich, Tool::Picker]);
    assert_eq!(wanted(Some("+pi_choices,-ask_rich_questions"), true, ""), [Tool::Choices]);
    assert_eq!(wanted(None, false, "checkbox_picker"), []);
    assert_eq!(wanted(Some("read,ask_*"), false, ""), [Tool::Rich, Tool::AskUser]);
}
