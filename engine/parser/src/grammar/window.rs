//! Window specifications.

use skep_error::Result;

use super::Parser;
use crate::ast::{Expr, Frame, FrameBound, FrameUnits, NamedWindow, SortKey, WindowSpec};

impl Parser<'_> {
    pub(super) fn named_window(&mut self) -> Result<NamedWindow> {
        let name = self.within("window_defn", Self::ident)?;
        self.expect("as")?;
        Ok(NamedWindow { name, spec: self.window_spec()? })
    }

    pub(super) fn window_spec(&mut self) -> Result<WindowSpec> {
        let span = self.span();
        if !self.eat("(") {
            let base = Some(self.within("window_specification", Self::ident)?);
            return Ok(WindowSpec { base, partition_by: Vec::new(), order_by: Vec::new(), frame: None, span });
        }
        self.within("window_specification", |parser| {
            let base = (parser.at_name() && parser.word_at(1) != "by").then(|| parser.any_word());
            let (partition_by, order_by) = parser.partitioning()?;
            let frame = matches!(parser.word(), "rows" | "range").then(|| parser.frame()).transpose()?;
            parser.expect(")")?;
            Ok(WindowSpec { base, partition_by, order_by, frame, span: parser.since(span) })
        })
    }

    /// `PARTITION BY .. ORDER BY ..`, `DISTRIBUTE BY .. SORT BY ..` or `CLUSTER BY ..`, each part optional.
    pub(super) fn partitioning(&mut self) -> Result<(Vec<Expr>, Vec<SortKey>)> {
        let (partition, order) = match self.word() {
            "cluster" => {
                let keys = self.keys_after("cluster by")?;
                let ascending = |expr: &Expr| SortKey { expr: expr.clone(), descending: false, nulls_first: true };
                let order = keys.iter().map(ascending).collect();
                return Ok((keys, order));
            }
            "distribute" | "sort" => ("distribute by", "sort by"),
            _ => ("partition by", "order by"),
        };
        Ok((self.keys_after(partition)?, self.sort_keys_after(order)?))
    }

    fn frame(&mut self) -> Result<Frame> {
        let units = if self.is("rows") { FrameUnits::Rows } else { FrameUnits::Range };
        let first = self.advance();
        let (start, end) = if self.eat("between") {
            let start = self.within("windowframeboundary", |parser| parser.frame_bound(true))?;
            self.expect("and")?;
            (start, Some(self.within("windowframeboundary", |parser| parser.frame_bound(true))?))
        } else {
            (self.within("windowframestartboundary", |parser| parser.frame_bound(false))?, None)
        };
        Ok(Frame { units, start, end, span: self.since(first) })
    }

    fn frame_bound(&mut self, may_follow: bool) -> Result<FrameBound> {
        if self.begins("current row")? {
            return Ok(FrameBound::CurrentRow);
        }
        let amount = if self.eat("unbounded") { None } else { Some(self.count()?) };
        if may_follow && self.eat("following") {
            return Ok(FrameBound::Following(amount));
        }
        self.expect("preceding")?;
        Ok(FrameBound::Preceding(amount))
    }
}
