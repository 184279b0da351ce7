//! Colours for code. The grammars are loaded when the first block with a language is shown.

use std::panic::catch_unwind;
use std::sync::LazyLock;

use askform_tui::{Role, Token};
use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use super::colors::{CYAN, FAINT, GREEN, MAGENTA, RED};

/// The grammars' patterns can take seconds on a minified line.
const MAX_LINE_BYTES: usize = 500;

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);
static COLORS: LazyLock<Vec<(Scope, Role)>> = LazyLock::new(|| {
    let colors = [
        ("comment", Role::Syntax(FAINT)),
        ("string", Role::Syntax(GREEN)),
        ("constant", Role::Syntax(RED)),
        ("keyword.operator", Role::CodeBlock),
        ("keyword", Role::Syntax(MAGENTA)),
        ("storage", Role::Syntax(MAGENTA)),
        ("entity", Role::Syntax(CYAN)),
        ("support", Role::Syntax(CYAN)),
        ("variable.function", Role::Syntax(CYAN)),
        ("markup.inserted", Role::Syntax(GREEN)),
        ("markup.deleted", Role::Syntax(RED)),
        ("markup.heading", Role::Syntax(CYAN)),
        ("meta.diff.range", Role::Syntax(CYAN)),
    ];
    colors.into_iter().filter_map(|(name, role)| Some((Scope::new(name).ok()?, role))).collect()
});

pub(super) fn tokens(code: &str, language: &str) -> Vec<Token> {
    if language.is_empty() {
        return Vec::new();
    }
    // syntect panics on a pattern that its engine cannot compile, and colour is not worth the form.
    catch_unwind(|| parse(code, language)).ok().flatten().unwrap_or_default()
}

fn parse(code: &str, language: &str) -> Option<Vec<Token>> {
    let language = match language {
        "shell" | "console" => "sh",
        "jsonc" | "json5" => "json",
        "jsx" => "tsx",
        other => other,
    };
    let mut state = ParseState::new(GRAMMARS.find_syntax_by_token(language)?);
    let mut stack = ScopeStack::new();
    let mut tokens = Vec::new();
    for line in code.split('\n').map(|line| format!("{line}\n")) {
        if line.len() > MAX_LINE_BYTES {
            tokens.push(Token { bytes: line.len(), role: Role::CodeBlock });
            continue;
        }
        let changes = state.parse_line(&line, &GRAMMARS).ok()?;
        for (range, change) in ScopeRangeIterator::new(&changes, &line) {
            stack.apply(change).ok()?;
            if !range.is_empty() {
                tokens.push(Token { bytes: range.len(), role: role(&stack) });
            }
        }
    }
    Some(tokens)
}

/// The innermost scope that has a colour decides.
fn role(stack: &ScopeStack) -> Role {
    let color = |&scope: &Scope| COLORS.iter().find(|(prefix, _)| prefix.is_prefix_of(scope));
    stack.as_slice().iter().rev().find_map(color).map_or(Role::CodeBlock, |&(_, role)| role)
}
