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

const FIT: Author = Author { command: "fit", force: false };

#[test]
fn a_file_is_replaced_only_by_the_command_that_wrote_it_or_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let score = Author { command: "score", force: false };
    for name in ["model.json", "model.json.gz", "model"] {
        let path = folder.path().join(name);
        let check = |author| Destination::check(&path, &[Kind::Json], &[], author);
        let is_foreign = |author| {
            let error = check(author).unwrap_err();
            std::error::Error::source(&error).unwrap().is::<ForeignFile>()
        };
        fs::write(&path, "").unwrap();
        check(FIT).unwrap().write(b"{\"weights\": {}}").unwrap();
        check(FIT).unwrap().write(b"{\"weights\": {}}").unwrap();
        assert!(is_foreign(score));

        fs::File::options().append(true).open(&path).unwrap().write_all(b"my note").unwrap();
        assert!(is_foreign(FIT));
        check(Author { force: true, ..score }).unwrap().write(b"{}").unwrap();
        assert!(check(score).is_ok() && is_foreign(FIT));

        let forced = Author { force: true, ..FIT };
        assert!(
            Destination::check(&path, &[Kind::Json], std::slice::from_ref(&path), forced).is_err()
        );
    }
}

#[test]
fn the_name_chooses_the_kind_and_the_compression() {
    let folder = tempfile::tempdir().unwrap();
    let check = |name: &str| {
        Destination::check(&folder.path().join(name), &[Kind::Csv, Kind::Parquet], &[], FIT)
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
        let mut file = Destination::check(&path, &[Kind::Json], &[], FIT).unwrap().open().unwrap();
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
