//! `askform setup` and `askform doctor`, on files as people keep them.

use crate::rig::Home;

const SETTINGS: &str = "\u{feff}{\r\n\t// mine\r\n\t\"hooks\": {\r\n\t\t\"PreToolUse\": [\r\n\t\t\t{ \"matcher\": \"Bash\", \"hooks\": [] }\r\n\t\t]\r\n\t},\r\n\t\"size\": 1.50\r\n}\r\n";
const SERVERS: &str = "{\n  \"mcpServers\": {\n    \"other\": { \"command\": \"x\" } /* keep */\n  }\n}\n";
const TOML: &str =
    "# mine\r\nmodel   = 'x' # why\r\n\r\n[mcp_servers.other]\r\ncommand = \"x\"\r\n\r\n[tui]\r\na = 1\r\n# last\r\n";
const TREE: &str = "find . -type f -exec cksum {} + | sort";

#[test]
fn it_keeps_every_other_byte_does_nothing_twice_and_can_be_undone() {
    for (agent, variable, file, before) in [
        ("claude", "CLAUDE_CONFIG_DIR", "settings.json", SETTINGS),
        ("claude", "CLAUDE_CONFIG_DIR", ".claude.json", SERVERS),
        ("codex", "CODEX_HOME", "config.toml", TOML),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json", SERVERS),
        ("opencode", "OPENCODE_CONFIG_DIR", "opencode.jsonc", SETTINGS),
        ("copilot", "COPILOT_HOME", "mcp-config.json", SERVERS),
        ("qwen", "QWEN_HOME", "settings.json", SERVERS),
    ] {
        let path = format!("own place/{file}");
        let home = Home::new("").with(&path, before);
        let setup = |flag: &str| home.pipe(&format!("{variable}=\"$HOME/own place\" askform setup {agent} {flag}"));
        let untouched = home.pipe(TREE).stdout;
        assert!(setup("--dry-run").stdout.contains("would add the MCP server"));
        assert_eq!(home.pipe(TREE).stdout, untouched);

        assert!(setup("").stdout.contains(&format!("{path}\n  added the ")), "{agent}");
        let after = home.read(&path);
        let mut rest = after.chars();
        assert!(
            after.contains("inbox,popup,browser,elicitation") && before.chars().all(|c| rest.any(|kept| kept == c))
        );
        assert_eq!(before.contains('\r'), !after.replace("\r\n", "").contains('\n'), "{after:?}");
        assert!(setup("").stdout.contains("already") && home.read(&path) == after);

        assert!(setup("--remove").stdout.contains("removed the MCP server"));
        assert_eq!((home.read(&path), home.pipe(TREE).stdout), (before.to_owned(), untouched));
    }
}

#[test]
fn an_empty_home_is_set_up_and_left_empty_and_the_doctor_knows() {
    let home = Home::new("");
    let before = home.pipe("mkdir bin; touch bin/claude; PATH=$PWD/bin:$PATH askform doctor; rm -r bin").stdout;
    assert!(before.contains("No form would appear") && before.contains("lacks the hook for ExitPlanMode"), "{before}");
    let each = |flag| {
        home.pipe(&format!("for agent in claude codex gemini opencode copilot qwen cursor; do askform setup $agent {flag} || exit; done"))
            .code
    };
    assert_eq!(each(""), 0);
    let after = home.pipe("BROWSER=sh askform doctor").stdout;
    assert!(
        after.contains("would appear in: browser") && after.matches("set up, and it answers").count() == 6,
        "{after}"
    );
    assert!(after.contains("its hooks are not trusted yet"), "{after}");
    assert_eq!((each("--remove"), home.pipe("find . -type f").stdout), (0, "./form.json\n".into()));
}

