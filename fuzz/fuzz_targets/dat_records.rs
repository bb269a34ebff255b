//! Records: each piece is a file's number, an id and the stored bytes. What decodes is also put to use.
#![no_main]

use arwic_dat::{AnyRecord, Archive, ArchiveWriter, Dats, Palette, Role};
use arwic_wire::DataId;

fn archives(input: &[u8]) -> [Archive; 4] {
    let mut writers = Role::ALL.map(ArchiveWriter::new);
    for (&[file, a, b, c, d], bytes) in arwic_fuzz::pieces(input).filter_map(<[u8]>::split_first_chunk) {
        writers[usize::from(file % 4)].insert_bytes(DataId(u32::from_le_bytes([a, b, c, d])), bytes.into());
    }
    writers.map(|writer| Archive::from_bytes("fuzz.dat", writer.finish()).unwrap())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let dats = Dats::from_archives(archives(input));
    for archive in Role::ALL.map(|role| dats.archive(role).unwrap()) {
        for entry in archive.entries().unwrap() {
            let Ok(Some(record)) = dats.decode(archive, &entry) else { continue };
            record.encode(entry.id);
            match record {
                AnyRecord::GfxObj(mesh) => _ = mesh.triangles().count() + mesh.physics_triangles().count(),
                AnyRecord::Environment(rooms) => {
                    _ = rooms.structures.values().flat_map(|room| room.triangles()).count()
                }
                AnyRecord::Setup(setup) => _ = setup.placed_parts(0).count(),
                AnyRecord::RenderSurface(stored) => _ = stored.to_image(Some(&Palette::default()), true),
                AnyRecord::LayoutDesc(_) => _ = dats.layout(entry.id),
                AnyRecord::Wave(wave) => _ = wave.to_wav(),
                _ => {}
            }
        }
    }
});
