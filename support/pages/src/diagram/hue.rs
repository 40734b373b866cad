//! The colours of boards and charts.

use std::fmt;

/// A colour from the palette of Okabe and Ito (2008), which colour-blind readers can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum Hue {
    Blue,
    Orange,
    Green,
    Red,
    Purple,
    Sky,
    Yellow,
    Grey,
}

impl Hue {
    /// The red, green and blue components.
    pub(crate) const fn rgb(self) -> [u8; 3] {
        match self {
            Self::Blue => [0, 114, 178],
            Self::Orange => [230, 159, 0],
            Self::Green => [0, 158, 115],
            Self::Red => [213, 94, 0],
            Self::Purple => [204, 121, 167],
            Self::Sky => [86, 180, 233],
            Self::Yellow => [240, 228, 66],
            Self::Grey => [120, 120, 120],
        }
    }
}

/// Writes the colour as CSS does: `#0072b2`.
impl fmt::Display for Hue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb();
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
