//! For owners of the game's last DAT files: `ARWIC_DATS=DIR cargo test --release -p arwic retail -- --ignored`.
//!
//! The figures are those that the tests of DatReaderWriter and ACE give.

use arwic_dat::*;
use arwic_wire::{CellId, DataId};
use glam::Vec3;

fn folder() -> std::path::PathBuf {
    std::path::absolute(
        std::env::var_os("ARWIC_DATS").expect("set ARWIC_DATS to the folder of the retail DAT files"),
    )
    .unwrap()
}

#[test]
#[ignore = "needs the retail DAT files in ARWIC_DATS"]
fn every_record_decodes() {
    let dats = Dats::open_with(folder(), &[Role::Portal, Role::Cell, Role::Language]).unwrap();
    let files =
        [(79_694, 1024, 110, 0), (805_348, 256, 22, 1), (118, 1024, 110, 1), (2295, 1024, 110, 0x6946_6948)];
    for (role, (count, block_size, engine, subset)) in Role::ALL.into_iter().zip(files) {
        let Some(archive) = dats.archive(role) else { continue };
        let (header, report) = (archive.header(), dats.check(archive, archive.entries().unwrap()));
        assert_eq!(report.failures, [""; 0], "{role}");
        assert_eq!(
            (header.block_size, header.engine_version, header.subset, header.minor_version),
            (block_size, engine, subset, 6657)
        );
        assert_eq!(report.iteration, Some(role.retail_iteration()), "{role}");
        match role {
            Role::Cell => eprintln!(
                "{} cell records; DatReaderWriter has {count} and ACE 805003",
                report.total.file_count
            ),
            _ => assert_eq!(report.total.file_count, count, "{role}"),
        }
    }
}

#[test]
#[ignore = "needs the retail DAT files in ARWIC_DATS"]
fn known_sounds_have_their_values() -> Result<()> {
    let dats = Dats::open(folder())?;
    let man: SoundTable = dats.get(DataId(0x2000_0001))?;
    let enchant_down = man.sounds.get(91).unwrap().entries[0];
    assert_eq!(man.sounds.len(), 52);
    assert_eq!((enchant_down.wave.0, enchant_down.priority, enchant_down.volume), (0x0A00_0274, 0.7, 0.8));
    assert_eq!(dats.get::<Wave>(DataId(0x0A00_0393))?.format.codec, WaveFormat::MP3);
    // This figure is from the tests of Lifestone, another client.
    let assets = *dats.get::<IdMap>(IdMap::MASTER)?.ids.get(IdMap::INTERFACE_ASSETS).unwrap();
    assert_eq!(dats.get::<IdMap>(assets)?.ids.get(IdMap::INTERFACE_SOUND_TABLE), Some(&DataId(0x2000_004B)));
    Ok(())
}

