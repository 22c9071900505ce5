//! TRANSFORM: a task's rows are written as text, given to one of the text utilities, and read back.

use skep_error::{Error, Result};
use skep_evaluator::Evaluator;
use skep_filters::{Filter, Input};
use skep_formats::{Decoder, Encoder, Source};
use skep_plan::ScriptCall;
use skep_types::{Batch, Field};

use super::{Operator, Setup, position};
use crate::outbox::Outbox;

pub struct Script {
    call: ScriptCall,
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
            arguments: setup.evaluator(&call.arguments)?,
            encoder: skep_formats::encoder(&call.input_format, &fields)?,
            text: Vec::new(),
            wanted: setup.output.iter().map(|&(id, _)| position(&call.columns, id)).collect(),
            decoder: None,
        })
    }

    fn run(&self) -> Result<Vec<u8>> {
        let ScriptCall { program, options, .. } = &self.call;
        let mut filter = Filter::named(program, options).ok_or_else(|| Error::unsupported(program))??;
        let mut output = Vec::new();
        match filter.apply(&[Input { name: None, bytes: &self.text }], &mut output)? {
            0 => Ok(output),
            status => {
                Err(Error::runtime(format!("The script {program} exited with status {status}.")).with_code(20003))
            }
        }
    }
}

impl Operator for Script {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        self.encoder.write(&Batch::new(self.arguments.evaluate(&batch)?, batch.rows), &mut self.text)?;
        Ok(None)
    }

    fn more(&mut self) -> Result<Option<Batch>> {
        self.decoder.as_mut().map_or(Ok(None), |decoder| decoder.next_batch())
    }

    fn finish(&mut self, _: &mut Outbox) -> Result<Option<Batch>> {
        // Hive starts a script only when a row reaches it.
        if self.text.is_empty() {
            return Ok(None);
        }
        self.encoder.finish(&mut self.text)?;
        let source = Source::whole("", self.run()?.into());
        let fields: Vec<_> = self.call.columns.iter().map(|(_, ty)| Field::new("", ty.clone())).collect();
        self.decoder = Some(skep_formats::decoder(&self.call.output_format, &fields, &self.wanted, source)?);
        self.more()
    }
}
