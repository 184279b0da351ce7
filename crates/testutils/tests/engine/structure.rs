//! No two modules in one folder depend on each other, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Module = Vec<String>;

/// Every `crate::`, `super::` and `self::` path in each file, as far as it names modules.
fn imports(path: &Path, module: &Module, found: &mut Vec<(Module, Module)>) {
    if path.is_dir() {
        for entry in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = entry.file_stem().unwrap().to_str().unwrap();
            let inner = module.iter().cloned().chain((!["mod", "lib", "main"].contains(&name)).then(|| name.into()));
            imports(&entry, &inner.collect(), found);
        }
        return;
    }
    let text = std::fs::read_to_string(path).unwrap().replace("::{", "::").replace("(in crate::", "(");
    let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    for path in code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':') {
        let mut target = module.clone();
        let mut parts = path.split("::");
        match parts.next() {
            Some("crate") => target.clear(),
            Some("super") => drop(target.pop()),
            _ => continue,
        }
        target.extend(parts.take_while(|part| part.starts_with(char::is_lowercase)).map(str::to_owned));
        found.push((module.clone(), target));
    }
}

#[test]
fn there_are_no_import_cycles() {
    for name in ["core", "tools", "extract", "tab", "tui", "session", "web", "wasm", "cli"] {
        let mut found = Vec::new();
        imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"), &Vec::new(), &mut found);
        let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (from, to) in found {
            if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                uses.entry(from[..=fork].join("::")).or_default().insert(to[..=fork].join("::"));
            }
        }
        assert!(uses.len() > 3);
        while let Some(leaf) = uses.keys().find(|from| !uses[*from].iter().any(|to| uses.contains_key(to))).cloned() {
            uses.remove(&leaf);
        }
        assert!(uses.is_empty(), "{name} has a cycle among {uses:#?}");
    }
}

#[test]
fn each_library_depends_only_on_those_below_it() {
    let allowed = [
        ("core", ""),
        ("tools", "core"),
        ("extract", "core"),
        ("tab", "core"),
        ("tui", "core"),
        ("session", "core tools"),
    ];
    for (name, expected) in allowed {
        let manifest =
            std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("Cargo.toml"));
        let manifest = manifest.unwrap();
        let used: Vec<&str> =
            manifest.lines().filter_map(|line| line.strip_prefix("askform-")?.split(['.', ' ']).next()).collect();
        assert_eq!(used.join(" "), expected, "{name}");
    }
}