#[test]
#[ignore = "needs the retail DAT files in ARWIC_DATS"]
fn known_records_have_their_values() -> Result<()> {
    let dats = Dats::open(folder())?;
    let near = |found: f32, wanted: f32| (found - wanted).abs() < 0.002;

    let region: Region = dats.get(Region::ID)?;
    assert_eq!((&*region.name, region.number, region.misc.unwrap().map_image.0), ("Dereth", 1, 0x0600_127D));
    let block: LandBlock = dats.get(DataId(0x9AB1_FFFF))?;
    assert_eq!([0, 1, 40, 79, 80].map(|index| block.heights.as_flattened()[index]), [120, 139, 93, 93, 110]);
    assert_eq!(
        (block.has_info, block.terrain[0][1].terrain_type(), block.terrain[0][1].scene_slot()),
        (false, 9, 13)
    );
    let info: LandBlockInfo = dats.get(DataId(0x1455_FFFE))?;
    assert_eq!((info.cell_count, info.buildings.len(), info.buildings[0].model.0), (5, 1, 0x0100_11A9));
    assert!(info.buildings[0].frame.origin.abs_diff_eq(Vec3::new(174.003, 17.634, 70.0), 0.002));
    let info: LandBlockInfo = dats.get(DataId(0x5262_FFFE))?;
    assert_eq!((info.cell_count, info.objects.len(), info.restrictions.unwrap().len()), (74, 0, 1));

    let cell: EnvCell = dats.get(EnvCell::id(CellId(0x0002_0102)))?;
    assert_eq!(
        (cell.environment.0, cell.structure, cell.frame.origin),
        (0x0D00_02E6, 2, Vec3::new(0.0, -40.0, -12.0))
    );
    assert_eq!([cell.surfaces.len(), cell.portals.len(), cell.visible_cells.len()], [6, 3, 20]);
    let rooms = dats.get::<Environment>(DataId(0x0D00_062E))?.structures;
    let room = rooms.values().next().unwrap();
    assert_eq!(
        [rooms.len(), room.vertices.by_key.len(), room.polygons.len(), room.physics_polygons.len()],
        [1, 8, 6, 6]
    );
    assert!(room.vertices.by_key.get(0).unwrap().position.abs_diff_eq(Vec3::new(4.0, -0.6, 1.8), 0.002));

    let mesh: GfxObj = dats.get(DataId(0x0100_05E8))?;
    assert_eq!(
        (mesh.vertices.by_key.len(), mesh.physics_triangles().count(), mesh.surfaces[0].0),
        (4, 0, 0x0800_01B8)
    );
    assert_eq!(mesh.drawing.unwrap().polygons.len(), 1);
    assert_eq!(dats.get::<Surface>(mesh.surfaces[0])?.texture.0, 0x0500_0FA0);
    let setup: Setup = dats.get(DataId(0x0200_0108))?;
    assert!(setup.parts == [DataId(0x0100_08AB)] && near(setup.height, 0.878));
    let setup: Setup = dats.get(DataId(0x0200_0240))?;
    assert!(setup.parts.len() == 5 && near(setup.scales[0].x, 0.532));
    assert_eq!(dats.get::<Setup>(DataId(0x0200_185A))?.holding_locations.len(), 9);
    let grown = dats.get::<Scene>(DataId(0x1200_0074))?.objects;
    assert_eq!((grown.len(), grown[0].model.0, grown[2].model.0, grown[2].weenie), (3, 0x0200_0247, 0, 1));
    assert!(near(grown[0].frequency, 0.352));

    assert_eq!(dats.get::<Surface>(DataId(0x0800_0219))?.colour.rgba()[..3], [111, 57, 22]);
    assert!(dats.get::<SurfaceTexture>(DataId(0x0500_330D))?.images.contains(&DataId(0x0600_74CD)));
    for (id, side, format, palette) in [
        (0x0600_74CD, 256, PixelFormat::R8G8B8, 0),
        (0x0600_0164, 20, PixelFormat::R8G8B8, 0),
        (0x0600_7364, 512, PixelFormat::Index16, 0x0400_007E),
    ] {
        let stored: RenderSurface = dats.get(DataId(id))?;
        assert_eq!(
            (stored.width, stored.height, stored.format, stored.palette.0),
            (side, side, format, palette)
        );
    }

    let animation: Animation = dats.get(DataId(0x0300_0514))?;
    assert_eq!((animation.part_count, animation.frames.len()), (17, 44));
    let master: MasterProperty = dats.get(MasterProperty::ID)?;
    assert_eq!((master.names.len(), master.properties.len()), (384, 383));
    let layout = dats.layout_desc(DataId(0x2100_0000))?;
    assert_eq!((layout.width, layout.height, layout.elements.len()), (800, 600, 2));
    assert_eq!(layout.elements.get(DataId(0x1000_041A)).unwrap().children.len(), 7);
    Ok(())
}

#[cfg(feature = "window")]
#[test]
#[ignore = "needs the retail DAT files in ARWIC_DATS"]
fn holtburg_is_drawn() {
    let (dats, out) = (folder(), concat!(env!("CARGO_TARGET_TMPDIR"), "/holtburg.png"));
    let args = ["render", "--dats", dats.to_str().unwrap(), "--landblock", "A9B4", "--out", out, "--json"];
    let counts = crate::support::Home::new().json(&args);
    assert_eq!(counts["landblocks"], 9);
    assert!(
        ["scenery", "statics", "interiors"].iter().all(|what| counts[what].as_u64() > Some(0)),
        "{counts}"
    );
    let colours: std::collections::HashSet<_> =
        image::open(out).unwrap().into_rgb8().pixels().copied().collect();
    assert!(colours.len() > 1000, "{out} is nearly blank");
    eprintln!("Holtburg is in {out}");
}
