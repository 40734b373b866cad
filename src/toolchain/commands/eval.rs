//! `elbowroom eval`.

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _json: bool) -> anyhow::Result<()> {
    anyhow::bail!("`eval` is not built yet")
}
