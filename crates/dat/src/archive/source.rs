//! Where the bytes of an archive come from.

use std::fs::File;
use std::io;
use std::path::Path;

/// The bytes of one DAT file, read at an offset. A platform that cannot map files into memory supplies its own.
///
/// The contents must not change while an archive is open. A record is read one block at a time, 256 or 1,024 bytes
/// in the game's files, so a source whose calls are slow should cache larger pages.
///
/// ```
/// use std::fs::File;
/// use std::io::{self, Read, Seek, SeekFrom};
/// use std::sync::Mutex;
///
/// struct Unmapped {
///     file: Mutex<File>,
///     size: u64,
/// }
///
/// impl arwic_dat::DatSource for Unmapped {
///     fn size(&self) -> u64 {
///         self.size
///     }
///
///     fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
///         let mut file = self.file.lock().unwrap();
///         file.seek(SeekFrom::Start(offset))?;
///         file.read_exact(buffer)
///     }
/// }
/// ```
pub trait DatSource: Send + Sync + 'static {
    /// The file's length in bytes.
    fn size(&self) -> u64;

    /// Fills `buffer` with the bytes at `offset`. An archive asks only for bytes within [`size`](Self::size).
    ///
    /// A failure is reported as [`Error::Read`](crate::Error::Read). The archive does not remember it, but the caches
    /// of the world and the scene take the record as missing, so retry here what may soon work again.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;

    /// The whole file, if it is in memory. Records are then borrowed from it where they can be, and not copied.
    fn as_bytes(&self) -> Option<&[u8]> {
        None
    }
}

/// A file that is in memory, or mapped into it.
pub(super) struct InMemory<B>(pub(super) B);

impl<B: AsRef<[u8]> + Send + Sync + 'static> DatSource for InMemory<B> {
    fn size(&self) -> u64 {
        self.0.as_ref().len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.0.as_ref().get(offset..));
        io::Read::read_exact(&mut rest.unwrap_or_default(), buffer)
    }

    fn as_bytes(&self) -> Option<&[u8]> {
        Some(self.0.as_ref())
    }
}

pub(super) fn map_file(path: &Path) -> io::Result<memmap2::Mmap> {
    // This is checked first because opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let file = File::open(path)?;
    // SAFETY: the map is only read, and every access is bounds-checked. As with any mapped file,
    // another program must not shorten it while it is open.
    unsafe { memmap2::Mmap::map(&file) }
}
