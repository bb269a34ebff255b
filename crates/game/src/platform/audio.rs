//! Sound output.

use arwic_scene::Cue;

/// Plays the sounds that the scene asks for.
pub(crate) trait Audio {
    /// Takes the cues of one frame, which may be none.
    fn play(&mut self, cues: &[Cue]);
}

/// Plays nothing.
pub(crate) struct NullAudio;

impl Audio for NullAudio {
    fn play(&mut self, _: &[Cue]) {}
}
