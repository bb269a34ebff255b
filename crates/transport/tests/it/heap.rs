//! Counts what each test's thread has allocated.

use arwic_transport::{Fragment, Header, Isaac, KeyWindow, Packet, PacketBuilder};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static TAKEN: Cell<isize> = const { Cell::new(0) };
    static FREED: Cell<isize> = const { Cell::new(0) };
}

/// The bytes that this thread has allocated and not freed.
pub(crate) fn live() -> isize {
    TAKEN.get() - FREED.get()
}

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged, and the counters neither allocate nor unwind.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        TAKEN.set(TAKEN.get().wrapping_add_unsigned(layout.size()));
        // SAFETY: the caller keeps `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        FREED.set(FREED.get().wrapping_add_unsigned(layout.size()));
        // SAFETY: the block came from `alloc` above, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn building_parsing_and_verifying_allocate_for_the_first_datagram_only() {
    let (mut keys, mut window, mut out) = (Isaac::new(1), KeyWindow::new(1), Vec::new());
    let mut round = |sequence| {
        let fragment = Fragment { sequence, id: 0, count: 1, index: 0, queue: 9, data: &[7; 428] };
        PacketBuilder::new(&mut out, Header::default()).fragment(&fragment).finish(Some(keys.next_key()));
        assert!(window.accept(Packet::parse(&out).unwrap().key().unwrap()));
        TAKEN.get()
    };
    let before = TAKEN.get();
    let first = round(0);
    assert!(first > before && (1..1000).all(|sequence| round(sequence) == first));
}
