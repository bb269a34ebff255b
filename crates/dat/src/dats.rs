//! The game's files taken together.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use arwic_wire::{CellId, DataId, LandblockId};
use rustc_hash::FxHashSet;

use crate::archive::Archive;
use crate::error::{Error, Fault, Result};
use crate::pixels::Image;
use crate::record::Record;
use crate::records::{
    EnvCell, LandBlock, LayoutDesc, MasterProperty, Palette, RenderSurface, SurfaceTexture,
};
use crate::role::Role;

/// The files that the game cannot do without.
const REQUIRED: [Role; 2] = [Role::Portal, Role::Cell];
/// The most distinct failures that [`Dats::report`] logs.
const MAX_REPORTS: usize = 1000;

/// Which of a texture's sizes is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    /// The largest that is there, for models.
    Highest,
    /// The smallest, for ground.
    Lowest,
}

/// Up to one archive of each [`Role`]. A clone shares the files, and any thread may read them.
#[derive(Clone, Debug, Default)]
pub struct Dats(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    archives: [Option<Archive>; 4],
    master: OnceLock<MasterProperty>,
    reported: Mutex<FxHashSet<String>>,
}

impl Dats {
    /// Opens the files of a folder, named in any letter case. The portal and cell files must be there.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(folder, &REQUIRED)
    }

    /// Opens the files of a folder, of which the `required` ones must be there. Any other is left out if it is
    /// missing or damaged.
    pub fn open_with(folder: impl AsRef<Path>, required: &[Role]) -> Result<Self> {
        let folder = folder.as_ref();
        let mut archives = Vec::new();
        for role in Role::ALL {
            match (Archive::open_in(folder, role), required.contains(&role)) {
                (Ok(None), true) => {
                    return Err(Error::MissingFile { folder: folder.to_owned(), file: role.file_name() });
                }
                (Ok(archive), _) => archives.extend(archive),
                (Err(error @ (Error::Folder { .. } | Error::Read { .. })), _) | (Err(error), true) => {
                    return Err(error);
                }
                (Err(error), false) => tracing::warn!("{error}; going on without it"),
            }
        }
        Ok(Self::from_archives(archives))
    }

    /// A set of archives that are open already. Of two with one role, the later counts.
    pub fn from_archives(archives: impl IntoIterator<Item = Archive>) -> Self {
        let mut shared = Shared::default();
        for archive in archives {
            let role = archive.role();
            shared.archives[role as usize] = Some(archive);
        }
        Self(Arc::new(shared))
    }

    /// The file with that role, if the set has one.
    pub fn archive(&self, role: Role) -> Option<&Archive> {
        self.0.archives[role as usize].as_ref()
    }

    /// Decodes a record, if there is one. An image is looked for in the portal file, then the high-res one.
    pub fn find<T: Record>(&self, id: DataId) -> Result<Option<T>> {
        let find = |role| self.archive(role).map_or(Ok(None), |archive| archive.find(id));
        match find(T::ROLE)? {
            None if T::NAME == RenderSurface::NAME => find(Role::HighRes),
            found => Ok(found),
        }
    }

    /// Decodes a record that must be there.
    pub fn get<T: Record>(&self, id: DataId) -> Result<T> {
        self.find(id)?.ok_or_else(|| self.missing(T::ROLE, id))
    }

    /// Fails, and names the cell file, if a landblock is missing or damaged.
    pub fn require_landblock(&self, id: LandblockId) -> Result<()> {
        let missing = || Error::MissingLandblock { file: self.file_name(Role::Cell), id };
        self.find::<LandBlock>(LandBlock::id(id))?.map(drop).ok_or_else(missing)
    }

    /// As [`Self::require_landblock`] for a cell's landblock, and for the cell itself if it is a room.
    pub fn require_cell(&self, id: CellId) -> Result<()> {
        self.require_landblock(id.landblock())?;
        if id.is_indoors() && self.find::<EnvCell>(EnvCell::id(id))?.is_none() {
            return Err(Error::MissingRoom { file: self.file_name(Role::Cell), id });
        }
        Ok(())
    }

    /// Decodes a record for which the caller has a placeholder. A missing or damaged one is reported.
    pub fn load<T: Record>(&self, id: DataId) -> Option<T> {
        self.report(self.get(id))
    }

    /// Turns a result into an option, and logs each distinct failure once.
    pub fn report<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.warn(error.to_string())).ok()
    }

    fn warn(&self, message: String) {
        let mut reported = self.0.reported.lock().unwrap_or_else(PoisonError::into_inner);
        if reported.len() < MAX_REPORTS && !reported.contains(&message) {
            tracing::warn!("{message}");
            reported.insert(message);
        }
    }

    /// The id and the record of a SurfaceTexture's largest or smallest image, among those that the files have.
    pub fn texture(&self, id: DataId, detail: Detail) -> Result<(DataId, RenderSurface)> {
        let mut images = self.get::<SurfaceTexture>(id)?.images;
        if detail == Detail::Lowest {
            images.reverse();
        }
        let mut failure = None;
        for &image in &images {
            match self.find(image) {
                Ok(Some(surface)) => return Ok((image, surface)),
                Ok(None) => {}
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        Err(failure.unwrap_or_else(|| self.missing(Role::Portal, images.last().copied().unwrap_or(id))))
    }

    /// The pixels of a RenderSurface, such as an icon or a sprite, in its own palette.
    pub fn image(&self, id: DataId) -> Result<Image> {
        self.pixels(id, &self.get(id)?, None, false)
    }

    /// The pixels of the RenderSurface `id`, in `palette` or else its own. `clip` is for a clip map.
    pub fn pixels(
        &self,
        id: DataId,
        stored: &RenderSurface,
        palette: Option<&Palette>,
        clip: bool,
    ) -> Result<Image> {
        let own = (palette.is_none() && stored.format.is_indexed())
            .then(|| self.get(stored.palette))
            .transpose()?;
        stored.to_image(palette.or(own.as_ref()), clip).map_err(|fault| {
            let in_portal =
                self.archive(Role::Portal).is_some_and(|file| matches!(file.entry(id), Ok(Some(_))));
            self.damaged(if in_portal { Role::Portal } else { Role::HighRes }, id, fault)
        })
    }

    /// A layout as it is stored; [`Self::layout`] resolves its inheritance.
    pub fn layout_desc(&self, id: DataId) -> Result<LayoutDesc> {
        let bytes = self.archive(Role::Language).map_or(Ok(None), |archive| archive.bytes(id))?;
        let bytes = bytes.ok_or_else(|| self.missing(Role::Language, id))?;
        let layout = match id.kind() {
            0x21 => LayoutDesc::decode(&bytes, self.master()?),
            _ => Err(Fault::WrongType("LayoutDesc")),
        };
        layout.map_err(|fault| self.damaged(Role::Language, id, fault))
    }

    pub(crate) fn master(&self) -> Result<&MasterProperty> {
        if let Some(master) = self.0.master.get() {
            return Ok(master);
        }
        let master = self.get(MasterProperty::ID)?;
        Ok(self.0.master.get_or_init(|| master))
    }

    fn file_name(&self, role: Role) -> String {
        self.archive(role).map_or(role.file_name(), Archive::name).to_owned()
    }

    fn missing(&self, role: Role, id: DataId) -> Error {
        match self.archive(role) {
            Some(archive) => Error::Missing { file: archive.name().to_owned(), id },
            None => Error::NoArchive { file: role.file_name(), id },
        }
    }

    pub(crate) fn damaged(&self, role: Role, id: DataId, fault: Fault) -> Error {
        Error::Record { file: self.file_name(role), id, fault }
    }
}
