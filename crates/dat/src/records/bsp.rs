//! The three kinds of BSP tree: for drawing, for collision and for a cell's volume.

use arwic_wire::{Codec, Count, List, Plain, Reader, Result, Wire, Writer};
use glam::Vec3;
use serde::Serialize;

/// The points where `normal.dot(point) + distance` is 0. The normal points to the positive side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Plane {
    pub normal: Vec3,
    pub distance: f32,
}

impl Plane {
    /// How far `point` is on the positive side.
    pub fn signed_distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.distance
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Sphere {
    pub origin: Vec3,
    pub radius: f32,
}

/// A BSP tree stored as a list, so that reading a deep one cannot overflow the stack. Node 0 is the root.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BspTree {
    nodes: Vec<BspNode>,
}

/// A node or a leaf. What its kind of tree does not store is zero or empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BspNode {
    /// Four letters, the first in the top byte, that say which children there are.
    pub tag: u32,
    pub plane: Plane,
    /// The index of the child on the plane's positive side.
    pub positive: Option<u32>,
    pub negative: Option<u32>,
    pub leaf_index: i32,
    /// In a collision tree, not 0 for a leaf inside the solid.
    pub solid: i32,
    pub sphere: Sphere,
    /// Keys of polygons.
    pub polygons: Vec<u16>,
    /// Pairs of a polygon's key and a portal's index; other readers disagree on which comes first.
    pub portals: Vec<(u16, u16)>,
}

const LEAF: u32 = u32::from_be_bytes(*b"LEAF");
const PORTAL: u32 = u32::from_be_bytes(*b"PORT");

impl BspNode {
    pub fn is_leaf(&self) -> bool {
        self.tag == LEAF
    }

    /// Whether there is a positive child, and a negative one.
    fn children(&self) -> (bool, bool) {
        match &self.tag.to_be_bytes() {
            b"BPnn" | b"BPIn" => (true, false),
            b"BpIN" | b"BpnN" => (false, true),
            b"BPIN" | b"BPnN" | b"PORT" => (true, true),
            _ => (false, false),
        }
    }
}

impl Default for BspTree {
    fn default() -> Self {
        Self::leaf(Sphere::default(), Vec::new())
    }
}

impl BspTree {
    /// A collision tree that is one leaf with all the polygons.
    pub fn leaf(sphere: Sphere, polygons: Vec<u16>) -> Self {
        Self { nodes: vec![BspNode { tag: LEAF, sphere, polygons, ..BspNode::default() }] }
    }

    /// A cell's tree: the volume on the positive side of every plane.
    pub fn convex(planes: impl IntoIterator<Item = Plane>) -> Self {
        let tag = u32::from_be_bytes(*b"BPnn");
        let node = |(plane, next)| BspNode { tag, plane, positive: Some(next), ..BspNode::default() };
        Self { nodes: planes.into_iter().zip(1..).map(node).chain(Self::default().nodes).collect() }
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> &[BspNode] {
        &self.nodes
    }

    /// For a cell's tree: the planes that bound the cell, facing inwards.
    pub fn bounding_planes(&self) -> impl Iterator<Item = Plane> {
        std::iter::successors(self.nodes.first(), |node| self.nodes.get(node.positive? as usize))
            .filter(|node| !node.is_leaf())
            .map(|node| node.plane)
    }
}

/// The layout of a tree: one of the three aliases below.
pub(crate) struct Tree<const KIND: u8>;
const DRAWING: u8 = 0;
const PHYSICS: u8 = 1;
const CELL: u8 = 2;
pub(crate) type DrawingTree = Tree<DRAWING>;
pub(crate) type PhysicsTree = Tree<PHYSICS>;
pub(crate) type CellTree = Tree<CELL>;

/// A node is stored in two pieces, with its children between them.
enum Step {
    Head { parent: usize, positive: bool },
    Tail(usize),
}

impl<const KIND: u8> Tree<KIND> {
    fn has_sphere(node: &BspNode) -> bool {
        match node.tag {
            LEAF => KIND == PHYSICS,
            PORTAL => KIND == DRAWING,
            _ => KIND != CELL,
        }
    }

