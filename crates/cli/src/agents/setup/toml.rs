//! Puts the server into Codex's `config.toml`, or takes it out, and leaves every other line alone.

use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table};

use crate::agents::wanted::in_place_of;

const SERVERS: &str = "mcp_servers";
const NAME: &str = "askform";

pub(super) fn edit(text: &str, fields: &Value, removes: bool) -> Result<String, String> {
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        format!("line {}: {}", before.split('\n').count(), error.message())
    })?;
    let before = document.to_string();
    if removes {
        let ours = document.get_mut(SERVERS).and_then(Item::as_table_like_mut).and_then(|servers| servers.remove(NAME));
        // A comment above our table is the user's, and may be about what came before it.
        let above = ours.as_ref().and_then(|server| server.as_table()?.decor().prefix()?.as_str()).unwrap_or("");
        if !above.trim().is_empty() {
            document.set_trailing(format!("{}\n{}", above.trim_end(), document.trailing().as_str().unwrap_or("")));
        }
    } else {
        let mut implicit = Table::new();
        implicit.set_implicit(true);
        let servers = document.entry(SERVERS).or_insert(Item::Table(implicit)).as_table_like_mut();
        let server = servers.ok_or("mcp_servers is not a table")?.entry(NAME).or_insert(toml_edit::table());
        let server = server.as_table_like_mut().ok_or("mcp_servers.askform is not a table")?;
        for (key, value) in fields.as_object().into_iter().flatten() {
            match (server.get_mut(key).and_then(Item::as_value_mut), value) {
                // The user may need more variables than we do.
                (Some(toml_edit::Value::Array(old)), Value::Array(new)) if key == "env_vars" => {
                    let known: Vec<Value> = old.iter().map(json_of).collect();
                    old.extend(new.iter().filter(|name| !known.contains(name)).map(toml_of));
                }
                (Some(old), _) => {
                    let (was, comments) = (json_of(old), old.decor().clone());
                    let new = in_place_of(&was, value);
                    if new != was {
                        *old = toml_of(&new);
                        *old.decor_mut() = comments;
                    }
                }
                (None, _) => drop(server.insert(key, Item::Value(toml_of(value)))),
            }
        }
    }
    let after = document.to_string();
    Ok(match text.contains("\r\n") {
        _ if after == before => text.to_owned(),
        true => after.replace("\r\n", "\n").replace('\n', "\r\n"),
        false => after,
    })
}

/// The server's fields, as the file has them.
pub(super) fn stored(text: &str) -> Option<Value> {
    let document: DocumentMut = text.parse().ok()?;
    let fields = document.get(SERVERS)?.get(NAME)?.as_table_like()?.iter();
    Some(fields.filter_map(|(key, item)| Some((key.to_owned(), json_of(item.as_value()?)))).collect())
}

/// The server's fields are strings, whole numbers, truth values and lists.
fn toml_of(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(toml_of).collect(),
        Value::String(text) => text.into(),
        Value::Bool(truth) => (*truth).into(),
        other => other.as_i64().unwrap_or(0).into(),
    }
}

fn json_of(value: &toml_edit::Value) -> Value {
    match value {
        toml_edit::Value::Array(items) => items.iter().map(json_of).collect(),
        toml_edit::Value::String(text) => text.value().as_str().into(),
        toml_edit::Value::Boolean(truth) => (*truth.value()).into(),
        other => other.as_integer().into(),
    }
}
