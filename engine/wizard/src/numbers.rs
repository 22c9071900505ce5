//! Numbers as spreadsheets show them: with grouped digits, a decimal comma, a currency sign, or in brackets.

const CURRENCIES: [char; 5] = ['$', '¥', '￥', '€', '£'];
const SPACES: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];

pub struct Number<'a> {
    pub is_negative: bool,
    /// Its digits alone.
    pub whole: String,
    pub fraction: &'a str,
    /// With its sign, and without the `E`.
    pub exponent: Option<&'a str>,
}

pub fn parse(cell: &str, decimal_comma: bool) -> Option<Number<'_>> {
    let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let plain = |text| str::trim(str::trim_matches(text, CURRENCIES));
    let signed = plain(bracketed.unwrap_or(cell));
    let negative = signed.strip_prefix(['-', '\u{2212}']).filter(|_| bracketed.is_none());
    let unsigned = plain(negative.or(signed.strip_prefix('+')).unwrap_or(signed));

    let (mantissa, exponent) =
        unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(left, right)| (left, Some(right)));
    let (point, grouping) = if decimal_comma { (',', '.') } else { ('.', ',') };
    let (whole, fraction) = mantissa.split_once(point).unwrap_or((mantissa, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<&str> = whole.split(|letter| letter == grouping || SPACES.contains(&letter)).collect();
    let is_grouped_well = match &groups[..] {
        [only] => only.len() + fraction.len() > 0,
        [first, rest @ ..] => {
            (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.iter().all(|group| group.len() == 3)
        }
        [] => false,
    };
    let is_valid = is_grouped_well
        && groups.iter().chain([&fraction]).all(|part| is_digits(part))
        && exponent.is_none_or(|text| text.parse::<i16>().is_ok_and(|power| power.abs() < 290));
    is_valid.then(|| Number {
        is_negative: negative.or(bracketed).is_some(),
        whole: groups.concat(),
        fraction,
        exponent,
    })
}

impl Number<'_> {
    /// A postcode, a phone number or an ID card's, which a numeric type would damage.
    pub fn is_code(&self) -> bool {
        (self.whole.len() > 1 && self.whole.starts_with('0')) || (self.whole.len() > 15 && self.fraction.is_empty())
    }

    pub fn digits(&self) -> usize {
        self.whole.trim_start_matches('0').len() + self.scale()
    }

    pub fn scale(&self) -> usize {
        self.fraction.trim_end_matches('0').len()
    }

    pub fn write(&self, out: &mut String) {
        let whole = self.whole.trim_start_matches('0');
        out.extend([if self.is_negative { "-" } else { "" }, if whole.is_empty() { "0" } else { whole }]);
        if self.scale() > 0 {
            out.extend([".", &self.fraction[..self.scale()]]);
        }
        out.extend(self.exponent.into_iter().flat_map(|exponent| ["E", exponent]));
    }
}
