//! What the answer to a dialog does.

use super::{commands, files};
use crate::action::Answer;
use crate::dialog::{Dialog, FilePurpose, OpenDialog};
use crate::state::State;
use arwic_terrain::MapError;

/// Closes the dialog and carries out the answer. If that fails, the dialog stays open and shows why.
pub(super) fn apply(state: &mut State, answer: Answer) {
    let Some(open) = state.dialog.take() else { return };
    if let Err(error) = carry_out(state, &open.dialog, answer) {
        state.dialog = Some(OpenDialog { error: Some(error.to_string()), ..open });
    }
}

fn carry_out(state: &mut State, dialog: &Dialog, answer: Answer) -> Result<(), MapError> {
    match answer {
        Answer::Cancel => state.after_save = None,
        Answer::CreateMap { path, width, height } => {
            files::create(state, path, width, height).inspect_err(|error| state.warn(error))?
        }
        Answer::Resize(area) => {
            if area != state.map().bounds() {
                commands::resize(state, area);
            }
        }
        Answer::SelectObject(index) => {
            state.workbench.select_object(index);
            if let Some((_, object)) = state.workbench.selected_object() {
                state.view.look_at(state.workbench.map(), object.at.as_vec2());
            }
        }
        Answer::GoTo(Ok(tile)) => state.view.look_at(state.workbench.map(), tile.as_vec2()),
        Answer::GoTo(Err(why)) => state.warn(why),
        Answer::ShowProblem(problem) => {
            state.view.look_at(state.workbench.map(), problem.at.as_vec2());
            state.warn(problem.text);
        }
        Answer::File(FilePurpose::Open, path) => files::open(state, path)?,
        Answer::File(FilePurpose::SaveAs, path) => files::save_to(state, path),
        Answer::File(FilePurpose::Import, path) => files::import_heights(state, &path)?,
        Answer::File(FilePurpose::Export, path) => files::export_heights(state, &path)?,
        Answer::Save => files::save(state),
        Answer::SaveAs => state.open_dialog(Dialog::ChooseFile(FilePurpose::SaveAs)),
        Answer::Overwrite => files::save_to(state, state.file.path().into()),
        Answer::DiscardChanges => files::finish_leaving(state),
        Answer::Recover => {
            state.file.adopt_recovery();
            if let Dialog::Recover(map) = dialog {
                files::replace_map(state, map.clone());
            }
        }
        // Once it is ours, the next poll removes it, since the map is saved.
        Answer::DeleteRecovery => state.file.adopt_recovery(),
    }
    Ok(())
}
