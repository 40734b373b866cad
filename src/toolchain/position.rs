//! The arguments that name a position, which are the same in every command.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use elbowroom_games::Game;
use elbowroom_games::position_source::{self, Chosen, Moment};
use shakmaty::Chess;

use crate::terminal::note;

#[derive(clap::Args)]
pub(crate) struct PositionArgs {
    /// A FEN, `startpos`, moves such as "1. e4 e5 2. Nf3", or a PGN file (`-` is standard input)
    #[arg(value_name = "POSITION")]
    words: Vec<String>,
    /// Which game of the file [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Games", requires = "words")]
    game: Option<u64>,
    /// The position after this move of the game: 12w is White's twelfth and 12b is Black's; or
    /// start, or end
    #[arg(long, value_name = "MOVE", help_heading = "Games", requires = "words")]
    after: Option<Moment>,
}

impl PositionArgs {
    /// As it was typed.
    pub(crate) fn text(&self) -> String {
        self.words.join(" ")
    }

    /// The file that is read, if there is one, for an output to keep clear of.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        Some(self.text())
            .filter(|text| position_source::names_a_file(text))
            .map(Into::into)
            .into_iter()
            .collect()
    }

    /// The game, and the position of it that was asked for. Typed moves ask for their last, but a
    /// file's game stands for itself.
    pub(crate) fn read(&self) -> anyhow::Result<(Game, Option<Chess>)> {
        let text = self.text();
        let is_file = position_source::names_a_file(&text);
        let game = if is_file {
            self.choose(Path::new(&text))?
        } else {
            ensure!(self.game.is_none(), "--game chooses a game of a PGN file, and none was given");
            position_source::game(&text)
                .context("expected a FEN, `startpos`, moves or a PGN file")?
        };
        let moment = self.after.or((!is_file || game.moves.is_empty()).then_some(Moment::End));
        let position = moment.map(|moment| moment.of(&game)).transpose()?;
        Ok((game, position))
    }

    pub(crate) fn position(&self) -> anyhow::Result<Chess> {
        let advice = "choose a position with --after, such as --after 12w or --after end";
        self.read()?.1.with_context(|| format!("{} holds a whole game: {advice}", self.text()))
    }

    fn choose(&self, path: &Path) -> anyhow::Result<Game> {
        let Chosen { game, warnings, has_more, .. } =
            position_source::choose_game(path.into(), self.game.unwrap_or(1))?;
        for warning in warnings {
            note!("warning: {warning}");
        }
        if has_more && self.game.is_none() {
            let name = path.display();
            note!("{name} holds several games. This is the first; choose another with --game.");
        }
        Ok(game)
    }
}
