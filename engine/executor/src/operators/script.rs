//! TRANSFORM: a task's rows are written as text, given to a text utility or the user's program, and read back.

use skep_error::{Error, Result};
use skep_evaluator::Evaluator;
use skep_filters::Pipeline;
use skep_formats::{Decoder, Encoder, Source};
use skep_plan::ScriptCall;
use skep_types::{Batch, Field};

use super::user_program::UserProgram;
use super::{Operator, Setup, position};
use crate::outbox::Outbox;

/// The most that a command which needs all of its input, such as `sort`, may be given.
const MAX_INPUT_BYTES: usize = 256 << 20;

pub struct Script {
    call: ScriptCall,
    command: Command,
    arguments: Evaluator,
    encoder: Box<dyn Encoder>,
    text: Vec<u8>,
    /// The positions among the script's columns of those that are emitted.
    wanted: Vec<usize>,
    decoder: Option<Box<dyn Decoder>>,
}

enum Command {
    Utilities(Pipeline),
    Program(UserProgram),
}

impl Script {
    pub fn new(call: &ScriptCall, setup: &Setup) -> Result<Self> {
        let fields: Vec<_> = call.arguments.iter().map(|argument| Field::new("", argument.ty.clone())).collect();
        Ok(Self {
            call: call.clone(),
            command: match setup.context.scripts.get(&call.command) {
                Some(script) => Command::Program(UserProgram::new(script)),
                None => Command::Utilities(Pipeline::new(&call.command)?),
            },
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
        let text = std::mem::take(&mut self.text);
        let printed = match &mut self.command {
            Command::Utilities(pipeline) => pipeline.run(text)?,
            Command::Program(program) => program.feed(&text)?,
        };
        self.read(printed)
    }

    fn read(&mut self, printed: Vec<u8>) -> Result<Option<Batch>> {
        let source = Source::whole("", printed.into());
        let fields: Vec<_> = self.call.columns.iter().map(|(_, ty)| Field::new("", ty.clone())).collect();
        self.decoder = Some(skep_formats::decoder(&self.call.output_format, &fields, &self.wanted, source)?);
        self.more()
    }
}

impl Operator for Script {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        self.encoder.write(&Batch::new(self.arguments.evaluate(&batch)?, batch.rows), &mut self.text)?;
        match self.text.len() {
            _ if self.call.is_line_by_line || matches!(self.command, Command::Program(_)) => self.run(),
            ..=MAX_INPUT_BYTES => Ok(None),
            _ => Err(Error::unsupported("more than 256 MiB of rows in one run of this TRANSFORM command")),
        }
    }

    fn more(&mut self) -> Result<Option<Batch>> {
        let batch = self.decoder.as_mut().map_or(Ok(None), |decoder| decoder.next_batch())?;
        match &mut self.command {
            Command::Program(program) if batch.is_none() && program.is_ending() => match program.last_words()? {
                Some(printed) => self.read(printed),
                // An empty batch keeps the task stepping, and between steps the program's promises can settle.
                None => Ok(Some(Batch::all_null(self.wanted.iter().map(|&at| &self.call.columns[at].1), 0))),
            },
            _ => Ok(batch),
        }
    }

    fn finish(&mut self, _: &mut Outbox) -> Result<Option<Batch>> {
        let Command::Program(program) = &mut self.command else { return self.run() };
        program.end_input();
        self.more()
    }
}
