//! Names such as `psqt[2][17]`, which are the places of an array.

/// A term's name, taken apart.
pub(crate) struct Indexed<'a> {
    pub(crate) array: &'a str,
    /// None for a term that is in no array.
    pub(crate) indices: Vec<usize>,
}

impl<'a> Indexed<'a> {
    pub(crate) fn parse(name: &'a str) -> Self {
        let split = |name: &'a str| {
            let (array, digits) = name.strip_suffix(']')?.rsplit_once('[')?;
            let is_plain = !array.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            Some((array, digits.parse().ok().filter(|_| is_plain)?))
        };
        let mut parsed = Self { array: name, indices: Vec::new() };
        while let Some((array, index)) = split(parsed.array) {
            parsed.array = array;
            parsed.indices.insert(0, index);
        }
        parsed
    }

    /// The arrays that it lies in, the outermost first, such as `psqt` and `psqt[2]`.
    pub(crate) fn enclosing(&self) -> impl Iterator<Item = String> {
        self.indices.iter().scan(self.array.to_owned(), |name, index| {
            Some(std::mem::replace(name, format!("{name}[{index}]")))
        })
    }
}
