//! The game's four files.

use std::fmt;

/// Which of the game's four files an archive is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// Models, images, animations and tables.
    Portal,
    /// Landblocks and interiors.
    Cell,
    /// Layouts and strings.
    Language,
    /// Larger versions of some images.
    HighRes,
}

impl Role {
    /// Every role, in the order that reports use.
    pub const ALL: [Self; 4] = [Self::Portal, Self::Cell, Self::Language, Self::HighRes];

    /// The name that the retail file has.
    pub const fn file_name(self) -> &'static str {
        match self {
            Self::Portal => "client_portal.dat",
            Self::Cell => "client_cell_1.dat",
            Self::Language => "client_local_English.dat",
            Self::HighRes => "client_highres.dat",
        }
    }

    /// How well a file name fits this role, where 0 is best, or `None` if it does not fit.
    /// Any letter case fits, and so does the file of another language.
    pub(crate) fn rank_file_name(self, name: &str) -> Option<usize> {
        let lower = name.to_ascii_lowercase();
        let is_any_language =
            self == Self::Language && lower.starts_with("client_local_") && lower.ends_with(".dat");
        [name == self.file_name(), name.eq_ignore_ascii_case(self.file_name()), is_any_language]
            .iter()
            .position(|&fits| fits)
    }

    /// The iteration of the file when the retail game closed, which ACE expects.
    pub const fn retail_iteration(self) -> u32 {
        match self {
            Self::Portal => 2072,
            Self::Cell => 982,
            Self::Language => 994,
            Self::HighRes => 497,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Portal => "portal",
            Self::Cell => "cell",
            Self::Language => "language",
            Self::HighRes => "high-res",
        })
    }
}
