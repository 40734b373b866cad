//! Reads one tag, and the blanks around it.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memmem};

/// Whether `bytes` start with `[Name "`.
pub(crate) fn opens_tag(bytes: &[u8]) -> bool {
    tag_name(bytes).is_some()
}

/// The range of a tag's name, and the offset of its value.
fn tag_name(bytes: &[u8]) -> Option<(std::ops::Range<usize>, usize)> {
    let past = |from: usize, test: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|byte| test(byte)).count()
    };
    bytes.first().filter(|&&byte| byte == b'[')?;
    let start = past(1, |byte| matches!(byte, b' ' | b'\t'));
    let end = past(start, |byte| byte.is_ascii_alphanumeric() || b"_-+#=:.".contains(byte));
    let quote = past(end, |byte| matches!(byte, b' ' | b'\t'));
    (end > start && bytes.get(quote) == Some(&b'"')).then_some((start..end, quote + 1))
}

/// The name, escaped value and length of the tag that `text` starts with.
///
/// The value ends at a quote that a bracket follows, since many writers escape nothing.
pub(crate) fn read_tag(text: &str) -> Option<(&str, &str, usize)> {
    let bytes = text.as_bytes();
    let (name, value) = tag_name(bytes)?;
    let mut from = value;
    let mut found = None;
    while let Some(quote) = memchr2(b'"', b'\n', &bytes[from..]).map(|distance| from + distance) {
        if bytes[quote] == b'\n' {
            // A value that was copied from a line of a file may have kept that line's end.
            if found.is_none() && bytes[quote..].starts_with(b"\n\"]") {
                found = Some((&text[name], &text[value..quote], quote + 3));
            }
            break;
        }
        from = quote + 1;
        let bracket = from + bytes[from..].iter().take_while(|&&byte| byte == b' ').count();
        if bytes.get(bracket) == Some(&b']') {
            found = Some((&text[name.clone()], &text[value..quote], bracket + 1));
            let slashes = bytes[..quote].iter().rev().take_while(|&&byte| byte == b'\\').count();
            if slashes % 2 == 0 {
                break;
            }
        }
    }
    found
}

/// A backslash escapes a quote or a backslash, and otherwise stands for itself.
pub(crate) fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let parts: Vec<String> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    parts.join("\\").into()
}

pub(crate) fn first_tag_line(bytes: &[u8]) -> Option<usize> {
    memmem::find_iter(bytes, b"\n[").map(|end| end + 1).find(|&line| opens_tag(&bytes[line..]))
}

/// Control characters count as blank: old files end in Ctrl-Z, and unfinished downloads in zeros.
pub(crate) fn leading_blanks(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte <= b' ').count()
}

/// The length of the blanks, `;` comments and `%` lines that `bytes` start with.
pub(crate) fn gap_between_tags(bytes: &[u8]) -> usize {
    let mut at = leading_blanks(bytes);
    while matches!(bytes.get(at), Some(b';' | b'%')) {
        at += memchr(b'\n', &bytes[at..]).unwrap_or(bytes.len() - at);
        at += leading_blanks(&bytes[at..]);
    }
    at
}

pub(crate) fn holds_blank_line(gap: &[u8]) -> bool {
    gap.len() > 1
        && gap
            .split(|&byte| byte == b'\n')
            .skip(1)
            .filter(|line| line.trim_ascii().is_empty())
            .count()
            > 1
}
