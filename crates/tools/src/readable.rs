//! Looks JSON over before it is parsed.

/// JSON that a strict parser takes: half a surrogate pair becomes U+FFFD, a number out of range becomes a string,
/// and what is nested too deeply becomes `null`.
pub fn readable_json(json: &str) -> String {
    const MAX_DEPTH: usize = 100;
    let (mut out, mut rest, mut depth) = (String::with_capacity(json.len()), json, 0);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => string_length(rest),
            '-' | '0'..='9' => rest.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        depth += usize::from(matches!(first, '[' | '{'));
        match first {
            '[' | '{' if depth == MAX_DEPTH + 1 => out.push_str("null"),
            _ if depth > MAX_DEPTH && first != '\n' => {}
            '"' => push_paired(&mut out, token),
            _ if token.parse::<f64>().is_ok_and(f64::is_infinite) => out.extend(["\"", token, "\""]),
            _ => out.push_str(token),
        }
        depth = depth.saturating_sub(usize::from(matches!(first, ']' | '}')));
        rest = after;
    }
    out
}

/// Parsed, a value takes far more memory than its few bytes, so they are counted first.
pub fn has_too_many_values(json: &str) -> bool {
    const MAX_VALUES: usize = 200_000;
    let (mut rest, mut count) = (json, 0);
    while json.len() > MAX_VALUES
        && count <= MAX_VALUES
        && let Some(at) = rest.bytes().position(|byte| b"\",[{".contains(&byte))
    {
        let is_string = rest[at..].starts_with('"');
        count += usize::from(!is_string);
        rest = &rest[at + if is_string { string_length(&rest[at..]) } else { 1 }..];
    }
    count > MAX_VALUES
}

fn string_length(text: &str) -> usize {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    });
    end.map_or(text.len(), |end| end + 1)
}

fn push_paired(out: &mut String, mut string: &str) {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    while let Some(at) = string.find('\\') {
        let (before, escape) = string.split_at(at);
        let (kept, length) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (&escape[..12], 12),
            (Some(0xd800..0xe000), _) => ("\u{fffd}", 6),
            _ if escape.starts_with("\\\\") => (&escape[..2], 2),
            _ => (&escape[..1], 1),
        };
        out.extend([before, kept]);
        string = &escape[length..];
    }
    out.push_str(string);
}
