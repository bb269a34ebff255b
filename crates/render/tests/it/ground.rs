use crate::{GPU, picture};
use arwic_render::{Camera, DrawList, GroundDetail, GroundPatch, GroundVertex};
use arwic_terrain::{CHUNK, ChunkId, Map, Point, Terrain};
use glam::{DVec3, UVec2, Vec3, dvec3};

const SIDE: usize = CHUNK as usize + 1;
const DETAILS: [GroundDetail; 3] = [GroundDetail::Full, GroundDetail::Half, GroundDetail::Quarter];

fn rough_map() -> Map {
    let mut map = Map::new(70, 66).unwrap();
    for point in map.bounds().points() {
        map.set_z(point, (point.x * 7 + point.y * point.x) % 5);
        map.set_terrain(point, Terrain::ALL[((point.x / 5 + point.y / 7) % 6) as usize]);
    }
    map
}

fn vertices(map: &Map, x: i32, y: i32) -> Vec<GroundVertex> {
    GroundVertex::of_chunk(map, ChunkId { x, y }).unwrap()
}

#[test]
fn a_cell_has_classic_uos_diagonal_and_winding_and_a_vertex_its_point() {
    let vertices = vertices(&rough_map(), 1, 0);
    let triangles = GroundDetail::Full.triangles();
    assert_eq!((vertices.len(), triangles.len()), (33 * 33, 2 * 32 * 32));
    let points = |n: usize| triangles[n].map(|corner| vertices[usize::from(corner)].point);
    assert_eq!([points(0), points(1)], [[[32, 0], [33, 0], [32, 1]], [[33, 0], [33, 1], [32, 1]]]);
}

#[test]
fn vertices_shared_by_chunks_are_identical() {
    let map = rough_map();
    let [own, east, south] = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| vertices(&map, x, y));
    let moved =
        |vertex: GroundVertex, by: Vec3| GroundVertex { position: vertex.position + by * 32.0, ..vertex };
    for n in 0..SIDE {
        assert_eq!(own[n * SIDE + SIDE - 1], moved(east[n * SIDE], Vec3::X));
        assert_eq!(own[(SIDE - 1) * SIDE + n], moved(south[n], Vec3::NEG_Y));
    }
}

#[test]
fn every_point_lies_inside_its_own_terrain_and_outside_the_others() {
    let map = rough_map();
    for vertex in vertices(&map, 0, 0) {
        let own = map.tile(Point::new(vertex.point[0].into(), vertex.point[1].into())).unwrap().terrain;
        assert_eq!(
            Terrain::ALL.map(|each| vertex.distances[each as usize] > 0),
            Terrain::ALL.map(|each| each == own)
        );
    }
}

#[test]
fn patches_of_any_detail_meet_without_a_crack_far_from_the_origin() {
    let map = rough_map();
    let corner = dvec3(40_000.5, 47_000.5, 0.0);
    let mut list = DrawList::default();
    list.begin(Camera::isometric(corner + DVec3::new(32.3, -32.7, 0.0), 0.77), UVec2::new(640, 400));
    for (n, id) in map.chunks_in(map.bounds()).enumerate() {
        let offset = list.relative(corner + dvec3(id.origin().x.into(), (-id.origin().y).into(), 0.0));
        list.ground(&GroundPatch::new(&GPU, &vertices(&map, id.x, id.y)), DETAILS[(n + n / 3) % 3], offset);
    }
    let holes = picture(&list).pixels().filter(|pixel| pixel.0[..3].iter().all(|&value| value < 25)).count();
    assert_eq!(holes, 0);
}
