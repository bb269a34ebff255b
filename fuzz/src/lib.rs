//! What several targets share.

/// The input as pieces, each after a 16-bit length. The last takes what there is.
pub fn pieces(mut input: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (len, rest) = input.split_first_chunk()?;
        let piece;
        (piece, input) = rest.split_at(usize::from(u16::from_le_bytes(*len)).min(rest.len()));
        Some(piece)
    })
}

/// The input that [`pieces`] takes apart.
pub fn joined<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    pieces.into_iter().flat_map(|piece| [&(piece.len() as u16).to_le_bytes(), piece].concat()).collect()
}
