//! The loops that turn a function of one row into a kernel. They call it through `dyn`, so that each loop is in the
//! download once, however many functions use it.

use std::borrow::Cow;
use std::cell::Cell;

use skep_error::{Class, Error, Result, text};
use skep_types::cast::decimal_column;
use skep_types::{Column, Data, HiveType, Lists, Ranges, Strings, StringsBuilder, Value, nulls_at};

use crate::Scalar;

/// The most that one call may produce from one batch of rows.
const MAX_RESULT_MEGABYTES: usize = 256;

thread_local! {
    static RESULT_BYTES: Cell<usize> = const { Cell::new(MAX_RESULT_MEGABYTES << 20) };
}

/// The arguments of one row, by position, in the layouts of the function's parameters.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub columns: &'a [Column],
    pub index: usize,
}

impl<'a> Row<'a> {
    /// Whether the call has this optional argument.
    pub fn has(self, argument: usize) -> bool {
        argument < self.columns.len()
    }

    pub fn is_null(self, argument: usize) -> bool {
        self.columns[argument].is_null(self.index)
    }

    pub fn boolean(self, argument: usize) -> bool {
        self.columns[argument].booleans().value(self.index)
    }

    pub fn long(self, argument: usize) -> i64 {
        self.columns[argument].longs()[self.index]
    }

    pub fn wide(self, argument: usize) -> i128 {
        self.columns[argument].wide_at(self.index)
    }

    pub fn double(self, argument: usize) -> f64 {
        self.columns[argument].doubles()[self.index]
    }

    pub fn bytes(self, argument: usize) -> &'a [u8] {
        self.columns[argument].strings().get(self.index)
    }

    /// The string as Java sees it, with U+FFFD for bytes that are not UTF-8.
    pub fn text(self, argument: usize) -> Cow<'a, str> {
        let bytes = self.bytes(argument);
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }
}

/// What a row gives: `None` for NULL, inside a `Result` if it can fail.
pub trait Outcome {
    type Value;
    fn into_result(self) -> Result<Option<Self::Value>>;
}

impl<T> Outcome for Option<T> {
    type Value = T;
    fn into_result(self) -> Result<Option<T>> {
        Ok(self)
    }
}

impl<T> Outcome for Result<Option<T>> {
    type Value = T;
    fn into_result(self) -> Self {
        self
    }
}

pub struct Parameters {
    types: Vec<HiveType>,
    /// How many of the first arguments make the result NULL. The function looks for NULL in the rest itself.
    strict: usize,
}

impl Parameters {
    pub fn strict_in_first(strict: usize, types: Vec<HiveType>) -> Self {
        Self { types, strict }
    }
}

impl<T: Into<Vec<HiveType>>> From<T> for Parameters {
    fn from(types: T) -> Self {
        let types = types.into();
        Self { strict: types.len(), types }
    }
}

type Each<T> = Box<dyn FnMut(Row) -> Result<Option<T>>>;
type Write<Out> = Box<dyn FnMut(Row, &mut Out) -> Result<Option<()>>>;

/// In each of these, a row with a NULL argument gives NULL without a call, unless the [`Parameters`] say otherwise.
impl Scalar {
    /// The same result for every row.
    pub fn constant(parameters: impl Into<Vec<HiveType>>, returns: HiveType, value: Value) -> Self {
        Self::new(parameters, returns.clone(), move |_, rows| Ok(Column::repeat(&returns, &value, rows)))
    }

    /// The only argument, cast to `ty`.
    pub fn identity(ty: HiveType) -> Self {
        Self::new([ty.clone()], ty, |columns, _| Ok(columns[0].clone()))
    }

    /// For results that are `bool`, `i64`, `i128` or `f64`.
    pub fn by_row<O: Outcome<Value: Default + 'static>>(
        parameters: impl Into<Parameters>,
        returns: HiveType,
        mut each: impl FnMut(Row) -> O + 'static,
    ) -> Self
    where
        Column: From<Vec<O::Value>>,
    {
        fixed_width(parameters.into(), returns, Box::new(move |row| each(row).into_result()))
    }

    /// `write` appends the row's string to a buffer that holds those of earlier rows.
    pub fn writing<O: Outcome<Value = ()>>(
        parameters: impl Into<Parameters>,
        returns: HiveType,
        mut write: impl FnMut(Row, &mut Vec<u8>) -> O + 'static,
    ) -> Self {
        strings(parameters.into(), returns, Box::new(move |row, out| write(row, out).into_result()))
    }

    /// `push` adds the items of the row's `array<string>`.
    pub fn listing<O: Outcome<Value = ()>>(
        parameters: impl Into<Parameters>,
        mut push: impl FnMut(Row, &mut Items) -> O + 'static,
    ) -> Self {
        string_lists(parameters.into(), Box::new(move |row, items| push(row, items).into_result()))
    }

    /// The result is the part of the first argument that `part` picks, and shares its bytes.
    pub fn slicing(
        parameters: impl Into<Vec<HiveType>>,
        returns: HiveType,
        part: impl Fn(&[u8], Row) -> std::ops::Range<usize> + 'static,
    ) -> Self {
        Self::new(parameters, returns, move |columns, _| {
            let Strings { ranges, bytes } = columns[0].strings();
            let parts = ranges.iter().enumerate().map(|(index, whole)| {
                let part = part(&bytes[whole.clone()], Row { columns, index });
                whole.start + part.start..whole.start + part.end
            });
            let strings = Strings { ranges: parts.collect(), bytes: bytes.clone() };
            Ok(Column::new(Data::Bytes(strings), Column::any_null(columns)))
        })
    }

    pub fn volatile(self) -> Self {
        Self { volatile: true, ..self }
    }
}

