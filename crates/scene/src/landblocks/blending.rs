//! Terrain blending, which ACE calls TexMerge: the textures and alpha masks that cover one cell of a landblock.

use arwic_dat::{TerrainMask, TerrainTextures, TerrainWord};

/// A texture that is blended over a cell's base texture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Layer {
    pub(super) terrain_type: u32,
    /// The mask's index among the corner, side and road masks, in that order.
    pub(super) mask: usize,
    /// How many quarter turns the mask is given. Each turn samples it at (1 - v, u).
    pub(super) turns: usize,
}

/// A cell's base terrain type and its layers in painting order. `corners` are SW, SE, NE and NW.
pub(super) fn cell_layers(textures: &TerrainTextures, corners: [TerrainWord; 4]) -> (u32, Vec<Layer>) {
    let types = corners.map(|word| u32::from(word.terrain_type()));
    let roads = (0..4).filter(|&corner| corners[corner].road() != 0).map(|corner| 1 << corner).sum();
    if roads == 0b1111 {
        return (TerrainTextures::ROAD, Vec::new());
    }
    // The corners' types and roads, packed into one word, choose among masks of the same shape.
    let code = (0..4).fold(1 << 28, |code, n| {
        code | u32::from(corners[n].road()) << (26 - 2 * n) | types[n] << (15 - 5 * n)
    });
    let hashed = |masks: &[TerrainMask]| {
        let hash = 1_379_576_222_u32.wrapping_mul(code).wrapping_sub(1_372_186_442);
        (f64::from(hash) * 2.328_306_4e-10 * masks.len() as f64) as usize
    };

    // The base is the first type that occurs twice. The other corners lie over it, as one bit each.
    let base = (0..4).find(|&n| types[n + 1..].contains(&types[n])).map_or(types[0], |n| types[n]);
    let mut overlays: Vec<(u32, u32)> = Vec::new();
    for corner in (0..4).filter(|&corner| types[corner] != base) {
        match overlays.last_mut() {
            Some((kind, bits)) if *kind == types[corner] && *bits << 1 == 1 << corner => *bits |= 1 << corner,
            _ => overlays.push((types[corner], 1 << corner)),
        }
    }
    let TerrainTextures { corner_masks, side_masks, road_masks, .. } = textures;
    let overlay = |(terrain_type, bits): (u32, u32)| {
        let (masks, first) =
            if bits.is_power_of_two() { (corner_masks, 0) } else { (side_masks, corner_masks.len()) };
        let number = hashed(masks);
        Some(Layer { terrain_type, mask: first + number, turns: turns(masks.get(number)?, bits)? })
    };

    // No mask has a road at three corners, so such a road is drawn as two edges, one layer each.
    let road_codes: &[u32] = match roads {
        0 => &[],
        0b1110 => &[6, 12],
        0b1101 => &[9, 12],
        0b1011 => &[9, 3],
        0b0111 => &[3, 6],
        _ => &[roads],
    };
    let road = |&bits: &u32| {
        (0..road_masks.len()).map(|n| (n + hashed(road_masks)) % road_masks.len()).find_map(|number| {
            let mask = corner_masks.len() + side_masks.len() + number;
            Some(Layer {
                terrain_type: TerrainTextures::ROAD,
                mask,
                turns: turns(&road_masks[number], bits)?,
            })
        })
    };
    (base, overlays.into_iter().filter_map(overlay).chain(road_codes.iter().filter_map(road)).collect())
}

/// How many quarter turns bring the corners that a mask covers to the `wanted` ones.
fn turns(mask: &TerrainMask, wanted: u32) -> Option<usize> {
    let own = mask.code & 0b1111;
    (0..4).find(|turns| (own << turns | own >> (4 - turns)) & 0b1111 == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layers(types: [u8; 4], roads: [u8; 4]) -> (u32, Vec<(u32, usize, usize)>) {
        let masks = |codes: &[u32]| {
            codes.iter().map(|&code| TerrainMask { code, texture: Default::default() }).collect()
        };
        let textures = TerrainTextures {
            corner_masks: masks(&[8]),
            side_masks: masks(&[9]),
            road_masks: masks(&[9, 10, 8]),
            ..Default::default()
        };
        let (base, layers) =
            cell_layers(&textures, [0, 1, 2, 3].map(|n| TerrainWord::new(types[n], roads[n], 0)));
        (base, layers.iter().map(|layer| (layer.terrain_type, layer.mask, layer.turns)).collect())
    }

    #[test]
    fn the_first_repeated_type_is_the_base_and_neighbours_merge() {
        assert_eq!(layers([1; 4], [0; 4]), (1, vec![]));
        assert_eq!(layers([5, 1, 1, 1], [0; 4]), (1, vec![(5, 0, 1)]));
        assert_eq!(layers([1, 5, 5, 1], [0; 4]), (1, vec![(5, 1, 2)]));
        assert_eq!(layers([1, 5, 1, 5], [0; 4]), (1, vec![(5, 0, 2), (5, 0, 0)]));
        assert_eq!(layers([1, 2, 3, 4], [0; 4]), (1, vec![(2, 0, 2), (3, 0, 3), (4, 0, 0)]));
    }

    #[test]
    fn roads_go_on_top_through_the_mask_that_fits() {
        assert_eq!(layers([1, 2, 3, 4], [1; 4]), (32, vec![]));
        assert_eq!(layers([1; 4], [1, 0, 1, 0]), (1, vec![(32, 3, 1)]));
        assert_eq!(layers([1; 4], [0, 1, 1, 1]), (1, vec![(32, 2, 2), (32, 2, 3)]));
        assert_eq!(layers([5, 1, 1, 1], [0, 0, 0, 2]), (1, vec![(5, 0, 1), (32, 4, 0)]));
    }
}
