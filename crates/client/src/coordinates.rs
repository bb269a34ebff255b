//! A position in the words that players quote.

use glam::DVec3;

/// Map coordinates such as "42.1N, 33.6E".
///
/// One unit is 240 m, and 0 is the middle of the 1,020th cell from the world's south-west corner.
pub(crate) fn map_coordinates(global: DVec3) -> String {
    let part = |metres: f64, [below, above]: [char; 2]| {
        let units = metres / 240.0 - 101.95;
        format!("{:.1}{}", units.abs(), if units < 0.0 { below } else { above })
    };
    format!("{}, {}", part(global.y, ['S', 'N']), part(global.x, ['W', 'E']))
}

#[cfg(test)]
mod tests {
    use super::*;
    use arwic_wire::LandblockId;

    /// The places are the cell middles that ACE's conversion from coordinates gives.
    #[test]
    fn coordinates_are_those_that_ace_teleports_to() {
        assert_eq!(
            map_coordinates(LandblockId::new(0xA9, 0xB4).origin() + DVec3::new(84.0, 12.0, 94.0)),
            "42.1N, 33.6E"
        );
        assert_eq!(
            map_coordinates(LandblockId::new(0x7D, 0x64).origin() + DVec3::new(12.0, 12.0, 0.0)),
            "21.9S, 1.9W"
        );
    }
}
