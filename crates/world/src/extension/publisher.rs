//! The server's side of the world extension.

use super::blob::{self, BlobKind, PIECE_SIZE};
use super::sector::{self, SectorObject, Sectors};
use crate::error::Error;
use crate::limits::{EXTENSION_VERSION, MAX_OBJECTS};
use crate::map::Pack;
use arwic_terrain::{Map, StepLimit};
use arwic_wire::{Digest, WorldOffer, WorldPiece, WorldRequest};
use std::collections::HashMap;
use std::fmt;

/// A world, hashed and compressed once, so that answering a client only copies bytes.
pub struct Publisher {
    offer: WorldOffer,
    blobs: HashMap<Digest, Box<[u8]>>,
}

impl Publisher {
    /// Prepares a world. It fails on an object of an unknown kind, and on anything that a client would refuse.
    pub fn new(map: &Map, pack: &Pack, step_limit: StepLimit) -> Result<Self, Error> {
        pack.kinds().check(map)?;
        let sectors = Sectors::of(map);
        let mut objects = vec![Vec::new(); sectors.count()];
        let kinds = pack.kinds().iter().zip(0..=u16::MAX);
        let sent = kinds.filter(|((_, kind), _)| kind.behaviour.is_none() || !kind.footprint.is_empty());
        let numbers: HashMap<_, _> = sent.map(|((name, _), number)| (name, number)).collect();
        for object in map.objects().iter().filter(|object| map.contains(object.at)) {
            if let Some(&number) = numbers.get(object.kind.as_str()) {
                objects[sectors.index_of(object.at)].push(SectorObject::new(number, object));
            }
        }
        let count = objects.iter().map(Vec::len).sum();
        if count > MAX_OBJECTS {
            return Err(Error::TooManyObjects(count));
        }

        let mut blobs = HashMap::new();
        let mut add = |kind: BlobKind, plain: &[u8]| {
            kind.check_size(plain.len())?;
            let name = blob::digest(plain);
            let compressed: &mut Box<[u8]> =
                blobs.entry(name).or_insert_with(|| blob::compress(plain).into());
            kind.check_size(compressed.len()).map(|()| name)
        };
        let mut index = Vec::new();
        for (number, objects) in objects.into_iter().enumerate() {
            index.extend(add(BlobKind::Sector, &sector::encode(map, sectors.area(number), objects))?.0);
        }
        let offer = WorldOffer {
            version: EXTENSION_VERSION,
            width: map.width() as u32,
            height: map.height() as u32,
            step_limit: step_limit.get().into(),
            map: add(BlobKind::Index, &index)?,
            pack: add(BlobKind::Pack, pack.bytes())?,
        };
        Ok(Self { offer, blobs })
    }

    /// The announcement, for each client as it logs in.
    pub fn offer(&self) -> WorldOffer {
        self.offer
    }

    /// The piece that a client asked for, of at most 16 KiB. It is empty if there is no such piece.
    pub fn answer(&self, request: &WorldRequest) -> WorldPiece {
        let blob = self.blobs.get(&request.blob).map_or(&[][..], |blob| blob);
        let rest = blob.get(request.offset as usize..).unwrap_or_default();
        let bytes = rest[..rest.len().min(PIECE_SIZE)].to_vec();
        WorldPiece { blob: request.blob, total: blob.len() as u32, offset: request.offset, bytes }
    }
}

impl fmt::Debug for Publisher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Publisher").field("offer", &self.offer).finish_non_exhaustive()
    }
}
