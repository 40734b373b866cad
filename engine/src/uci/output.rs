//! Standard output, as the GUI reads it.

use std::io::{self, Write};
use std::sync::mpsc::Sender;

/// It holds the means to end the session, for when nobody is listening.
#[derive(Clone)]
pub(super) struct Output(pub(super) Sender<io::Result<()>>);

impl Output {
    /// Writes whole lines at once, so that two threads never mix theirs.
    pub(super) fn say(&self, lines: &str) {
        let mut stdout = io::stdout().lock();
        let text = format!("{lines}\n");
        if stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).is_err() {
            let _ = self.0.send(Ok(()));
        }
    }

    /// Tells the user something. No text can break out of the line and pass for a command.
    pub(super) fn remark(&self, text: &str) {
        self.say(&format!("info string {}", text.replace(char::is_control, " ")));
    }
}
