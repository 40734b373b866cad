//! The secret in the board's address, which keeps the computer's other users out.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use elbowroom_games::output::cache_folder;

const DIGITS: usize = 32;

fn random() -> io::Result<String> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

/// Takes as long wherever the two differ.
fn is_same(given: &str, own: &str) -> bool {
    let differences = given.bytes().zip(own.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
    given.len() == own.len() && differences == 0
}

/// What a request's path must start with.
#[derive(Debug)]
pub struct Secret {
    lasting: String,
    ticket: String,
    is_spent: AtomicBool,
}

impl Secret {
    /// The secret among the user's caches, with which an open page outlasts a restart of the server.
    /// Where none can be kept, each run has its own.
    ///
    /// # Errors
    /// When the system gives no random numbers.
    pub fn of_user() -> io::Result<Self> {
        let file = cache_folder().map(|folder| folder.join("board-secret")).ok();
        let is_whole =
            |text: &String| text.len() == DIGITS && u128::from_str_radix(text, 16).is_ok();
        let kept = file.as_ref().and_then(|file| fs::read_to_string(file).ok()).filter(is_whole);
        let lasting = kept.clone().map_or_else(random, Ok)?;
        if let (None, Some(file)) = (kept, file) {
            let _ = fs::write(file, &lasting);
        }
        Ok(Self { lasting, ticket: random()?, is_spent: AtomicBool::new(false) })
    }

    /// The board's path.
    pub fn path(&self) -> String {
        format!("/{}/", self.lasting)
    }

    /// A path that leads there once. It is for a browser's command line, which other users can read.
    pub fn ticket(&self) -> String {
        format!("/{}", self.ticket)
    }

    pub(crate) fn opens(&self, word: &str) -> bool {
        is_same(word, &self.lasting)
    }

    pub(crate) fn spend(&self, word: &str) -> bool {
        is_same(word, &self.ticket) && !self.is_spent.swap(true, Ordering::Relaxed)
    }
}
