//! HiveServer2's wire protocol, TCLIService, from both ends. It knows nothing of the engine.
//!
//! Messages are in Thrift's binary encoding, and travel in SASL frames, bare (NOSASL) or in HTTP posts.

mod calls;
mod client;
mod http;
pub mod messages;
pub mod rows;
mod sasl;
mod server;
mod wire;

pub use calls::{Call, Reply, Service};
pub use client::{Client, Endpoint, Transport};
pub use http::{header, read_head};
pub use server::{Door, Limits, Login, serve};
pub use wire::Bytes;

fn malformed(problem: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> std::io::Error {
    std::io::Error::new(std::io::ErrorKind::InvalidData, problem)
}
