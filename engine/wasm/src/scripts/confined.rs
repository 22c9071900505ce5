//! The line to a worker that runs the user's code, and so may say anything.
//!
//! A task there gets only the blocks of its own input, and can name only new blocks of its own.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use skep_error::Error;
use skep_functions::scripts::Scripts;
use skep_plan::operator::{Destination, OperatorKind};
use skep_plan::task::{Channel, Output, Program, TaskSpec};
use skep_store::{Block, BlockId};
use wasm_bindgen::JsValue;
use web_sys::MessagePort;

use super::failure::Failure;
use super::sandbox::Log;
use crate::js::field;
use crate::wire::{Notice, Parcel, TaskId, unpack};

pub struct Confined {
    pub port: MessagePort,
    scripts: Scripts,
    log: Rc<Log>,
    permits: RefCell<HashMap<TaskId, Permit>>,
}

struct Permit {
    program: Arc<Program>,
    writer: u64,
    readable: HashSet<BlockId>,
    /// With the length of each, and whether it is durable.
    written: HashMap<BlockId, (u32, bool)>,
}

pub enum Heard {
    Notice(TaskId, Notice, Parcel),
    Nothing,
    /// The worker must end, and its tasks fail with this.
    Failure(Error),
}

impl Confined {
    pub fn new(port: MessagePort, scripts: Scripts, log: Rc<Log>) -> Self {
        Self { port, scripts, log, permits: RefCell::default() }
    }

    pub fn admit(&self, task: TaskId, spec: &TaskSpec) {
        let (program, readable) = (spec.program.clone(), spec.blocks().into_iter().collect());
        self.permits
            .borrow_mut()
            .insert(task, Permit { program, writer: spec.writer, readable, written: HashMap::new() });
    }

    pub fn terminate(&self) {
        self.port.post_message(&"terminate".into()).expect("a string can be posted");
    }

    pub fn hear(&self, data: &JsValue) -> Heard {
        if let Some(line) = field(data, "log").as_string() {
            self.log.push(line);
            return Heard::Nothing;
        }
        if let Some(cause) = field(data, "died").as_string() {
            return Heard::Failure(Error::runtime(format!("A script's worker failed: {cause}")));
        }
        let failure = field(data, "failure");
        if let Some(script) = field(&failure, "script").as_f64().and_then(|at| self.scripts.0.get(at as usize)) {
            return Heard::Failure(Failure::read(&failure).in_script(script));
        }
        self.notice(data).unwrap_or_else(|| Heard::Failure(Error::runtime("A script sent a message that it may not")))
    }

    fn notice(&self, data: &JsValue) -> Option<Heard> {
        let (task, notice, parcel) = unpack(data)?;
        let mut permits = self.permits.borrow_mut();
        let permit = permits.get_mut(&task)?;
        let durable = matches!(notice, Notice::Output { durable: true });
        let is_new = |&(block, length): &(BlockId, u32)| {
            block.writer == permit.writer && permit.written.insert(block, (length, durable)).is_none()
        };
        let is_allowed = parcel.contents.iter().all(is_new)
            && match &notice {
                Notice::Want(blocks) => blocks.iter().all(|block| permit.readable.contains(block)),
                Notice::Output { durable } => parcel.bytes.is_some() && (!durable || parcel.contents.len() == 1),
                Notice::Done { outcome, .. } => {
                    let permit = permits.remove(&task)?;
                    outcome.iter().flat_map(|report| &report.outputs).all(|output| permit.covers(output))
                }
            };
        is_allowed.then(|| Heard::Notice(task, notice, parcel.trimmed()))
    }
}

impl Permit {
    fn covers(&self, output: &Output) -> bool {
        let is_file = matches!(output.channel, Channel::File { .. });
        let is_own = |block: &Block| self.written.get(&block.id) == Some(&(block.length, is_file));
        let leads_there = |kind: &OperatorKind| match (kind, &output.channel) {
            (
                OperatorKind::FileOutput(Destination::Files { sink: planned, layout }),
                Channel::File { sink, partition },
            ) => planned == sink && partition.len() == layout.dynamic_partitions,
            (
                OperatorKind::FileOutput(Destination::Scratch(planned) | Destination::HashTable(planned)),
                Channel::Scratch(id),
            ) => planned == id,
            (OperatorKind::ReduceOutput(planned), Channel::Shuffle { tag, .. }) => planned.tag == *tag,
            _ => false,
        };
        output.blocks.iter().all(is_own) && self.program.operators.iter().any(|operator| leads_there(&operator.kind))
    }
}
