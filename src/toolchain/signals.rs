//! Turns Ctrl-C and termination signals into an interrupt, so that a job can save its work.

use std::time::{Duration, Instant};

use anyhow::Context;
use elbowroom_arena::client::Interrupt;

/// A second signal ends the program at once if it comes this long after the first. Sooner, it is
/// an echo: `timeout` signals both the process and its group.
const INSISTENCE: Duration = Duration::from_secs(2);

/// An interrupt that Ctrl-C or a termination signal raises, and that hears of Ctrl-Z.
pub(crate) fn interrupt() -> anyhow::Result<Interrupt> {
    let interrupt = Interrupt::default();
    let raised = interrupt.clone();
    let mut first = None;
    let handler = move || {
        if first.get_or_insert_with(Instant::now).elapsed() > INSISTENCE {
            std::process::exit(130);
        }
        raised.raise();
    };
    let resumed = interrupt.clone();
    listen(handler, move || resumed.note_suspension()).context("cannot listen for Ctrl-C")?;
    Ok(interrupt)
}

#[cfg(not(unix))]
fn listen(handler: impl FnMut() + Send + 'static, _on_resume: impl Fn()) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(handler)?)
}

#[cfg(unix)]
fn listen(
    mut handler: impl FnMut() + Send + 'static,
    on_resume: impl Fn() + Send + 'static,
) -> anyhow::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGCONT])?;
    // To catch a hang-up that is being ignored would undo `nohup`.
    if !ignores_hang_up() {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new().spawn(move || {
        signals
            .forever()
            .for_each(|signal| if signal == SIGCONT { on_resume() } else { handler() });
    })?;
    Ok(())
}

/// Whether the job was started with `nohup`.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    use std::io::{self, IsTerminal};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| line.strip_prefix("SigIgn:")) {
        Some(mask) => u64::from_str_radix(mask.trim(), 16).is_ok_and(|mask| mask & 1 != 0),
        // Where the system does not say, go by the other thing that `nohup` does.
        None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
}
