//! Encodings, compression, folders and limits.

use std::fs;
use std::io::Write;

use super::*;

const GAME: &str = "[Annotator \"Müller\"]\n\n1. e4 {[%eval\n0.33]} e5 {[%eval 0.2]} 1-0\n\n";

pub(super) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(super) fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(super) fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

#[test]
fn every_encoding_and_compression_reads_as_the_clean_file() {
    let twice = GAME.repeat(2);
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{GAME}").repeat(2);
    let skippable_frame = [0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 9, 9];
    // A frame that asks for a window of 2 GB, as `zstd --long=31` does, and holds one raw block.
    let block = u32::try_from(twice.len() << 3 | 1).unwrap().to_le_bytes();
    let long_frame =
        [&[0x28, 0xb5, 0x2f, 0xfd, 0, 21 << 3], &block[..3], twice.as_bytes()].concat();
    let forms: [Vec<u8>; 13] = [
        marked.clone().into(),
        twice.chars().map(|c| c as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&twice, u16::to_le_bytes),
        twice.replace('\n', "\r\n").into(),
        twice.replace('\n', "\r").into(),
        format!("{twice}\u{1a}").into(),
        [&skippable_frame[..], &zstd(GAME.as_bytes()).repeat(2)].concat(),
        long_frame,
        gzip(GAME.as_bytes()).repeat(2),
        bzip2(GAME.as_bytes()).repeat(2),
        gzip(&utf16(&marked, u16::to_le_bytes)),
    ];
    for (index, bytes) in forms.iter().enumerate() {
        let read = read_with(bytes, strict());
        assert_eq!(read.scores(), "1:33 2:20 1:33 2:20", "form {index}");
        assert_eq!(read.summary.files[0].labellers, ["Müller"], "form {index}");
    }
}

#[test]
fn the_hash_is_of_the_stored_bytes() {
    // From `printf '1. e4 {[%%eval 0.3]} *' | sha256sum`.
    let expected = "74b0ea0154b11b98e19bc62df3e54a8ab30c5a4124d17ed57a340120893f79f8";
    let file = &read("1. e4 {[%eval 0.3]} *").summary.files[0];
    assert_eq!((file.sha256.as_deref(), file.bytes), (Some(expected), 21));
}

#[test]
fn damage_and_foreign_files_are_refused() {
    let mut damaged = gzip(GAME.as_bytes());
    let checksum = damaged.len() - 6;
    damaged[checksum] ^= 1;
    for (bytes, words) in [
        (&damaged[..], "cannot read in"),
        (b"PK\x03\x04", "zip archive"),
        (b"PAR1 and no more", "Parquet"),
        (b"Dear diary", "holds no games or positions"),
        (b"", "the file is empty"),
    ] {
        let message = refusal(bytes, Options::default());
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_line_with_no_end_is_refused() {
    let text = format!("fen,cp\n{START},1\n{}", "x".repeat(limits::RECORD_BYTES + 1));
    let message = refusal(text, Options::default());
    assert_eq!(message, "in:3: a game or line is longer than the limit of 16 MB");
}

#[test]
fn a_folder_is_read_by_name_and_the_limit_spans_its_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    for (name, text) in [
        ("c.pgn", &*format!("{START} | 3 | 1.0")),
        ("b/inner", GAME),
        ("a.txt", "1. d4 {[%eval 0.01]} *"),
        ("README", "Some games."),
        (".hidden", GAME),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let read = |limit| {
        let options = Options { limit, ..Options::default() };
        Read::from(&Reader::new(vec![folder.path().into()], options)).unwrap()
    };
    assert_eq!(read(None).scores(), "1:1 1:33 2:20 0:3");
    assert!(read(None).warns("README"));
    assert_eq!(read(Some(2)).scores(), "1:1 1:33");
    assert!(read(Some(2)).summary.stopped_early);
}
