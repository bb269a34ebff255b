//! A pool of loader threads, so that no frame waits for a file.

use crossbeam_channel::{Sender, select_biased, unbounded};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

type Job = Box<dyn FnOnce() + Send>;

const MAX_WORKERS: usize = 4;

/// Every urgent job starts before any background one.
#[derive(Clone, Copy)]
pub(crate) enum Priority {
    Urgent,
    Background,
}

/// A few threads, which end when this is dropped.
pub(crate) struct Workers {
    queues: [Sender<Job>; 2],
    /// Whether [`Workers::result`] waits.
    waits: bool,
    /// How many results this frame needed that were not ready.
    pending: usize,
}

/// The future result of a job. Dropping it cancels the job, unless that has begun.
pub(crate) struct Task<T>(Arc<OnceLock<Option<T>>>);

impl<T> Task<T> {
    /// The result, if it is ready.
    pub(crate) fn done(&self) -> Option<&T> {
        // A job's panic is passed on, or a picture would wait for it for ever.
        Some(self.0.get()?.as_ref().expect("a loader thread panicked"))
    }
}

impl Workers {
    pub(crate) fn new() -> Self {
        let (urgent, urgent_jobs) = unbounded::<Job>();
        let (background, background_jobs) = unbounded::<Job>();
        let spare_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        for _ in 0..spare_cores.clamp(1, MAX_WORKERS) {
            let urgent = urgent_jobs.clone();
            let background = background_jobs.clone();
            let work = move || {
                while let Ok(job) =
                    select_biased! { recv(urgent) -> job => job, recv(background) -> job => job }
                {
                    job();
                }
            };
            if let Err(error) = std::thread::Builder::new().name("scene loader".into()).spawn(work) {
                tracing::warn!("a thread for loading models could not start: {error}");
            }
        }
        Self { queues: [urgent, background], waits: false, pending: 0 }
    }

    /// Starts a frame, which either waits for the results that it needs or goes without them.
    pub(crate) fn begin_frame(&mut self, waits: bool) {
        self.waits = waits;
        self.pending = 0;
    }

    pub(crate) fn waits(&self) -> bool {
        self.waits
    }

    /// How much this frame lacks because it is still loading.
    pub(crate) fn pending(&self) -> usize {
        self.pending
    }

    /// Counts something that this frame lacks, and that is no task's result.
    pub(crate) fn count_pending(&mut self) {
        self.pending += 1;
    }

    pub(crate) fn spawn<T: Send + Sync + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let result = Arc::new(OnceLock::new());
        let wanted = Arc::downgrade(&result);
        let job = move || {
            if let Some(result) = wanted.upgrade() {
                result.get_or_init(|| catch_unwind(AssertUnwindSafe(work)).ok());
            }
        };
        // With no thread to take it, the job runs here.
        if let Err(refused) = self.queues[priority as usize].send(Box::new(job)) {
            refused.into_inner()();
        }
        Task(result)
    }

    /// The result of a task that the frame needs, if it is ready or the frame waits.
    pub(crate) fn result<'t, T>(&mut self, task: &'t Task<T>) -> Option<&'t T> {
        if self.waits {
            task.0.wait();
        }
        let result = task.done();
        self.pending += usize::from(result.is_none());
        result
    }
}
