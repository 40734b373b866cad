//! Players' names, as they are compared.

/// A name in lower case and without its accents, so that Reti finds Réti.
pub fn fold(name: &str) -> String {
    deunicode::deunicode(name.trim()).to_lowercase()
}

/// Whether two names could be one person's: each word of one is in the other, whole or as an initial.
pub fn may_be_one_person(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|name| {
        let name = fold(name);
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(str::to_owned).collect::<Vec<_>>()
    });
    let is_initial = |letter: &str, word: &str| {
        matches!(letter.as_bytes(), [b'a'..=b'z']) && word.starts_with(letter)
    };
    let is_within = |part: &[String], whole: &[String]| {
        part.iter().all(|a| whole.iter().any(|b| a == b || is_initial(a, b) || is_initial(b, a)))
    };
    is_within(&first, &second) || is_within(&second, &first)
}
