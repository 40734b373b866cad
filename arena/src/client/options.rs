//! The options that an engine declares.

use super::StartError;

pub(super) struct Declared {
    pub(super) name: String,
    pub(super) range: Option<(i64, i64)>,
    pub(super) choices: Vec<String>,
}

/// The `setoption` command. Engines ignore what they do not understand, so a misspelt option is
/// refused here.
pub(super) fn command(
    engine: &str,
    declared: &[Declared],
    name: &str,
    value: &str,
) -> Result<String, StartError> {
    let engine = engine.to_owned();
    let Some(option) = declared.iter().find(|option| option.name.eq_ignore_ascii_case(name)) else {
        let known: Vec<_> = declared.iter().map(|option| option.name.as_str()).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        return Err(StartError::UnknownOption { engine, name: name.to_owned(), known });
    };
    let name = &option.name;
    let choice = option.choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
    let allowed = match option.range {
        _ if value.contains(char::is_control) => "one line of text".to_owned(),
        Some((min, max)) if !value.parse().is_ok_and(|n| (min..=max).contains(&n)) => {
            format!("{min} to {max}")
        }
        _ if choice.is_none() && !option.choices.is_empty() => option.choices.join(", "),
        _ if value.is_empty() => return Ok(format!("setoption name {name}\n")),
        _ => {
            let value = choice.map_or(value, String::as_str);
            return Ok(format!("setoption name {name} value {value}\n"));
        }
    };
    Err(StartError::BadValue { engine, name: name.clone(), value: value.to_owned(), allowed })
}
