//! Which dialog is open. What the user has typed into it belongs to its form, in `panels::dialogs`.

use crate::problems::Problem;
use arwic_terrain::Map;

/// A question that needs an answer before the work goes on.
pub(crate) enum Dialog {
    /// Holds the path to suggest.
    NewMap(String),
    Resize,
    Find,
    GoTo,
    ChooseFile(FilePurpose),
    UnsavedChanges,
    /// Another program has written the map's file.
    Conflict,
    /// Holds the reason.
    SaveFailed(String),
    /// Holds the map that an earlier run did not save.
    Recover(Map),
    Problems(Vec<Problem>),
    Help,
}

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FilePurpose {
    Open,
    SaveAs,
    Import,
    Export,
}

pub(crate) struct OpenDialog {
    /// It differs each time that a dialog opens, so that the panel knows when to start with an empty form.
    pub(crate) id: u64,
    pub(crate) dialog: Dialog,
    /// Why the last answer could not be carried out.
    pub(crate) error: Option<String>,
}
