//! Notices when the graphics device fails, and ends the window's event loop.
//!
//! Left alone, wgpu hides a lost device and panics when memory runs out. Even with handlers for both, wgpu and egui
//! panic on their next use of a buffer that could not be made. So a failed device always ends the loop by unwinding,
//! which drops the app: a connection says goodbye, and the editor writes its recovery file.

use egui::{Context, Ui};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

/// Why a window's graphics device can draw no more.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum GpuFailure {
    /// The driver was reset or removed, or the card was.
    #[error("the graphics device was lost, as happens when its driver is reset or updated")]
    Lost,
    /// A texture or a buffer did not fit.
    #[error("the graphics device ran out of memory")]
    OutOfMemory,
    /// Any other error, in wgpu's words.
    #[error("the graphics device refused to draw: {0}")]
    Refused(String),
}

/// Keeps a device's first failure. Those after it are only its consequences.
#[derive(Clone, Default)]
pub(crate) struct GpuWatch(Arc<OnceLock<GpuFailure>>);

impl GpuWatch {
    /// Starts to watch the device of the window that `context` draws.
    pub(crate) fn attach(&self, context: &Context, device: &wgpu::Device) {
        let failure = Arc::clone(&self.0);
        device.set_device_lost_callback(move |_, _| _ = failure.set(GpuFailure::Lost));
        let failure = Arc::clone(&self.0);
        device.on_uncaptured_error(Arc::new(move |error| {
            failure.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => GpuFailure::OutOfMemory,
                other => GpuFailure::Refused(Vec::from_iter(other.to_string().split_whitespace()).join(" ")),
            });
        }));
        context.add_plugin(self.clone());
    }

    /// Runs an event loop. A panic while the device is sound is a fault of our own, and goes on.
    pub(crate) fn run<T>(&self, event_loop: impl FnOnce() -> T) -> Result<T, GpuFailure> {
        let failure = Arc::clone(&self.0);
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match failure.get() {
            None => report_panic(panic),
            Some(_) => tracing::debug!("after the graphics device failed: {panic}"),
        }));
        panic::catch_unwind(AssertUnwindSafe(event_loop))
            .map_err(|panic| self.0.get().cloned().unwrap_or_else(|| panic::resume_unwind(panic)))
    }
}

impl egui::Plugin for GpuWatch {
    fn debug_name(&self) -> &'static str {
        "GPU watch"
    }

    fn on_begin_pass(&mut self, _: &mut Ui) {
        if let Some(failure) = self.0.get() {
            panic::resume_unwind(Box::new(failure.clone()));
        }
    }
}
