//! Quantities written for people, the same way in messages, tables and plots.

/// A whole number with thousands separators: `181,440`.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count and its noun: `1 move`, `31 moves`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A number to about three significant digits, without trailing zeros: `1.5`, `12.3`, `4,567`.
pub fn rounded(number: f64) -> String {
    if number >= 99.95 {
        return count(number.round() as u64);
    }
    let decimals = if number >= 9.995 { 1 } else { 2 };
    format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A ratio, with two significant digits if it is small: `64x`, `0.0032x`.
pub fn factor(ratio: f64) -> String {
    match ratio > 0.0 && ratio < 0.1 {
        true => format!("{}x", format!("{ratio:.1e}").parse::<f64>().unwrap_or(ratio)),
        false => format!("{}x", rounded(ratio)),
    }
}

/// A time in its most fitting unit: `3.8 ms`.
pub fn seconds(seconds: f64) -> String {
    scaled(seconds * 1e9, 1000.0, &["ns", "µs", "ms", "s"])
}

/// A size in binary units: `11 GiB`.
pub fn bytes(bytes: f64) -> String {
    scaled(bytes, 1024.0, &["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"])
}

fn scaled(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= step - 0.5 && unit + 1 < units.len() {
        value /= step;
        unit += 1;
    }
    format!("{} {}", rounded(value), units[unit])
}
