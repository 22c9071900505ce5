//! Tracing a result's NULL to its line and cause, and the fixes that are offered.

use futures::executor::block_on;
use skep_driver::NullOrigin;
use skep_hdfs::Uri;

use crate::bench::Bench;

fn loaded(definition: &str, file: &[u8]) -> (Bench, Vec<String>) {
    let mut bench = Bench::new(false);
    block_on(bench.session.change_files(async |files| Ok(files.write(&Uri::local("/root/f"), file).await?))).unwrap();
    bench.ok(&format!("create table t {definition}"));
    let clause = if definition.contains("partitioned") { "partition (k=1)" } else { "" };
    let notices = bench.ok(&format!("load data local inpath 'f' into table t {clause}")).notices;
    (bench, notices.into_iter().map(|notice| notice.en).collect())
}

fn trace(bench: &mut Bench, query: &str, (row, column): (usize, usize), twins: u64) -> NullOrigin {
    let outcome = bench.ok(query);
    let values: Vec<_> = outcome.output.batches[0].columns.iter().map(|column| column.value(row)).collect();
    assert!(values[column].is_null());
    block_on(bench.session.trace_null(&outcome.planned.unwrap().plan, &values, column, twins)).unwrap()
}

const COMMAS: &str = "(name string, price int) row format delimited fields terminated by ','";

#[test]
fn each_cause_is_named_with_its_line() {
    let (mut bench, _) = loaded(COMMAS, b"name,price\r\na,1\r\nb,\\N\nc\n\nd, 2\ne,\"3\"\nf,\ng,99999999999\nh,free");
    for (row, cause) in [
        (0, "looks like a header"),
        (2, "how this table spells NULL"),
        (3, "price is field 2, and the line has only 1"),
        (4, "blank"),
        (5, "spaces around it"),
        (6, "does not understand quotes"),
        (7, "The field is empty"),
        (8, "too large"),
        (9, "'free' cannot be read as int."),
    ] {
        let origin = trace(&mut bench, "select * from t", (row, 1), 0);
        assert!(origin.finding.cause.en.contains(cause), "{origin:?}");
        assert_eq!(origin.line.unwrap().number, row as u64 + 1);
    }
}

#[test]
fn a_null_is_followed_through_sorts_joins_and_expressions() {
    let (mut bench, _) = loaded(COMMAS, b"a,1\nb,x\nc,y\n");
    let line = |origin: NullOrigin| origin.line.map(|line| (line.number, line.alike));
    assert_eq!(line(trace(&mut bench, "select price * 2, name from t order by name desc", (0, 0), 0)), Some((3, 1)));
    assert_eq!(line(trace(&mut bench, "select price from t", (2, 0), 1)), Some((3, 2)));
    let joined = "select r.name, r.price from t l join t r on l.name = r.name order by 1";
    assert_eq!(line(trace(&mut bench, joined, (1, 1), 0)), Some((2, 1)));
    let unmatched = "select r.name, r.price from t l left join t r on l.price = r.price + 5";
    assert_eq!(line(trace(&mut bench, unmatched, (0, 1), 0)), None);
}

#[test]
fn the_offered_fixes_work() {
    let partitioned = "(name string, price int) partitioned by (k int) row format delimited fields terminated by ','";
    for (definition, file) in [
        ("(name string, price int)", "茶,1\n".as_bytes()),
        (COMMAS, "茶;1\n".as_bytes()),
        (partitioned, "茶\t1\n".as_bytes()),
        (COMMAS, "名称,价格\n茶,1\n".as_bytes()),
        (COMMAS, "\"茶\",\"1\"\n".as_bytes()),
    ] {
        let (mut bench, notices) = loaded(definition, file);
        let fix = trace(&mut bench, "select name, price from t", (0, 1), 0).finding.fix.unwrap();
        assert!(notices.iter().any(|notice| notice.ends_with(&fix)), "{notices:?}");
        bench.ok(fix.trim_end_matches(';'));
        assert_eq!(bench.ok("select name, price from t").output.stdout(), "茶\t1\n", "{fix}");
    }
}

#[test]
fn load_says_when_a_file_is_not_utf8_and_nothing_when_all_is_well() {
    let notices = |file: &[u8]| loaded(COMMAS, file).1.concat();
    assert!(notices(b"\xb2\xe8,1\n").contains("'serialization.encoding'='GBK'"));
    assert!(notices(b"\xff\xfea\0,\x001\0").contains("UTF-16"));
    assert_eq!(notices("\u{feff}茶,\\N\r\nb,2\r\n".as_bytes()), "");
}
