//! The ways to divide a dataset into groups.

use elbowroom_games::{Provenance, Speed, Summary};

use super::record::{PHASE_NAMES, Record};

/// The width of a rating band.
const BAND: u32 = 400;
/// The group of whatever does not say.
const UNKNOWN: u32 = u32::MAX;
const SPEEDS: [(Speed, &str); 6] = [
    (Speed::UltraBullet, "ultrabullet"),
    (Speed::Bullet, "bullet"),
    (Speed::Blitz, "blitz"),
    (Speed::Rapid, "rapid"),
    (Speed::Classical, "classical"),
    (Speed::Correspondence, "correspondence"),
];

/// What the positions of one group share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// The players' mean rating, in bands of 400.
    Rating,
    /// The class of time control.
    Speed,
    /// The third of the phase scale.
    Phase,
    /// The file.
    File,
}

impl Grouping {
    /// A record's group. Groups are listed in the order of these numbers.
    pub(super) fn of(self, record: &Record, origin: &Provenance) -> u32 {
        let group = match self {
            Self::Rating => {
                origin.ratings[0].zip(origin.ratings[1]).map(|(a, b)| a.midpoint(b) / BAND)
            }
            Self::Speed => {
                SPEEDS.iter().position(|&(s, _)| Some(s) == origin.speed).map(|i| i as u32)
            }
            Self::Phase => record.phase_third().map(|third| third as u32),
            Self::File => Some(origin.file as u32),
        };
        group.unwrap_or(UNKNOWN)
    }

    pub(super) fn name(self, group: u32, summary: &Summary) -> String {
        match self {
            _ if group == UNKNOWN => "unknown".to_owned(),
            Self::Rating => format!("{}-{}", group * BAND, (group * BAND).saturating_add(BAND - 1)),
            Self::Speed => SPEEDS[group as usize].1.to_owned(),
            Self::Phase => PHASE_NAMES[group as usize].to_owned(),
            Self::File => summary.files[group as usize].name.clone(),
        }
    }

    /// Why `groups` cannot be compared, if so.
    pub(super) fn fault(self, groups: &[u32]) -> Option<&'static str> {
        (groups == [UNKNOWN]).then_some(match self {
            Self::Rating => "no game has both players' ratings",
            Self::Speed => "no game has a time control",
            Self::Phase | Self::File => {
                "the table has neither positions nor a `phase` column from 0 to 1"
            }
        })
    }
}
