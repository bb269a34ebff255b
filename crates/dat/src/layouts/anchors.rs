//! How an element's edges follow its parent's when the parent changes size.

/// The edge keeps its distance from the parent's edge on the same side.
const OWN_SIDE: u32 = 1;
/// The edge keeps its distance from the parent's edge on the other side.
const OPPOSITE_SIDE: u32 = 2;
const CENTRED: u32 = 3;
const PROPORTIONAL: u32 = 4;

/// A parent's width and height, before and after a change.
#[derive(Clone, Copy)]
pub(super) struct Resize {
    pub(super) from: [i32; 2],
    pub(super) to: [i32; 2],
}

impl Resize {
    /// The new x, y, width and height of a child whose left, top, right and bottom edges have these modes.
    pub(super) fn follow(self, [x, y, width, height]: [i32; 4], edges: [u32; 4]) -> [i32; 4] {
        let [x, width] = self.along(0, x, width, [edges[0], edges[2]]);
        let [y, height] = self.along(1, y, height, [edges[1], edges[3]]);
        [x, y, width, height]
    }

    /// The new start and length on one axis. The game moves the first and the last pixel, and rounds each by itself.
    fn along(self, axis: usize, start: i32, length: i32, [first_mode, last_mode]: [u32; 2]) -> [i32; 2] {
        let [from, to, first, length] = [self.from[axis], self.to[axis], start, length].map(i128::from);
        let scaled = |pixel: i128| (pixel * to).checked_div(from).unwrap_or(pixel);
        let last = first + length - 1;
        let first = match first_mode {
            OPPOSITE_SIDE => first + to - from,
            CENTRED => to / 2 - length / 2,
            PROPORTIONAL => scaled(first),
            _ => first,
        };
        let last = match last_mode {
            OWN_SIDE => last + to - from,
            CENTRED => to / 2 + length / 2 - 1,
            PROPORTIONAL => scaled(last),
            _ => last,
        };
        [first, last - first + 1].map(|pixels| pixels.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}
