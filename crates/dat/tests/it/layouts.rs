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
        (vec![(1..200).fold(element(0, 0, []), |child, id| element(id, 0, [child]))], "nests too deeply"),
    ] {
        let error = resolve(elements).unwrap_err().to_string();
        assert!(error.contains("0x21000001") && error.contains(words), "{error}");
    }
}
