//! Puts an entry into a JSON file, or takes it out, and leaves every other byte alone.

use askform_session::settings::cst_value;
use askform_tools::json_file;
use jsonc_parser::cst::{CstArray, CstNode, CstObject, CstObjectProp};
use serde_json::Value;

use crate::agents::wanted::{Entry, Place, in_place_of};

/// The new text. It is empty if nothing is left but a pair of braces.
pub(super) fn edit(text: &str, entry: &Entry, removes: bool) -> Result<String, String> {
    let tree = json_file::tree(text).map_err(|error| error.to_string())?;
    let (mut object, mut path) = (tree.object_value_or_create().ok_or("it holds no JSON object")?, Vec::new());
    let unfit = |depth: usize, shape: &str| format!("\"{}\" is not {shape}", entry.keys[..=depth].join("."));
    for (depth, &key) in entry.keys.iter().enumerate() {
        let is_list = depth + 1 == entry.keys.len() && !matches!(entry.place, Place::Fields);
        let property = match property(&object, key) {
            Some(property) => property,
            None if removes => return Ok(text.to_owned()),
            None => {
                object.append(key, cst_value(&if is_list { Value::Array(Vec::new()) } else { serde_json::json!({}) }))
            }
        };
        if is_list {
            edit_list(&property.array_value().ok_or_else(|| unfit(depth, "a list"))?, entry, removes);
        } else {
            object = property.object_value().ok_or_else(|| unfit(depth, "an object"))?;
        }
        path.push(property);
    }
    match entry.place {
        Place::Fields if removes => path.pop().into_iter().for_each(CstObjectProp::remove),
        Place::Fields => set_fields(&object, &entry.value),
        Place::Item | Place::Hook => {}
    }
    if removes && tree.to_string() != text {
        while let Some(property) =
            path.pop_if(|property| property.value().is_some_and(|value| is_bare(&value.to_string())))
        {
            property.remove();
        }
        if is_bare(&tree.to_string()) {
            return Ok(String::new());
        }
    }
    Ok(tree.to_string())
}

/// Of a key that is there twice, the last counts.
fn property(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    let name = |property: &CstObjectProp| property.name()?.decoded_value().ok();
    object.properties().into_iter().rfind(|property| name(property).is_some_and(|name| name == key))
}

fn is_bare(json: &str) -> bool {
    matches!(&*json.split_whitespace().collect::<String>(), "{}" | "[]")
}

fn set_fields(object: &CstObject, fields: &Value) {
    for (key, value) in fields.as_object().into_iter().flatten() {
        let Some(property) = property(object, key) else {
            object.append(key, cst_value(value));
            continue;
        };
        // The user may give the server more variables than we do.
        if let (Some(inner), true) = (property.object_value(), value.is_object()) {
            set_fields(&inner, value);
            continue;
        }
        let old = property.value().and_then(|old| old.to_serde_value()).unwrap_or_default();
        let new = in_place_of(&old, value);
        if new != old {
            property.set_value(cst_value(&new));
        }
    }
}

fn edit_list(list: &CstArray, entry: &Entry, removes: bool) {
    let mut is_there = false;
    for item in list.elements() {
        let value = item.to_serde_value().unwrap_or_default();
        if matches!(entry.place, Place::Item) && value == entry.value {
            is_there = true;
            removes.then(|| item.remove());
        } else if let (Place::Hook, Some(hooks)) =
            (&entry.place, item.as_object().and_then(|group| group.array_value("hooks")))
        {
            // The user may have put a hook of their own in the same group.
            let ours: Vec<CstNode> = hooks
                .elements()
                .into_iter()
                .filter(|hook| {
                    is_hook_of(entry, &value["matcher"], &hook.to_serde_value().unwrap_or_default(), removes)
                })
                .collect();
            if ours.is_empty() {
                continue;
            }
            is_there = true;
            match (removes, ours.len() == hooks.elements().len()) {
                (true, true) => item.remove(),
                (true, false) => ours.into_iter().for_each(CstNode::remove),
                (false, _) => ours
                    .iter()
                    .filter_map(CstNode::as_object)
                    .for_each(|hook| set_fields(&hook, &entry.value["hooks"][0])),
            }
        }
    }
    if !is_there && !removes {
        list.append(cst_value(&entry.value));
    }
}

/// Whether a hook is this entry's, wherever the binary was when it was set up. The user may have changed its matcher.
fn is_hook_of(entry: &Entry, matcher: &Value, hook: &Value, removes: bool) -> bool {
    let words = |hook: &Value| hook["command"].as_str().and_then(shlex::split).unwrap_or_default();
    let (own, wanted) = (words(hook), words(&entry.value["hooks"][0]));
    let is_ours = own.first().is_some_and(|program| program.contains("askform")) && own.get(1..3) == wanted.get(1..3);
    let announces = |words: &[String]| words.iter().any(|word| word == "announce");
    let covers = |matcher: &str, tools: &str| tools.split('|').any(|tool| matcher.contains(tool));
    let is_for_it =
        |matcher: &Value| covers(matcher.as_str().unwrap_or(""), entry.value["matcher"].as_str().unwrap_or(""));
    // One whose matcher names none of our tools goes with whichever entry comes first.
    is_ours && (announces(&own) == announces(&wanted)) && (is_for_it(matcher) || (removes && is_stray(matcher)))
}

fn is_stray(matcher: &Value) -> bool {
    !["AskUserQuestion", "ExitPlanMode", "mcp__askform"]
        .iter()
        .any(|tool| matcher.as_str().is_some_and(|it| it.contains(tool)))
}

/// What the file holds for this entry: a server's fields, or a hook.
pub(super) fn stored(text: &str, entry: &Entry) -> Option<Value> {
    let root = json_file::parse(text.as_bytes()).ok()?;
    let found = entry.keys.iter().try_fold(&root, |value, key| value.get(key))?;
    let in_group = |group: &Value| {
        group["hooks"].as_array()?.iter().find(|it| is_hook_of(entry, &group["matcher"], it, false)).cloned()
    };
    match entry.place {
        Place::Fields => Some(found.clone()),
        Place::Hook => found.as_array()?.iter().find_map(in_group),
        Place::Item => None,
    }
}
