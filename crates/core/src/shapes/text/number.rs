//! Numbers as people type them.

use serde::{Deserialize, Serialize};

use crate::lang::Lang;
use crate::problem::Problem;
use crate::text::narrow;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Bounds {
    pub is_integer: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

const NOT_A_NUMBER: Problem = Problem::Invalid("problem.notANumber", Vec::new());
const NOT_WHOLE: Problem = Problem::Invalid("problem.notWhole", Vec::new());
const LONGEST: usize = 400;
/// A larger whole number has to be written in digits alone, or it would be rounded.
const EXACT_BELOW: f64 = 1e15;

impl Bounds {
    pub(super) const fn of(is_integer: bool) -> Self {
        Self { is_integer, min: None, max: None }
    }

    pub(super) fn facts(self, lang: Lang) -> Vec<String> {
        let kind = lang.text(if self.is_integer { "status.integer" } else { "status.number" });
        let limits = [("status.atLeast", self.min), ("status.atMost", self.max)];
        let limits = limits.into_iter().filter_map(|(key, limit)| Some(lang.fill(key, &[("n", &limit?)])));
        [kind.to_owned()].into_iter().chain(limits).collect()
    }

    /// The number in ASCII digits, with a point and no grouping.
    pub(super) fn read(self, typed: &str) -> Result<String, Problem> {
        if typed.len() > LONGEST {
            return Err(NOT_A_NUMBER);
        }
        let typed: String = typed.trim().chars().map(ascii).collect();
        let (sign, digits) = typed.strip_prefix('-').map_or(("", typed.trim_start_matches('+')), |rest| ("-", rest));
        let (digits, exponent) = digits.split_at(digits.find(['e', 'E']).unwrap_or(digits.len()));
        let text = format!("{sign}{}{exponent}", without_leading_zeros(&self.ungrouped(digits)?));
        let value = text.parse::<f64>().ok().filter(|value| value.is_finite()).ok_or(NOT_A_NUMBER)?;
        match (self.min, self.max) {
            _ if self.is_integer && value.fract() != 0.0 => Err(NOT_WHOLE),
            (Some(min), _) if value < min => Err(Problem::Invalid("problem.below", vec![("n", min.to_string())])),
            (_, Some(max)) if value > max => Err(Problem::Invalid("problem.above", vec![("n", max.to_string())])),
            _ if self.is_integer && text.contains(['.', 'e', 'E']) => {
                (value.abs() < EXACT_BELOW).then(|| format!("{value:.0}")).ok_or(NOT_WHOLE)
            }
            _ => Ok(text),
        }
    }

    fn ungrouped(self, digits: &str) -> Result<String, Problem> {
        let parts: Vec<&str> = digits.split(|c: char| !c.is_ascii_digit()).collect();
        let marks: Vec<char> = digits.chars().filter(|c| !c.is_ascii_digit()).collect();
        let is_grouped = |parts: &[&str], marks: &[char]| {
            let is_uniform = marks.iter().all(|&mark| mark == marks[0] && ",. '_".contains(mark));
            let has_thousands = (1..=3).contains(&parts[0].len())
                && !parts[0].starts_with('0')
                && parts[1..].iter().all(|part| part.len() == 3);
            marks.is_empty() || (is_uniform && has_thousands)
        };
        let Some((&last, earlier)) = marks.split_last() else { return Ok(digits.to_owned()) };
        let (whole, fraction) = (&parts[..marks.len()], parts[marks.len()]);
        let is_decimal =
            ",.".contains(last) && !earlier.contains(&last) && !fraction.is_empty() && is_grouped(whole, earlier);
        let decimal = format!("{}.{fraction}", if whole[0].is_empty() { "0".to_owned() } else { whole.concat() });
        match (is_grouped(&parts, &marks), is_decimal) {
            // A point is what programs write. A comma, where only one reading is whole, is a separator.
            (true, true) if (last == ',') != self.is_integer => Err(ambiguous(parts.concat(), &decimal)),
            (true, true) if !self.is_integer => Ok(decimal),
            (true, _) => Ok(parts.concat()),
            (false, true) => Ok(decimal),
            (false, false) => Err(NOT_A_NUMBER),
        }
    }
}

/// A program could read `010` as eight, or refuse it.
fn without_leading_zeros(digits: &str) -> &str {
    let whole = digits.find('.').unwrap_or(digits.len());
    &digits[digits.bytes().take(whole.saturating_sub(1)).take_while(|&byte| byte == b'0').count()..]
}

fn ambiguous(whole: String, decimal: &str) -> Problem {
    let decimal = decimal.trim_end_matches('0').trim_end_matches('.').to_owned();
    Problem::Invalid("problem.ambiguous", vec![("whole", whole), ("decimal", decimal)])
}

fn ascii(c: char) -> char {
    match c {
        '−' | 'ー' => '-',
        '。' => '.',
        '、' => ',',
        '’' => '\'',
        _ if c != '\n' && c.is_whitespace() => ' ',
        _ => narrow(c),
    }
}
