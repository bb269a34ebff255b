//! Inheritance between layouts, and layouts that never end.

use crate::archive;
use arwic_dat::*;
use arwic_wire::DataId;

const LAYOUT: DataId = DataId(0x2100_0001);

fn element(id: u32, base: u32, children: impl IntoIterator<Item = ElementDesc>) -> ElementDesc {
    ElementDesc {
        id: DataId(id),
        base_element: DataId(base),
        base_layout: if base == 0 { DataId(0) } else { LAYOUT },
        children: children.into_iter().map(|child| (child.id, child)).collect(),
        ..ElementDesc::default()
    }
}

fn resolve(elements: impl IntoIterator<Item = ElementDesc>) -> Result<Layout> {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut language = ArchiveWriter::new(Role::Language);
    portal.insert(MasterProperty::ID, &MasterProperty::default());
    let layout = LayoutDesc { width: 800, height: 600, elements: element(0, 0, elements).children };
    language.insert_bytes(LAYOUT, layout.encode(LAYOUT));
    Dats::from_archives([portal, language].map(archive)).layout(LAYOUT)
}

fn at(bounds: [Option<i32>; 5], element: ElementDesc) -> ElementDesc {
    ElementDesc { bounds, ..element }
}

fn sized([x, y, width, height]: [i32; 4], edges: [u32; 4], element: ElementDesc) -> ElementDesc {
    ElementDesc { edges, ..at([Some(x), Some(y), Some(width), Some(height), None], element) }
}

fn showing(media: impl IntoIterator<Item = Media>) -> StateDesc {
    StateDesc { media: media.into_iter().collect(), ..StateDesc::default() }
}

fn image(id: u32) -> Media {
    Media::Image { image: DataId(id), draw_mode: 1 }
}

/// The last of these top elements, resolved.
fn last(elements: impl IntoIterator<Item = ElementDesc>) -> Element {
    resolve(elements).unwrap().elements.pop().unwrap()
}

fn ids<'a>(elements: impl IntoIterator<Item = &'a Element>) -> Vec<u32> {
    elements.into_iter().map(|element| element.id.0).collect()
}

#[test]
fn only_type_0_inherits_and_only_from_a_top_element() {
    let base = || sized([1, 2, 3, 4], [0; 4], element(1, 0, [sized([5; 4], [0; 4], element(10, 0, []))]));
    let typed = last([base(), ElementDesc { element_type: 3, ..element(2, 1, []) }]);
    assert_eq!((typed.xywh, typed.children.len()), ([0; 4], 0));
    assert_eq!(last([base(), element(2, 10, [])]).xywh, [0; 4]);
    assert_eq!(last([base(), element(2, 1, []), element(3, 2, [])]).xywh, [1, 2, 3, 4]);
}

#[test]
fn the_heirs_edges_and_default_state_win_even_when_they_are_0() {
    let base = ElementDesc { edges: [1, 2, 3, 4], default_state: 6, ..element(1, 0, []) };
    let heir = last([base, ElementDesc { edges: [0, 0, 1, 0], ..element(2, 1, []) }]);
    assert_eq!((heir.edges, heir.default_state), ([0, 0, 1, 0], 0));
}

#[test]
fn media_are_appended_and_the_last_image_before_a_wait_shows() {
    let sound = Media::Sound { file: DataId(9), sound: 0 };
    let pause = Media::Pause { min_seconds: 1.0, max_seconds: 1.0 };
    for (own, shown) in [
        (vec![sound], Some(7)),
        (vec![image(8)], Some(8)),
        (vec![image(0)], None),
        (vec![pause, image(8)], Some(7)),
    ] {
        let base = ElementDesc { state: showing([image(7)]), ..element(1, 0, []) };
        let heir = last([base, ElementDesc { state: showing(own.clone()), ..element(2, 1, []) }]);
        assert_eq!(heir.state.media, [vec![image(7)], own].concat());
        assert_eq!(heir.image(StateDesc::NORMAL), shown.map(DataId));
    }
}

#[test]
fn image_0_clears_the_picture_and_a_state_with_no_image_keeps_it() {
    let states = [(StateDesc::PRESSED, showing([image(0)])), (StateDesc::ROLLOVER, showing([]))];
    let states = states.into_iter().collect();
    let button = last([ElementDesc { state: showing([image(7)]), states, ..element(1, 0, []) }]);
    assert_eq!(
        [StateDesc::PRESSED, StateDesc::ROLLOVER].map(|state| button.image(state)),
        [None, Some(DataId(7))]
    );
}

#[test]
fn a_state_passes_to_the_children_as_its_base_does_unless_it_stores_otherwise() {
    for (flags, passes) in [(0, true), (1, false)] {
        let state = StateDesc { pass_to_children: true, flags: 1, ..StateDesc::default() };
        let own = StateDesc { flags, ..StateDesc::default() };
        let heir = last([
            ElementDesc { state, ..element(1, 0, []) },
            ElementDesc { state: own, ..element(2, 1, []) },
        ]);
        assert_eq!(heir.state.pass_to_children, passes);
    }
}

