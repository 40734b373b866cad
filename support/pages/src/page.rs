//! The frame that every page shares, and the ways in which pages write numbers.

use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context};
use serde::Serialize;

use crate::PageError;

/// Stands for a number that could not be measured.
const MISSING: &str = "–";

/// Fills the template `body` from `context`, and frames it as a whole page under `title`.
///
/// Values are escaped unless the template marks them `safe`, and a name that the context lacks
/// is an error. Templates have the filters `fixed(decimals)`, `signed(decimals)`, `grouped` and
/// `percent`.
///
/// # Errors
/// When the template is faulty, or asks for what the context lacks.
pub fn render(title: &str, body: &str, context: impl Serialize) -> Result<String, PageError> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.add_filter("fixed", |x: Option<f64>, decimals| measured(x, |x| fixed(x, decimals)));
    environment
        .add_filter("signed", |x: Option<f64>, decimals| measured(x, |x| signed(x, decimals)));
    environment.add_filter("grouped", |x: Option<f64>| measured(x, grouped));
    environment.add_filter("percent", |x: Option<f64>| measured(x, |x| fixed(100.0 * x, 1) + "%"));

    let body = environment.render_str(body, context).map_err(PageError::new)?;
    let frame = context! {
        title,
        body => Value::from_safe_string(body),
        style => Value::from_safe_string(include_str!("page/style.css").to_owned()),
        version => env!("CARGO_PKG_VERSION"),
    };
    environment.render_str(include_str!("page/frame.html"), frame).map_err(PageError::new)
}

fn measured(number: Option<f64>, write: impl Fn(f64) -> String) -> String {
    number.filter(|number| number.is_finite()).map_or_else(|| MISSING.to_owned(), write)
}

/// `number` with a true minus sign, and no sign if it rounds to zero.
pub(crate) fn fixed(number: f64, decimals: usize) -> String {
    with_sign(number, decimals, "")
}

/// `number` with a plus sign or a true minus sign, and none if it rounds to zero.
pub fn signed(number: f64, decimals: usize) -> String {
    with_sign(number, decimals, "+")
}

fn with_sign(number: f64, decimals: usize, plus: &str) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    let zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    let sign = match (zero, number < 0.0) {
        (true, _) => "",
        (false, true) => "−",
        (false, false) => plus,
    };
    format!("{sign}{digits}")
}

/// The nearest whole number, with commas between the thousands.
fn grouped(number: f64) -> String {
    let mut text = fixed(number, 0);
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let length = text.len();
    for from_end in (3..digits).step_by(3) {
        text.insert(length - from_end, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let page = render("<i>", "<p>{{ name }}</p>", context! { name => "<b>{{ 1 }}" }).unwrap();
        assert!(page.contains("<h1>&lt;i&gt;</h1>"));
        assert!(page.contains("<p>&lt;b&gt;{{ 1 }}</p>"));
    }

    #[test]
    fn numbers_are_written_for_people() {
        let body = "[{{ 1234567|grouped }} {{ (-123456)|grouped }} {{ (-0.001)|signed(2) }} \
                    {{ 2|signed(1) }} {{ 0.1234|percent }} {{ none|fixed(1) }} {{ nan|fixed(1) }}]";
        let page = render("", body, context! { nan => f64::NAN }).unwrap();
        assert!(page.contains("[1,234,567 −123,456 0.00 +2.0 12.3% – –]"), "{page}");
    }
}
