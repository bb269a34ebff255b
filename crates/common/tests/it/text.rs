use arwic_common::text::{self, NotText};
use std::io::{BufReader, ErrorKind, Read};

const TEXT: &str = "Zoë\r\n\u{1F5E1} \u{FFFD}\n";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect()
}

/// What the streaming reader yields, and its error, when the bytes arrive `chunk` at a time.
fn streamed(bytes: &[u8], chunk: usize) -> (String, Option<NotText>) {
    let mut out = Vec::new();
    let error = text::reader(BufReader::with_capacity(chunk, bytes)).read_to_end(&mut out).err();
    (String::from_utf8(out).unwrap(), error.map(|error| NotText::within(&error).unwrap()))
}

#[test]
fn every_encoding_gives_the_same_text_however_the_bytes_arrive() {
    for expected in ["", "a", TEXT, &TEXT.repeat(10_000)] {
        let marked = format!("\u{FEFF}{expected}").into();
        for bytes in
            [expected.into(), marked, utf16(expected, u16::to_le_bytes), utf16(expected, u16::to_be_bytes)]
        {
            assert_eq!(text::decode(&bytes).unwrap(), expected);
            assert_eq!(text::decode_legacy(&bytes), expected);
            for chunk in [1, 2, 3, 1 << 20] {
                assert_eq!(streamed(&bytes, chunk), (expected.to_owned(), None));
            }
        }
    }
}

#[test]
fn damage_is_an_error_after_the_text_before_it() {
    let cases: [(&[u8], NotText); 5] = [
        (b"ab\xEB cd", NotText::Utf8),
        (b"\xEF\xBB\xBFab\xC3", NotText::Utf8),
        (b"\xFF\xFEa\0b\0c", NotText::Utf16),
        (b"\xFF\xFEa\0b\0\x3D\xD8c\0", NotText::Utf16),
        (b"\xFE\xFF\0a\0b\xD8\x3D", NotText::Utf16),
    ];
    for (bytes, cause) in cases {
        assert_eq!(text::decode(bytes), Err(cause));
        for chunk in [1, 64] {
            assert_eq!(streamed(bytes, chunk), ("ab".to_owned(), Some(cause)));
        }
    }
    assert_eq!(text::decode(b"a\0b\0"), Err(NotText::Utf8));
}

#[test]
fn legacy_text_may_be_windows_1252() {
    assert_eq!(text::decode_legacy(b"Zo\xEB \x80"), "Zoë €");
    assert_eq!(text::decode_legacy_field(b"\xFF\xFEa"), "ÿþa");
    assert_eq!(text::decode_legacy_field("\u{FEFF}ë".as_bytes()), "\u{FEFF}ë");
}

#[test]
fn lines_come_in_any_encoding_with_any_ending_and_a_long_one_is_cut() {
    let lines = |bytes: &[u8]| text::legacy_lines(bytes, 8).map(Result::unwrap).collect::<Vec<_>>();
    let script = "Zoë\r\n\na\rb\n0123456789\nend";
    let windows_1252: Vec<u8> = script.chars().map(|letter| letter as u8).collect();
    let marked = format!("\u{FEFF}{script}").into();
    for bytes in [
        script.into(),
        marked,
        windows_1252,
        utf16(script, u16::to_le_bytes),
        utf16(script, u16::to_be_bytes),
    ] {
        assert_eq!(lines(&bytes), ["Zoë", "", "a", "b", "01234567", "end"]);
    }
}

#[test]
fn only_a_leading_byte_order_mark_is_stripped() {
    assert_eq!(text::strip_bom("\u{FEFF}a\u{FEFF}"), "a\u{FEFF}");
    assert_eq!(text::decode("\u{FEFF}\u{FEFF}a".as_bytes()).unwrap(), "a");
}

#[test]
fn a_file_is_read_up_to_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    assert_eq!(text::read_file(&path, 9).unwrap_err().kind(), ErrorKind::NotFound);

    std::fs::write(&path, utf16("abc", u16::to_le_bytes)).unwrap();
    assert_eq!(text::read_file(&path, 8).unwrap(), "abc");
    assert_eq!(text::read_file(&path, 7).unwrap_err().to_string(), "it is larger than 7 bytes");

    std::fs::write(&path, vec![0xEB; (1 << 20) + 1]).unwrap();
    assert_eq!(text::read_file(&path, 1 << 20).unwrap_err().to_string(), "it is larger than 1 MiB");
    assert_eq!(NotText::within(&text::read_file(&path, u64::MAX).unwrap_err()), Some(NotText::Utf8));
}
