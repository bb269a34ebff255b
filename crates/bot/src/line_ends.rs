//! Files as people save them.

/// A file's text, with no byte order mark and each line ended by a line feed.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or("it is not UTF-8 text: save it as that")?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