    fn has_polygons(node: &BspNode) -> bool {
        KIND == if node.is_leaf() { PHYSICS } else { DRAWING }
    }

    fn read_head(reader: &mut Reader<'_>) -> Result<BspNode> {
        let mut node = BspNode { tag: reader.read()?, ..BspNode::default() };
        if !node.is_leaf() {
            node.plane = reader.read()?;
            return Ok(node);
        }
        node.leaf_index = reader.read()?;
        if KIND == PHYSICS {
            node.solid = reader.read()?;
        }
        Ok(node)
    }

    fn write_head(node: &BspNode, writer: &mut Writer) {
        if !node.is_leaf() {
            writer.write(&(node.tag, node.plane));
        } else if KIND == PHYSICS {
            writer.write(&(node.tag, node.leaf_index, node.solid));
        } else {
            writer.write(&(node.tag, node.leaf_index));
        }
    }

    fn read_tail(node: &mut BspNode, reader: &mut Reader<'_>) -> Result<()> {
        if Self::has_sphere(node) {
            node.sphere = reader.read()?;
        }
        if KIND == DRAWING && node.tag == PORTAL {
            let (polygons, portals): (u32, u32) = reader.read()?;
            node.polygons = reader.items::<Plain, _>(polygons.to_len())?;
            node.portals = reader.items::<Plain, _>(portals.to_len())?;
        } else if Self::has_polygons(node) {
            node.polygons = reader.read_with::<List<u32>, _>()?;
        }
        Ok(())
    }

    fn write_tail(node: &BspNode, writer: &mut Writer) {
        if Self::has_sphere(node) {
            writer.write(&node.sphere);
        }
        if KIND == DRAWING && node.tag == PORTAL {
            writer.write(&[node.polygons.len(), node.portals.len()].map(u32::from_len));
            writer.items::<Plain, _>(&node.polygons);
            writer.items::<Plain, _>(&node.portals);
        } else if Self::has_polygons(node) {
            writer.write_with::<List<u32>, _>(&node.polygons);
        }
    }
}

fn push_steps(steps: &mut Vec<Step>, parent: usize, node: &BspNode) {
    let (positive, negative) = node.children();
    steps.push(Step::Tail(parent));
    steps.extend(negative.then_some(Step::Head { parent, positive: false }));
    steps.extend(positive.then_some(Step::Head { parent, positive: true }));
}

impl<const KIND: u8> Codec<BspTree> for Tree<KIND> {
    fn read(reader: &mut Reader<'_>) -> Result<BspTree> {
        let mut nodes = vec![Self::read_head(reader)?];
        let mut steps = Vec::new();
        push_steps(&mut steps, 0, &nodes[0]);
        while let Some(step) = steps.pop() {
            match step {
                Step::Tail(index) => Self::read_tail(&mut nodes[index], reader)?,
                Step::Head { parent, positive } => {
                    let index = nodes.len();
                    let parent = &mut nodes[parent];
                    *(if positive { &mut parent.positive } else { &mut parent.negative }) =
                        Some(index as u32);
                    nodes.push(Self::read_head(reader)?);
                    push_steps(&mut steps, index, &nodes[index]);
                }
            }
        }
        Ok(BspTree { nodes })
    }

    fn write(tree: &BspTree, writer: &mut Writer) {
        let mut next = 0;
        let mut steps = vec![Step::Head { parent: 0, positive: true }];
        while let Some(step) = steps.pop() {
            if let Step::Tail(index) = step {
                Self::write_tail(&tree.nodes[index], writer);
            } else {
                Self::write_head(&tree.nodes[next], writer);
                push_steps(&mut steps, next, &tree.nodes[next]);
                next += 1;
            }
        }
    }
}
