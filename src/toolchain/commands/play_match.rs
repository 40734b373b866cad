//! `elbowroom match`.

pub(super) mod job;
pub(super) mod side;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _json: bool) -> anyhow::Result<()> {
    anyhow::bail!("`match` is not built yet")
}
