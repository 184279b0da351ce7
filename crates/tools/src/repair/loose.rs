//! JSON as models write it inside strings: with Python's quotes and constants, bare keys, comments, stray commas,
//! raw line breaks, unescaped quotes and backslashes, or a closing bracket too many or too few.

use std::fmt;

use serde_json::{Map, Value};

use crate::readable::has_too_many_values;

const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonError {
    CutOff,
    TooDeep,
    TooMany,
    /// At this byte.
    Unexpected(usize),
}

impl fmt::Display for JsonError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutOff => formatter.write_str("it is cut off"),
            Self::TooDeep => formatter.write_str("it is nested too deeply"),
            Self::TooMany => formatter.write_str("it holds more than 200,000 values"),
            Self::Unexpected(at) => write!(formatter, "at byte {at}"),
        }
    }
}

/// Parses all of `text`. Several values in a row are a list.
pub fn parse(text: &str) -> Result<Value, JsonError> {
    if has_too_many_values(text) {
        return Err(JsonError::TooMany);
    }
    if let Ok(value) = serde_json::from_str(text) {
        return Ok(value);
    }
    let is_escaped_twice = text.find('"').is_some_and(|quote| text[..quote].ends_with('\\'));
    let unescaped = is_escaped_twice.then(|| serde_json::from_str::<String>(&format!("\"{text}\"")).ok()).flatten();
    let text = unescaped.as_deref().unwrap_or(text);
    let mut parser = Parser { text, at: 0, may_end_early: true };
    let mut values = vec![parser.value(0)?];
    loop {
        parser.skip(&[',', ']', '}']);
        match parser.peek() {
            None if values.len() == 1 => return Ok(values.remove(0)),
            None => return Ok(Value::Array(values)),
            Some('{') => values.push(parser.value(0)?),
            Some(_) => return Err(JsonError::Unexpected(parser.at)),
        }
    }
}

/// Parses the whole value that `text` starts with, and says how long it was.
pub fn parse_prefix(text: &str) -> Result<(Value, usize), JsonError> {
    let mut exact = serde_json::Deserializer::from_str(text).into_iter();
    if let Some(Ok(value)) = exact.next() {
        return Ok((value, exact.byte_offset()));
    }
    let mut parser = Parser { text, at: 0, may_end_early: false };
    Ok((parser.value(0)?, parser.at))
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// The text may stop short of its outer brackets, once an inner one has closed.
    may_end_early: bool,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next(&mut self) -> Result<char, JsonError> {
        let c = self.peek().ok_or(JsonError::CutOff)?;
        self.at += c.len_utf8();
        Ok(c)
    }

    /// Passes over white space, comments and the characters in `also`.
    fn skip(&mut self, also: &[char]) {
        loop {
            let rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() || also.contains(&c));
            let comment_end = [("//", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| rest.starts_with(start));
            let after = comment_end.map(|(_, end)| rest.split_once(end).map_or("", |(_, after)| after));
            self.at = self.text.len() - after.unwrap_or(rest).len();
            if after.is_none() {
                return;
            }
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value, JsonError> {
        if depth > MAX_DEPTH {
            return Err(JsonError::TooDeep);
        }
        self.skip(&[]);
        match self.peek().ok_or(JsonError::CutOff)? {
            '[' => {
                let mut items = Vec::new();
                self.at += 1;
                while !self.closes(']')? {
                    items.push(self.value(depth + 1)?);
                }
                Ok(Value::Array(items))
            }
            '{' => {
                let mut map = Map::new();
                self.at += 1;
                while !self.closes('}')? {
                    let key = self.quoted().unwrap_or_else(|| self.bare(&[':']).map(str::to_owned))?;
                    self.skip(&[]);
                    if self.next()? != ':' {
                        return Err(JsonError::Unexpected(self.at));
                    }
                    // A repeated key means that braces are missing between two items, and one would be lost.
                    let value = self.value(depth + 1)?;
                    if map.get(&key).is_some_and(|earlier| *earlier != value) {
                        return Err(JsonError::Unexpected(self.at));
                    }
                    map.insert(key, value);
                }
                Ok(Value::Object(map))
            }
            _ => self.quoted().map_or_else(|| self.bare(&[]).map(constant), |text| text.map(Value::String)),
        }
    }

    fn closes(&mut self, bracket: char) -> Result<bool, JsonError> {
        let follows_bracket =
            self.text[..self.at].ends_with([']', '}']) && !self.rest().contains(|c: char| !c.is_whitespace());
        self.skip(&[',']);
        match self.peek() {
            None if follows_bracket && self.may_end_early => Ok(true),
            None => Err(JsonError::CutOff),
            Some(c) if c == bracket => self.next().map(|_| true),
            // The other kind of bracket: this one was forgotten.
            Some(']' | '}') => Ok(true),
            Some(_) => Ok(false),
        }
    }

    /// An unquoted word or words.
    fn bare(&mut self, also: &[char]) -> Result<&'a str, JsonError> {
        let rest = self.rest();
        let end = rest.find(|c| ",[]{}\"\n".contains(c) || also.contains(&c)).unwrap_or(rest.len());
        let word = rest[..end].split(" //").next().unwrap_or("");
        self.at += word.len();
        Some(word.trim()).filter(|word| !word.is_empty()).ok_or(JsonError::Unexpected(self.at))
    }

    /// `None` if no string starts here.
    fn quoted(&mut self) -> Option<Result<String, JsonError>> {
        let close = match self.peek()? {
            quote @ ('"' | '\'') => quote,
            '“' => '”',
            _ => return None,
        };
        Some(self.next().and_then(|_| self.string(close)))
    }

    fn string(&mut self, close: char) -> Result<String, JsonError> {
        let mut units: Vec<u16> = Vec::new();
        loop {
            let c = match self.next()? {
                c if c == close && self.string_may_end() => return Ok(String::from_utf16_lossy(&units)),
                '\\' => {
                    let hex = self.rest().strip_prefix('u').and_then(|rest| rest.get(..4));
                    if let Some(unit) = hex.and_then(|hex| u16::from_str_radix(hex, 16).ok()) {
                        self.at += 5;
                        units.push(unit);
                        continue;
                    }
                    self.escaped()
                }
                c => c,
            };
            units.extend(c.encode_utf16(&mut [0; 2]).iter());
        }
    }

    /// A backslash that escapes nothing is kept, as in a Windows path or a regular expression.
    fn escaped(&mut self) -> char {
        let c = match self.peek() {
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some(c @ ('"' | '\'' | '\\' | '/')) => c,
            _ => return '\\',
        };
        self.at += 1;
        c
    }

    /// A quote ends a string only where JSON could go on after it.
    fn string_may_end(&self) -> bool {
        let after = self.rest().trim_start_matches([' ', '\t']);
        after.is_empty()
            || after.starts_with([',', ':', ']', '}', '\n', '\r'])
            || after.starts_with("//")
            || after.starts_with("/*")
    }
}

fn constant(word: &str) -> Value {
    match word {
        "true" | "True" => Value::Bool(true),
        "false" | "False" => Value::Bool(false),
        "null" | "None" | "undefined" => Value::Null,
        _ => word.parse().map_or_else(|_| Value::String(word.to_owned()), Value::Number),
    }
}
