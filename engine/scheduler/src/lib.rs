//! Runs a plan's jobs on the host's workers.
//!
//! Mappers and reducers are Hive's, and decide file names and row order. Tasks are cut from them by the size of the
//! data alone, and their outputs are joined in order, so no result depends on the number of workers.

mod agenda;
mod files;
mod job;
mod log;
mod phase;
mod profile;
mod run;
mod scripts;
mod shuffle;
mod splits;
mod tasks;
mod trace;
mod workers;

pub use files::{NamedFile, OutputFile, SinkFiles};
pub use profile::{JobProfile, OperatorProfile, Profile, TaskProfile};
pub use run::{Environment, Event, Finished, run};
pub use scripts::called_by as scripts_called_by;
pub use splits::parts as file_splits;
pub use trace::{Route, ShuffleTrace};
pub use workers::Workers;