#[test]
fn inherited_children_follow_a_new_size_by_their_edges() {
    for (edges, moved) in [
        ([0, 0, 0, 0], [10, 20, 31, 40]),
        ([1, 1, 2, 2], [10, 20, 31, 40]),
        ([1, 1, 1, 1], [10, 20, 131, 240]),
        ([2, 2, 1, 1], [110, 220, 31, 40]),
        // Each half of an odd width is rounded down.
        ([3, 3, 3, 3], [85, 130, 30, 40]),
        ([4, 4, 4, 4], [20, 60, 61, 118]),
    ] {
        let child = sized([10, 20, 31, 40], edges, element(10, 0, []));
        let base = sized([5, 5, 100, 100], [0; 4], element(1, 0, [child]));
        let heir = last([base, sized([0, 0, 200, 300], [0; 4], element(2, 1, []))]);
        assert_eq!(heir.children[0].xywh, moved, "{edges:?}");
    }
}

#[test]
fn grandchildren_follow_their_own_parent_and_an_overridden_child_stays() {
    let at_right = |id| sized([40, 0, 10, 10], [2, 1, 1, 2], element(id, 0, []));
    let stretching = sized([0, 0, 50, 10], [1; 4], element(10, 0, [at_right(20)]));
    let fixed = sized([0, 0, 50, 10], [0; 4], element(11, 0, [at_right(21)]));
    let base = sized([0, 0, 100, 10], [0; 4], element(1, 0, [stretching, fixed, at_right(12)]));
    let overrides = ElementDesc { edges: [2, 1, 1, 2], ..element(12, 0, []) };
    let heir = last([base, sized([0, 0, 300, 10], [0; 4], element(2, 1, [overrides]))]);
    assert_eq!([20, 21, 12].map(|id| heir.find(DataId(id)).unwrap().xywh[0]), [240, 40, 40]);
}

#[test]
fn extreme_sizes_do_not_overflow() {
    for mode in 0..=5 {
        for [from, to] in [[i32::MIN, i32::MAX], [i32::MAX, i32::MIN], [0, i32::MAX], [-1, i32::MIN]] {
            let child = sized([i32::MIN, i32::MAX, i32::MIN, i32::MAX], [mode; 4], element(10, 0, []));
            let base = sized([from; 4], [0; 4], element(1, 0, [child]));
            assert_eq!(last([base, sized([to; 4], [0; 4], element(2, 1, []))]).children.len(), 1);
        }
    }
}

#[test]
fn a_child_that_overrides_an_inherited_one_keeps_that_ones_base() {
    let of_type = |element_type, id| ElementDesc { element_type, ..element(id, 0, []) };
    let base = element(3, 0, [element(10, 1, [])]);
    let heir =
        last([of_type(7, 1), of_type(8, 2), base, element(4, 3, [element(10, 2, []), element(11, 3, [])])]);
    assert_eq!(heir.children[0].element_type, 7);
    // A child may have the same base as its parent.
    assert_eq!(ids(&heir.children[1].children), [10]);
}

#[test]
fn added_children_come_after_inherited_ones_and_deep_ones_are_drawn_first() {
    let child =
        |id, read_order, z| ElementDesc { read_order, ..at([None, None, None, None, z], element(id, 0, [])) };
    let base = element(1, 0, [child(10, 1, None), child(11, 2, Some(100)), child(12, 3, None)]);
    let heir = last([base, element(2, 1, [child(13, 1, None), child(10, 9, None)])]);
    assert_eq!(ids(&heir.children), [11, 12, 13, 10]);
    let heir = last([element(1, 0, [child(10, 1, None), child(11, 2, Some(100)), child(12, 3, None)])]);
    assert_eq!(ids(heir.back_to_front()), [11, 10, 12]);
}

#[test]
fn an_element_overrides_only_what_it_stores() {
    let all = [1, 2, 3, 4, 5].map(Some);
    let only_y = [None, Some(-9), None, None, None];
    let base = ElementDesc { element_type: 11, ..at(all, element(1, 0, [at(all, element(10, 0, []))])) };
    let layout =
        resolve([base, at(only_y, element(2, 1, [at(only_y, element(10, 0, [])), element(11, 0, [])]))])
            .unwrap();
    let heir = layout.find(DataId(2)).unwrap();
    assert_eq!((heir.element_type, heir.xywh), (11, [1, -9, 3, 4]));
    assert_eq!(Vec::from_iter(heir.children.iter().map(|child| child.xywh)), [[1, -9, 3, 4], [0; 4]]);
}

#[test]
fn an_element_whose_base_is_missing_stays_as_stored() {
    let in_no_layout = ElementDesc { base_layout: DataId(0x2100_0099), ..element(2, 1, []) };
    let layout = resolve([at([Some(7); 5], element(1, 99, [])), in_no_layout]).unwrap();
    assert_eq!(Vec::from_iter(layout.elements.iter().map(|own| own.xywh)), [[7; 4], [0; 4]]);
}

#[test]
fn cycles_explosions_and_deep_nesting_are_refused() {
    let doubling =
        (1..30).map(|id| element(id, 0, [100 + id, 200 + id].map(|child| element(child, id - 1, []))));
    for (elements, words) in [
        (vec![element(1, 2, []), element(2, 1, [])], "inherits from itself"),
        (vec![element(1, 0, [element(2, 1, [])])], "inherits from itself"),
        (doubling.collect(), "than the limit"),
        ((1..100).map(|id| element(id, id - 1, [])).collect(), "than the limit"),
        (vec![(1..200).fold(element(0, 0, []), |child, id| element(id, 0, [child]))], "nests too deeply"),
    ] {
        let error = resolve(elements).unwrap_err().to_string();
        assert!(error.contains("0x21000001") && error.contains(words), "{error}");
    }
}
