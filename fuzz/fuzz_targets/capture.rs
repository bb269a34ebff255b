//! A capture file. Every line that it gives must be JSON that cannot steer a terminal.
#![no_main]

use arwic_capture::{Capture, Format, Printer, Summary};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(mut capture) = Capture::new(input) else { return };
    let (mut summary, mut printers) = (Summary::default(), [Format::Text, Format::Json].map(Printer::new));
    while let Ok(true) = capture.advance(|message| {
        summary.add(message);
        for printer in printers.iter_mut() {
            printer.push(message);
        }
    }) {}
    summary.to_json(capture.traffic());
    let [text, json] = printers.map(|mut printer| {
        let mut lines = Vec::new();
        printer.flush(&mut lines).unwrap();
        String::from_utf8(lines).unwrap()
    });
    assert!(text.lines().chain(json.lines()).all(|line| !line.contains(char::is_control)));
    for line in json.lines() {
        serde_json::from_str::<serde::de::IgnoredAny>(line).unwrap();
    }
});
