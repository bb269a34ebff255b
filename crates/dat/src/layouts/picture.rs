//! A still picture of a layout.

use rustc_hash::FxHashMap;

use super::layout::{Element, Layout, back_to_front};
use crate::dats::Dats;
use crate::pixels::{Image, MAX_SIDE, blend};
use crate::records::StateDesc;

/// Drawing stops after this many pixels, however many elements overlap.
const MAX_PIXELS: i64 = 1 << 28;

/// Left, top, right and bottom.
type Edges = [i64; 4];

impl Layout {
    /// Every element in its normal state, its sprite repeated to fill it, on a transparent background.
    pub fn picture(&self, dats: &Dats) -> Image {
        let [width, height] = [self.width, self.height].map(|side| side.clamp(1, MAX_SIDE));
        let canvas = Image { width, height, rgba: vec![0; 4 * (width * height) as usize] };
        let mut painter = Painter { dats, canvas, sprites: FxHashMap::default(), budget: MAX_PIXELS };
        for element in back_to_front(&self.elements) {
            painter.paint(element, [0, 0], [0, 0, width.into(), height.into()]);
        }
        painter.canvas
    }
}

struct Painter<'a> {
    dats: &'a Dats,
    canvas: Image,
    sprites: FxHashMap<arwic_wire::DataId, Option<Image>>,
    budget: i64,
}

impl Painter<'_> {
    fn paint(&mut self, element: &Element, parent: [i64; 2], clip: Edges) {
        let [x, y, width, height] = element.xywh.map(i64::from);
        let (x, y) = (parent[0] + x, parent[1] + y);
        let clip = [clip[0].max(x), clip[1].max(y), clip[2].min(x + width), clip[3].min(y + height)];
        let [left, top, right, bottom] = clip;
        if left >= right || top >= bottom || self.budget < 0 {
            return;
        }
        if let Some(id) = element.image(StateDesc::NORMAL)
            && let Some(sprite) =
                self.sprites.entry(id).or_insert_with(|| self.dats.report(self.dats.image(id)))
        {
            self.budget -= (right - left) * (bottom - top);
            let pixels = self.canvas.rgba.as_chunks_mut().0;
            for (row, column) in (top..bottom).flat_map(|row| (left..right).map(move |column| (row, column)))
            {
                let above =
                    sprite.pixel((column - x) as u32 % sprite.width, (row - y) as u32 % sprite.height);
                blend(&mut pixels[(row * i64::from(self.canvas.width) + column) as usize], above);
            }
        }
        for child in element.back_to_front() {
            self.paint(child, [x, y], clip);
        }
    }
}
