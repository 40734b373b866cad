use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use super::*;

#[test]
fn the_old_file_stands_until_the_commit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.json");
    fs::write(&path, "old").unwrap();

    let mut abandoned = OutputFile::create(&path, &[]).unwrap();
    abandoned.write_all(b"half").unwrap();
    drop(abandoned);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    OutputFile::create(&path, &[]).unwrap().commit_with(b"new").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn inputs_folders_and_missing_folders_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("games.pgn");
    fs::write(&input, "*").unwrap();
    let refusal = |path: &Path| {
        OutputFile::create(path, std::slice::from_ref(&input)).unwrap_err().to_string()
    };
    assert!(refusal(&folder.path().join("./games.pgn")).contains("also an input"));
    assert!(refusal(folder.path()).contains("is a folder"));
    assert!(refusal(&folder.path().join("a/b.json")).contains("no folder"));
}

const FEN: &str = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";

#[test]
fn a_file_is_replaced_only_by_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (Some(Kind::Pgn), "[Event \"?\"]\n\n1. e4 *".to_owned()),
        (Some(Kind::Csv), format!("fen,cp\n{FEN},5\n")),
        (Some(Kind::Epd), format!("{FEN}\n")),
        (Some(Kind::Json), "{\n  \"format\": 1,\n  \"weights\": {}\n}".to_owned()),
        (Some(Kind::Html), format!("<!DOCTYPE html>\n<html><svg/>\n{FEN}\n")),
        (Some(Kind::Svg), "<svg xmlns=\"\"/>".to_owned()),
        (None, "result,moves\n1-0,e4 e5\n".to_owned()),
        (None, format!("{{\"fen\": \"{FEN}\", \"cp\": 5}}\n")),
        (None, "Dear diary".to_owned()),
    ];
    for (held, text) in &files {
        for name in ["out", "out.gz"] {
            let path = folder.path().join(name);
            let _ = fs::remove_file(&path);
            Destination::check(&path, &[Kind::Pgn], &[]).unwrap().write(text.as_bytes()).unwrap();
            for kind in files.iter().filter_map(|(kind, _)| *kind) {
                let refusal = Destination::check(&path, &[kind], &[]).err();
                assert_eq!(refusal.is_none(), *held == Some(kind), "{kind} over {text}");
                assert!(refusal.is_none_or(|it| it.to_string().contains("another kind")));
            }
        }
    }
}

#[test]
fn the_name_chooses_the_kind_and_the_compression() {
    let folder = tempfile::tempdir().unwrap();
    let check = |name: &str| {
        Destination::check(&folder.path().join(name), &[Kind::Csv, Kind::Parquet], &[])
    };
    for (name, kind) in [
        ("a.PQ", Kind::Parquet),
        ("a.parquet.gz", Kind::Parquet),
        ("a.txt", Kind::Csv),
        ("pq", Kind::Csv),
    ] {
        assert_eq!(check(name).unwrap().kind(), kind, "{name}");
    }
    for name in ["a.pgn", "a.html.gz", "a.csv.xz"] {
        assert!(check(name).unwrap_err().to_string().contains(".csv or .parquet"), "{name}");
    }
    assert!(check(&"x".repeat(300)).is_err());

    let written = |name| {
        check(name).unwrap().write(b"text").unwrap();
        fs::File::open(folder.path().join(name)).unwrap()
    };
    let readers: [Box<dyn Read>; 3] = [
        Box::new(zstd::Decoder::new(written("a.csv.zst")).unwrap()),
        Box::new(flate2::read::GzDecoder::new(written("a.csv.GZ"))),
        Box::new(bzip2::read::BzDecoder::new(written("a.bz2"))),
    ];
    for reader in readers {
        assert_eq!(std::io::read_to_string(reader).unwrap(), "text");
    }
}

#[test]
fn a_draft_has_no_name_and_of_two_runs_neither_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.json");
    let [first, second, third] = ["1", "2", "3"].map(|text| {
        let mut file = Destination::check(&path, &[Kind::Json], &[]).unwrap().open().unwrap();
        file.write_all(text.as_bytes()).and_then(|()| file.flush()).unwrap();
        file
    });
    #[cfg(unix)]
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    first.commit().unwrap();
    assert!(second.commit().unwrap_err().to_string().contains("model-2.json"));
    assert_eq!(third.commit_beside().unwrap(), folder.path().join("model-3.json"));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(["model.json", "model-2.json", "model-3.json"].map(read), ["1", "2", "3"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}
