//! `elbowroom explain`.

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _json: bool) -> anyhow::Result<()> {
    anyhow::bail!("`explain` is not built yet")
}
