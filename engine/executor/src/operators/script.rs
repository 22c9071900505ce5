//! TRANSFORM: a task's rows are written as text, given to one of the text utilities, and read back.

use skep_error::{Error, Result};
use skep_evaluator::Evaluator;
use skep_filters::Pipeline;
use skep_formats::{Decoder, Encoder, Source};
use skep_plan::ScriptCall;
use skep_types::{Batch, Field};

use super::{Operator, Setup, position};
use crate::outbox::Outbox;

/// The most that a command which needs all of its input, such as `sort`, may be given.
const MAX_INPUT_BYTES: usize = 256 << 20;

pub struct Script {
    call: ScriptCall,
    command: Pipeline,
    arguments: Evaluator,
    encoder: Box<dyn Encoder>,
    text: Vec<u8>,
    /// The positions among the script's columns of those that are emitted.
    wanted: Vec<usize>,
    decoder: Option<Box<dyn Decoder>>,
}

impl Script {
    pub fn new(call: &ScriptCall, setup: &Setup) -> Result<Self> {
        let fields: Vec<_> = call.arguments.iter().map(|argument| Field::new("", argument.ty.clone())).collect();
        Ok(Self {
            call: call.clone(),
            command: Pipeline::new(&call.command)?,
            arguments: setup.evaluator(&call.arguments)?,
            encoder: skep_formats::encoder(&call.input_format, &fields)?,
            text: Vec::new(),
            wanted: setup.output.iter().map(|&(id, _)| position(&call.columns, id)).collect(),
            decoder: None,
        })
    }

    fn run(&mut self) -> Result<Option<Batch>> {
        // Hive starts a script only when a row reaches it.
        if self.text.is_empty() {
            return Ok(None);
        }
        let source = Source::whole("", self.command.run(std::mem::take(&mut self.text))?.into());
        let fields: Vec<_> = self.call.columns.iter().map(|(_, ty)| Field::new("", ty.clone())).collect();
        self.decoder = Some(skep_formats::decoder(&self.call.output_format, &fields, &self.wanted, source)?);
        self.more()
    }
}

impl Operator for Script {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        self.encoder.write(&Batch::new(self.arguments.evaluate(&batch)?, batch.rows), &mut self.text)?;
        match self.text.len() {
            _ if self.call.is_line_by_line => self.run(),
            ..=MAX_INPUT_BYTES => Ok(None),
            _ => Err(Error::unsupported("more than 256 MiB of rows in one run of this TRANSFORM command")),
        }
    }

    fn more(&mut self) -> Result<Option<Batch>> {
        self.decoder.as_mut().map_or(Ok(None), |decoder| decoder.next_batch())
    }

    fn finish(&mut self, _: &mut Outbox) -> Result<Option<Batch>> {
        self.run()
    }
}
