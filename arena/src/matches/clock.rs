//! Time controls, and a side's clock during a game.

use std::fmt::{self, Write};
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use shakmaty::{ByColor, Color};

use crate::client::Limit;

/// What bounds a side's searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// A clock.
    Timed(TimeControl),
    /// The same limit for every move.
    Fixed(Limit),
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Timed(control) => control.fmt(f),
            Self::Fixed(limit) => limit.fmt(f),
        }
    }
}

/// A time control, read from `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The time is added again after this many moves.
    moves: Option<NonZeroU32>,
    time: Duration,
    increment: Duration,
}

/// The text is not a time control.
#[derive(Debug, thiserror::Error)]
#[error("write a time control in seconds, such as 5+0.05, 60, 1:30+1 or 40/60")]
pub struct TimeControlError;

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let seconds = |text: &str| {
            let seconds = text.parse().ok().filter(|seconds: &f64| (0.0..=1e6).contains(seconds));
            seconds.map(|s| Duration::from_millis((s * 1e3).round() as u64)).ok_or(TimeControlError)
        };
        let (moves, rest) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().or(Err(TimeControlError))?), rest),
            None => (None, text),
        };
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, time) = time.split_once(':').unwrap_or(("0", time));
        let time = seconds(minutes)? * 60 + seconds(time)?;
        let increment = seconds(increment)?;
        if time.is_zero() && increment.is_zero() {
            return Err(TimeControlError);
        }
        Ok(Self { moves, time, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1e3;
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.time))?;
        if !self.increment.is_zero() {
            write!(f, "+{}", seconds(self.increment))?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    control: TimeControl,
    pub(super) left: Duration,
    moves_made: u32,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Self {
        let left = if control.time.is_zero() { control.increment } else { control.time };
        Self { control, left, moves_made: 0 }
    }

    /// Takes a move's time off, then adds what the move earned. Fails with the time by which the
    /// clock was overstepped, if that is more than `margin`.
    pub(super) fn charge(&mut self, elapsed: Duration, margin: Duration) -> Result<(), Duration> {
        let over = elapsed.saturating_sub(self.left);
        if over > margin {
            return Err(over);
        }
        self.left = self.left.saturating_sub(elapsed) + self.control.increment;
        self.moves_made += 1;
        if self.control.moves.is_some_and(|moves| self.moves_made % moves == 0) {
            self.left += self.control.time;
        }
        Ok(())
    }

    /// The `go` command for this clock's owner. An opponent with no clock is shown the same time.
    pub(super) fn command(self, owner: Color, opponent: Option<Self>) -> String {
        let clocks =
            ByColor::new_with(|c| if c == owner { self } else { opponent.unwrap_or(self) });
        let mut command = "go".to_owned();
        // Many engines take a time of zero to mean that there is no clock.
        for colour in [Color::White, Color::Black] {
            let left = clocks[colour].left.as_millis().max(1);
            let _ = write!(command, " {}time {left}", colour.char());
        }
        for colour in [Color::White, Color::Black] {
            let increment = clocks[colour].control.increment.as_millis();
            let _ = write!(command, " {}inc {increment}", colour.char());
        }
        if let Some(moves) = self.control.moves {
            let _ = write!(command, " movestogo {}", moves.get() - self.moves_made % moves);
        }
        command + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_or_refused() {
        for (text, shown) in [("5+0.05", "5+0.05"), ("1:30+1", "90+1"), ("40/60", "40/60")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), shown);
        }
        for text in ["", "0", "-1", "5+", "nan", "1e99", "0/60", "5+1+1", "fast"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_increment_comes_after_the_move_and_the_period_renews() {
        let ms = Duration::from_millis;
        let mut clock = Clock::new("2/1+0.1".parse().unwrap());
        let other = Clock::new("5".parse().unwrap());
        clock.charge(ms(400), ms(0)).unwrap();
        assert_eq!(
            clock.command(Color::Black, Some(other)),
            "go wtime 5000 btime 700 winc 0 binc 100 movestogo 1\n"
        );
        assert_eq!(clock.charge(ms(701), ms(0)), Err(ms(1)));
        clock.charge(ms(720), ms(20)).unwrap();
        assert_eq!(
            clock.command(Color::White, None),
            "go wtime 1100 btime 1100 winc 100 binc 100 movestogo 2\n"
        );
    }
}
