//! Folders, archives and shards, and the limits of tables.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::streams::{bzip2, gzip};
use super::*;

const GAME: &[u8] = b"1. e4 {[%eval 0.33]} 1-0\n";
/// Written by pyarrow: `pawns` are decimals of a fixed length, and `wdl` is a list.
const DECIMALS: &[u8] = include_bytes!("decimals.parquet");

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn read_folder(folder: impl AsRef<Path>) -> Read {
    Read::from(&Reader::new(vec![folder.as_ref().into()], Options::default())).unwrap()
}

pub(super) fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

#[test]
fn an_archive_is_read_as_a_folder() {
    let packed = bzip2(GAME);
    let archive = tar(&[
        ("1.pgn.bz2", &packed),
        ("._1", b"\0"),
        ("README", b"Games."),
        ("a/2.parquet", DECIMALS),
    ]);
    for bytes in [gzip(&archive), archive.clone()] {
        let read = read(bytes);
        assert_eq!(read.scores(), "1:33 0:29 1:-150");
        assert_eq!(read.summary.files[0].name, "in/1.pgn.bz2");
        assert!(read.summary.warnings.len() == 1 && read.warns("README"));
    }
    let cut = read(&archive[..1100]);
    assert!(cut.scores() == "1:33" && cut.warns("cut short"));
}

#[test]
fn sparks_bookkeeping_is_passed_over_and_its_partitions_are_columns() {
    let spark = folder(&[
        ("_SUCCESS", b""),
        ("_metadata", b"PAR1"),
        ("_temporary/0/part-0.parquet", &DECIMALS[..100]),
        ("result=-1/part-0.parquet", DECIMALS),
        ("result=0/part-0.parquet", DECIMALS),
        ("result=1/part-0.csv", format!("fen,cp\n{START},5\n").as_bytes()),
    ]);
    let read = read_folder(&spark);
    assert_eq!(read.scores(), "0:29 1:-150 0:29 1:-150 0:5");
    assert_eq!(read.points(), [0.0, 0.0, 0.5, 0.5, 1.0].map(Some));
    assert!(read.summary.warnings.len() == 1 && read.warns("_temporary"));
    assert_eq!(
        read_folder(folder(&[("cp=9/result=1%2F2-1%2F2/a", DECIMALS)])).points(),
        [Some(0.5); 2]
    );
}

#[test]
fn missing_and_unfinished_shards_are_told() {
    let journal = b"elbowroom annotate 1: Stockfish, depth 1, shard 3/4\n{\"source\":1}\n";
    let refused = |files: &[(&str, &[u8])]| {
        let folder = folder(files);
        let reader = Reader::new(vec![folder.path().into()], Options::default());
        Read::from(&reader).unwrap_err().to_string()
    };
    let parts = refused(&[("1.pgn", GAME), ("2.pgn", GAME), ("3.pgn.partial", journal)]);
    assert!(parts.contains("2 of 4 shards, one unfinished, one missing"), "{parts}");
    assert!(refused(&[("train-00001-of-00003.pgn", GAME)]).contains("1 of 3 shards, 2 missing"));
    assert!(refused(&[("1.pgn", GAME), ("3.pgn", GAME)]).contains("2 of 3 shards, one missing"));
    let lettered = refused(&[("a.pgn", GAME), ("b.pgn", GAME), ("c.pgn.partial", journal)]);
    assert!(lettered.contains("2 of 4 shards"));
    let gapped = folder(&[("1.pgn", GAME), ("3.pgn", GAME)]);
    let named = ["1.pgn", "3.pgn"].map(|name| gapped.path().join(name).into());
    assert!(
        Read::from(&Reader::new(named.into(), Options::default())).unwrap().warns("2 of 3 shards")
    );
    let whole = folder(&[("1.pgn", GAME), ("2.pgn", GAME), ("2020-03.pgn", GAME)]);
    assert_eq!(read_folder(whole).summary.warnings, [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_in_a_folder_is_a_warning() {
    let games = folder(&[("a.pgn", GAME)]);
    std::os::unix::fs::symlink("nowhere", games.path().join("b.pgn")).unwrap();
    assert!(read_folder(&games).warns("b.pgn leads nowhere"));
}

#[test]
fn a_file_that_will_be_refused_is_refused_first() {
    let files = folder(&[("games/a.pgn", GAME), ("junk.txt", b"Dear diary")]);
    let sources = ["games", "junk.txt"].map(|name| files.path().join(name).into());
    let outcome = Reader::new(sources.into(), Options::default()).read_entries(|_| panic!("read"));
    assert!(
        matches!(outcome, Err(InputError::Unrecognised { file }) if file.ends_with("junk.txt"))
    );
}

#[test]
fn tables_past_a_limit_are_refused_by_name() {
    let refused = |bytes| refusal(bytes, Options::default());
    assert_eq!(
        refused(fault!("commas.csv.zst")),
        "in:2: a row has more cells than the limit of 20000 columns"
    );
    assert!(refused(fault!("fat.parquet")).contains("\"fen\" is longer than the limit of 64 KB"));
}

#[test]
fn a_parquet_file_damaged_anywhere_is_read_or_refused() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut refusals = 0;
    for _ in 0..600 {
        let mut bytes = [DECIMALS, include_bytes!("games.parquet")][rng.usize(..2)].to_vec();
        let at = rng.usize(4..bytes.len());
        bytes[at] = rng.u8(..);
        refusals += usize::from(Read::from(&reader(bytes, Options::default())).is_err());
    }
    assert!((50..550).contains(&refusals), "{refusals}");
}
