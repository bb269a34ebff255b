//! How a screen asks to be left.

/// What to show after this frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Stay,
    StartScreen,
    Quit,
}
