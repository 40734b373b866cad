//! `elbowroom serve`.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::Context;
use elbowroom::models;
use elbowroom_board::{BuiltInModels, Collection, Secret};
use serde_json::json;

use crate::inputs::famous_games;
use crate::terminal::{note, out};

/// A browser keeps a game by the page's address, so the port is the same from run to run.
const USUAL_PORT: u16 = 8064;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// PGN files or folders, compressed or not, to search and review from the board [default: some famous games]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// A model file, or a built-in model, to show and to play against
    #[arg(long)]
    model: Option<String>,
    /// The port to listen on; 0 picks a free one [default: 8064, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn run(args: &Args, json: bool) -> anyhow::Result<()> {
    let sources = args.inputs.iter().cloned().map(Into::into);
    let collection =
        Collection::open(sources.chain(args.inputs.is_empty().then(famous_games)).collect())?;
    let named = |name: &String| models::load(name).map(|model| (name.clone(), model));
    let given = args.model.as_ref().map(named).transpose()?;
    let secret = Secret::of_user()?;
    let port = args.port.unwrap_or(USUAL_PORT);
    let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match listen(port) {
        Err(error) if args.port.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
            note!("Port {port} is taken, so the board is on another.");
            listen(0)
        }
        listener => listener,
    };
    let listener = listener.with_context(|| format!("cannot listen on port {port}"))?;
    let origin = format!("http://{}", listener.local_addr()?);
    let address = format!("{origin}{}", secret.path());
    if json {
        out!("{}", json!({ "address": address }))?;
    } else {
        out!("{address}")?;
    }
    note!("The board is at this address. Ctrl-C stops it.");
    if !args.no_open
        && let Err(error) = open::that_detached(origin + &secret.ticket())
    {
        note!("warning: cannot open a browser: {error}");
    }
    let models = BuiltInModels {
        names: models::NAMES,
        player: models::DEFAULT,
        explainer: models::EXPLAINER,
        load: models::load,
    };
    Ok(elbowroom_board::serve(listener, models, given, collection, secret)?)
}
