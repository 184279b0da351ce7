//! Numbers as people type them.

use crate::base::Lang;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub is_integer: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    NotANumber,
    NotWhole,
    /// With its two readings.
    Ambiguous(String, String),
    Below(f64),
    Above(f64),
}

const LONGEST: usize = 400;
/// A larger whole number has to be written in digits alone, or it would be rounded.
const EXACT_BELOW: f64 = 1e15;

impl Bounds {
    /// The number in ASCII digits, with a point and no grouping.
    pub fn read(self, typed: &str) -> Result<String, Flaw> {
        if typed.len() > LONGEST {
            return Err(Flaw::NotANumber);
        }
        let typed: String = typed.trim().chars().map(ascii).collect();
        let (sign, digits) = typed.strip_prefix('-').map_or(("", typed.trim_start_matches('+')), |rest| ("-", rest));
        let (digits, exponent) = digits.split_at(digits.find(['e', 'E']).unwrap_or(digits.len()));
        let text = format!("{sign}{}{exponent}", self.ungrouped(digits)?);
        let value = text.parse::<f64>().ok().filter(|value| value.is_finite()).ok_or(Flaw::NotANumber)?;
        match (self.min, self.max) {
            _ if self.is_integer && value.fract() != 0.0 => Err(Flaw::NotWhole),
            (Some(min), _) if value < min => Err(Flaw::Below(min)),
            (_, Some(max)) if value > max => Err(Flaw::Above(max)),
            _ if self.is_integer && text.contains(['.', 'e', 'E']) => {
                (value.abs() < EXACT_BELOW).then(|| format!("{value:.0}")).ok_or(Flaw::NotWhole)
            }
            _ => Ok(text),
        }
    }

    fn ungrouped(self, digits: &str) -> Result<String, Flaw> {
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
            (true, true) if (last == ',') != self.is_integer => Err(Flaw::Ambiguous(parts.concat(), decimal)),
            (true, true) if !self.is_integer => Ok(decimal),
            (true, _) => Ok(parts.concat()),
            (false, true) => Ok(decimal),
            (false, false) => Err(Flaw::NotANumber),
        }
    }
}

impl Flaw {
    pub fn explain(&self, lang: Lang) -> String {
        match self {
            Self::NotANumber => lang.text("problem.notANumber").to_owned(),
            Self::NotWhole => lang.text("problem.notWhole").to_owned(),
            Self::Ambiguous(whole, decimal) => {
                let decimal = decimal.trim_end_matches('0').trim_end_matches('.');
                lang.fill("problem.ambiguous", &[("whole", whole), ("decimal", &decimal)])
            }
            Self::Below(min) => lang.fill("problem.below", &[("n", min)]),
            Self::Above(max) => lang.fill("problem.above", &[("n", max)]),
        }
    }
}

fn ascii(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '−' | 'ー' => '-',
        '。' => '.',
        '、' => ',',
        '’' => '\'',
        _ if c != '\n' && c.is_whitespace() => ' ',
        _ => c,
    }
}
