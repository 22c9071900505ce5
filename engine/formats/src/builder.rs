//! Making a column one cell at a time, for the binary formats that keep a value's parts together.

use skep_types::cast::decimal_column;
use skep_types::{Column, Data, HiveType, Layout, Lists, Ranges, StringsBuilder, chars, nulls_at};

/// Each cell is added with the one method that suits the type's layout.
pub struct Builder {
    pub ty: HiveType,
    /// A list's items, or a struct's members. They are filled before [`end_nested`](Self::end_nested).
    pub children: Vec<Builder>,
    layout: Layout,
    rows: usize,
    null_rows: Vec<usize>,
    /// Booleans, the bits of doubles, and the lengths of lists, too.
    longs: Vec<i64>,
    wides: Vec<i128>,
    strings: StringsBuilder,
    listed_items: usize,
}

impl Builder {
    pub fn new(ty: &HiveType) -> Self {
        let (null_rows, longs, wides, strings) = Default::default();
        let children = ty.child_types().iter().map(Self::new).collect();
        Self {
            ty: ty.clone(),
            children,
            layout: ty.layout(),
            rows: 0,
            null_rows,
            longs,
            wides,
            strings,
            listed_items: 0,
        }
    }

    pub fn push_null(&mut self) {
        self.null_rows.push(self.rows);
        match self.layout {
            Layout::Bytes => self.push_bytes(b""),
            Layout::List => self.end_nested(),
            Layout::Struct => {
                self.children.iter_mut().for_each(Self::push_null);
                self.end_nested();
            }
            _ => self.push_integer(0),
        }
    }

    /// A boolean is 0 or 1.
    pub fn push_integer(&mut self, value: i128) {
        self.rows += 1;
        if self.layout == Layout::Wide { self.wides.push(value) } else { self.longs.push(value as i64) }
    }

    pub fn push_optional(&mut self, value: Option<i128>) {
        match value {
            Some(value) => self.push_integer(value),
            None => self.push_null(),
        }
    }

    pub fn push_double(&mut self, value: f64) {
        self.push_integer(value.to_bits().into());
    }

    pub fn push_bytes(&mut self, bytes: &[u8]) {
        self.rows += 1;
        self.strings.push(&bytes[..chars::kept_length(bytes, &self.ty)]);
    }

    pub fn end_nested(&mut self) {
        self.rows += 1;
        if self.layout == Layout::List {
            let items = self.children[0].rows;
            self.longs.push((items - std::mem::replace(&mut self.listed_items, items)) as i64);
        }
    }

    /// Adds a union's tag and a NULL for each other option. The chosen option, which it gives, needs one cell more.
    pub fn push_tag(&mut self, tag: usize) -> &mut Builder {
        self.end_nested();
        self.children[0].push_integer(tag as i128);
        let others = self.children[1..].iter_mut().enumerate().filter(|(at, _)| *at != tag);
        others.for_each(|(_, option)| option.push_null());
        &mut self.children[tag + 1]
    }

    pub fn finish(self) -> Column {
        let mut children = self.children.into_iter().map(Self::finish);
        let longs = self.longs.iter().copied();
        let data = match self.layout {
            Layout::Boolean => Data::Boolean(longs.map(|bit| bit != 0).collect()),
            Layout::Long => Data::Long(self.longs.into()),
            Layout::Wide if self.ty.is_decimal() => decimal_column(self.wides.into_iter().map(Some)).data,
            Layout::Wide => Data::Wide(self.wides.into()),
            Layout::Double => Data::Double(longs.map(|bits| f64::from_bits(bits as u64)).collect()),
            Layout::Bytes => self.strings.finish().data,
            Layout::List => {
                let ranges = Ranges::from_lengths(longs.map(|length| length as usize));
                Data::List(Lists::new(ranges, children.next().expect("a list has items")))
            }
            Layout::Struct => Data::Struct(children.collect()),
        };
        Column::new(data, nulls_at(&self.null_rows, self.rows))
    }
}
