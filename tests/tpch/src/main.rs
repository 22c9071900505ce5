//! `skep-tpch SCALE TABLE` prints one TPC-H table as `|`-delimited text.

use std::fmt::Display;
use std::io::{BufWriter, Write};

use anyhow::{Result, bail};
use tpchgen::generators::*;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [scale, table] = arguments.as_slice() else { bail!("usage: skep-tpch SCALE TABLE") };
    let scale = scale.parse()?;
    match table.as_str() {
        "customer" => print(CustomerGenerator::new(scale, 1, 1).iter()),
        "lineitem" => print(LineItemGenerator::new(scale, 1, 1).iter()),
        "nation" => print(NationGenerator::new(scale, 1, 1).iter()),
        "orders" => print(OrderGenerator::new(scale, 1, 1).iter()),
        "part" => print(PartGenerator::new(scale, 1, 1).iter()),
        "partsupp" => print(PartSuppGenerator::new(scale, 1, 1).iter()),
        "region" => print(RegionGenerator::new(scale, 1, 1).iter()),
        "supplier" => print(SupplierGenerator::new(scale, 1, 1).iter()),
        _ => bail!("TPC-H has no table {table}"),
    }
}

fn print(rows: impl Iterator<Item = impl Display>) -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for row in rows {
        writeln!(out, "{row}")?;
    }
    Ok(out.flush()?)
}