/// Calls `visit` for each row, with `None` if one of the first `strict` arguments is NULL.
fn visit_rows(
    columns: &[Column],
    rows: usize,
    strict: usize,
    mut visit: impl FnMut(Option<Row>) -> Result<()>,
) -> Result<()> {
    skep_java::interrupt::check()?;
    let nulls = Column::any_null(&columns[..strict]);
    let is_present = |index| nulls.as_ref().is_none_or(|nulls| nulls.is_valid(index));
    (0..rows).try_for_each(|index| visit(is_present(index).then_some(Row { columns, index })))
}

fn fixed_width<T: Default + 'static>(
    Parameters { types, strict }: Parameters,
    returns: HiveType,
    mut each: Each<T>,
) -> Scalar
where
    Column: From<Vec<T>>,
{
    let is_decimal = returns.is_decimal();
    Scalar::new(types, returns, move |columns, rows| {
        let (mut values, mut null_rows) = (Vec::with_capacity(rows), Vec::new());
        visit_rows(columns, rows, strict, |row| {
            let value = row.map_or(Ok(None), &mut each)?;
            null_rows.extend(value.is_none().then_some(values.len()));
            values.push(value.unwrap_or_default());
            Ok(())
        })?;
        let column = Column::from(values);
        let column = if is_decimal { decimal_column(column.wides().iter().copied().map(Some)) } else { column };
        Ok(column.with_nulls(nulls_at(&null_rows, rows).as_ref()))
    })
}

fn strings(Parameters { types, strict }: Parameters, returns: HiveType, mut write: Write<Vec<u8>>) -> Scalar {
    Scalar::new(types, returns.clone(), move |columns, rows| {
        let mut builder = StringsBuilder::with_capacity(rows, rows * 16);
        visit_rows(columns, rows, strict, |row| {
            match row.map_or(Ok(None), |row| write(row, &mut builder.bytes))? {
                Some(()) => builder.end_row(),
                None => builder.push_null(),
            }
            check_size(builder.bytes.len())
        })?;
        // A char or varchar result is cut to its length.
        skep_types::cast::cast(&builder.finish(), &HiveType::String, &returns)
    })
}

/// The strings in the arrays of one batch.
#[derive(Default)]
pub struct Items {
    builder: StringsBuilder,
    count: usize,
}

impl Items {
    pub fn push(&mut self, item: Option<&[u8]>) {
        self.count += 1;
        match item {
            Some(bytes) => self.builder.push(bytes),
            None => self.builder.push_null(),
        }
    }

    /// For a function that can push millions for one row.
    pub fn check_size(&self) -> Result<()> {
        check_size(self.builder.bytes.len() + 8 * self.count)
    }
}

fn string_lists(Parameters { types, strict }: Parameters, mut push: Write<Items>) -> Scalar {
    Scalar::new(types, HiveType::array(HiveType::String), move |columns, rows| {
        let (mut items, mut ranges, mut null_rows) = (Items::default(), Vec::with_capacity(rows), Vec::new());
        visit_rows(columns, rows, strict, |row| {
            let start = items.count;
            let outcome = row.map_or(Ok(None), |row| push(row, &mut items))?;
            null_rows.extend(outcome.is_none().then_some(ranges.len()));
            ranges.push(Ranges::pack(start..items.count));
            items.check_size()
        })?;
        let lists = Lists::new(Ranges::from_packed(ranges), items.builder.finish());
        Ok(Column::new(Data::List(lists), nulls_at(&null_rows, rows)))
    })
}

/// Refuses results of `bytes` bytes for one batch, if that is too much. Call it before allocating them.
pub fn check_size(bytes: usize) -> Result<()> {
    if bytes <= RESULT_BYTES.get() {
        return Ok(());
    }
    let message = format!("A function's results for one batch of rows would take more than {MAX_RESULT_MEGABYTES} MB");
    Err(Error::system(message).with_hint(text!("Ask for a smaller length or count.", "请减小长度或次数。")))
}

/// Runs `work` with a lower limit on the results of each call.
pub fn with_results_up_to<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    let usual = RESULT_BYTES.replace(bytes);
    let result = work();
    RESULT_BYTES.set(usual);
    result
}

/// Appends `text`, for results that can be far longer than the arguments.
pub fn append(out: &mut Vec<u8>, text: impl AsRef<[u8]>) -> Result<()> {
    check_size(out.len() + text.as_ref().len()).map(|()| out.extend_from_slice(text.as_ref()))
}

/// Hive wraps what its older functions throw.
pub fn thrown_in(method: &str, error: Error) -> Error {
    let Class::Exception(_) = error.class() else { return error };
    Error::runtime(format!("Unable to execute method {method}: {}", error.message())).with_hint(error.hint().cloned())
}

/// What was last made from a pattern argument. A pattern is nearly always the same from row to row.
pub struct Compiled<T>(Option<(Vec<u8>, T)>);

impl<T> Compiled<T> {
    pub fn new() -> Self {
        Self(None)
    }

    pub fn get(&mut self, source: &[u8], compile: impl FnOnce() -> Result<T>) -> Result<&mut T> {
        self.0.take_if(|(last, _)| last != source);
        match &mut self.0 {
            Some((_, compiled)) => Ok(compiled),
            none => Ok(&mut none.insert((source.to_vec(), compile()?)).1),
        }
    }
}