#[test]
fn a_broken_file_is_refused_by_name_and_no_other_is_written() {
    for (agent, file, content, reason) in [
        ("claude", ".claude.json", "{\n\"a\": }", "line 2"),
        ("claude", ".claude.json", "[]", "no JSON object"),
        ("claude", ".claude/settings.json", r#"{"hooks":{"PreToolUse":{}}}"#, "\"hooks.PreToolUse\" is not a list"),
        ("codex", ".codex/config.toml", "a = 1\n[b", "line 2"),
        ("codex", ".codex/config.toml", "mcp_servers = 1", "not a table"),
        ("opencode", ".config/opencode/plugins/askform.ts", "// mine", "did not write"),
        ("claude", ".claude/skills/askform/SKILL.md", "mine", "did not write"),
    ] {
        let home = Home::new("").with(file, content);
        let (untouched, refused) = (home.pipe(TREE).stdout, home.pipe(&format!("askform setup {agent}")));
        assert!(
            refused.code == 2
                && refused.stderr.contains(file.trim_end_matches("/SKILL.md"))
                && refused.stderr.contains(reason),
            "{}",
            refused.stderr
        );
        assert_eq!(home.pipe(TREE).stdout, untouched);
    }
}

#[test]
fn a_link_its_permissions_and_the_users_own_additions_survive_a_moved_binary() {
    let hooks = r#"[{"command":"/old/askform hook claude"},{"command":"mine"}]"#;
    let home = Home::new("")
        .with(
            "dots/settings.json",
            format!(r#"{{"hooks":{{"PreToolUse":[{{"matcher":"AskUserQuestion","hooks":{hooks}}}]}}}}"#),
        )
        .with(".claude.json", r#"{"mcpServers":{"askform":{"command":"old","env":{"A":"b"}}}}"#);
    home.pipe("mkdir .claude; ln -s ../dots/settings.json .claude/; chmod 640 dots/settings.json");
    assert!(home.pipe("askform setup claude").stdout.contains("updated the hook for AskUserQuestion"));
    let settings = home.read("dots/settings.json");
    assert!(!settings.contains("/old/") && settings.matches("--role ask").count() == 2);
    assert!(home.read(".claude.json").contains(r#""env":{"A":"b"}"#));
    home.pipe("askform setup claude --remove");
    assert!(home.read("dots/settings.json").contains("mine") && !home.read("dots/settings.json").contains("askform"));
    assert_eq!(home.pipe("test -L .claude/settings.json && find dots -perm 640").stdout, "dots/settings.json\n");
}

#[test]
fn an_entry_of_ours_is_updated_with_the_users_comments_and_through_a_dangling_link() {
    let old = "[mcp_servers.askform]\n# above\ncommand = 'old' # beside\nenv_vars = [\n  # inside\n  'MINE',\n]\n";
    let home = Home::new("").with(".codex/config.toml", old);
    home.pipe("askform setup codex; mkdir .gemini; ln -s ../dots.json .gemini/settings.json; askform setup gemini");
    let new = home.read(".codex/config.toml");
    assert!(
        ["# above", "# beside", "# inside", "'MINE'", "TMUX"].iter().all(|it| new.contains(it))
            && !new.contains("'old'"),
        "{new}"
    );
    assert!(home.read("dots.json").contains("askform"));
}

#[test]
fn setting_up_again_keeps_the_users_surfaces_and_turns_a_disabled_server_on() {
    for (agent, file) in [
        ("claude", ".claude/settings.json"),
        ("claude", ".claude.json"),
        ("codex", ".codex/config.toml"),
        ("opencode", ".config/opencode/opencode.json"),
    ] {
        let home = Home::new("");
        let setup = format!("askform setup {agent}");
        home.pipe(&setup);
        let own = home.read(file).replace("inbox,popup,browser,elicitation", "popup,inbox");
        let changed =
            own.replace("enabled = true", "enabled = false").replace("\"enabled\": true", "\"enabled\": false");
        let home = home.with(file, &changed);
        assert_eq!(home.pipe("askform doctor").stdout.contains("other settings for the MCP server"), changed != own);
        home.pipe(&setup);
        assert_eq!(home.read(file), own);
    }
}

#[test]
fn what_the_release_wrote_is_upgraded_to_what_is_written_today_or_removed() {
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/setup-released");
    // Keys may stand in another order, and list items end in commas or not.
    let lines = "find . -type f ! -name form.json -exec cat {} + | tr -d ',' | sort";
    for agent in ["claude", "codex", "opencode", "gemini"] {
        let [upgraded, fresh, removed] = [(); 3].map(|()| Home::new(""));
        let restore = format!("cp -r '{released}/{agent}/.' .");
        let set_up = |home: &Home, before: &str| {
            home.pipe(&format!("{before}; askform setup {agent} >/dev/null; {lines}")).stdout
        };
        assert_eq!(set_up(&upgraded, &restore), set_up(&fresh, "true"), "{agent}");
        assert_eq!(removed.pipe(&format!("{restore}; askform setup {agent} --remove >/dev/null; {lines}")).stdout, "");
    }
}

#[test]
fn a_file_that_cannot_be_written_stops_all_and_an_owner_stays() {
    let home = Home::new("").with(".claude.json", "{}");
    let untouched = home.pipe("chmod 444 .claude.json; find . | sort").stdout;
    let refused = home.pipe("askform setup claude");
    assert!(refused.code == 1 && refused.stderr.contains(".claude.json: it is read-only"), "{}", refused.stderr);
    assert_eq!(home.pipe("find . | sort").stdout, untouched);

    // Only root can give files away.
    let script = "chmod 644 .claude.json; chown -R 4321 . 2>/dev/null; askform setup claude >/dev/null; ls -nAR . | awk 'NF > 8 { print $3 }' | sort -u";
    assert_eq!(home.pipe(script).stdout.lines().count(), 1);
}

#[test]
fn the_doctor_starts_what_the_agents_files_name() {
    let home = Home::new("");
    let script = "askform setup claude >/dev/null; sed -i.old s/inbox,popup/inbox,pop/ .claude.json .claude/settings.json; askform doctor";
    let report = home.pipe(script).stdout;
    for what in ["the MCP server", "the hook for ExitPlanMode"] {
        assert!(report.contains(&format!("{what} does not work: error: invalid value 'pop'")), "{report}");
    }
    assert!(report.contains("✗ Claude Code") && !report.contains("the mod does not"), "{report}");
}
