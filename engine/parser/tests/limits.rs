//! Large, deep and damaged input.

use skep_parser::ast::{ExprKind, QueryBody, Statement};
use skep_parser::{MAX_DEPTH, parse, parse_expr, split_script, strip_comments};

const SCRIPTS: [&str; 2] = [
    include_str!("../../../tests/scripts/queries/syntax-errors.hql"),
    include_str!("../../../tests/scripts/select/transform.hql"),
];
const NOISE: [&str; 24] = [
    "(", ")", ",", ".", "._", "'", "\"", "`", "\\", "--", "/*+", "/*", "*/", ";", "0x", "1e", "_", "$", "茶", "\u{a0}",
    "\r\n", " not ", " in ", " over ",
];

fn texts(script: &str) -> Vec<String> {
    split_script(script).into_iter().map(|statement| statement.text).collect()
}

#[test]
fn long_lists_stay_flat() {
    let terms: Vec<_> = (0..5000).map(|number| format!("id = {number}")).collect();
    assert!(matches!(parse_expr(&terms.join(" or ")).unwrap().kind, ExprKind::Or(operands) if operands.len() == 5000));

    let Statement::Query(query) = parse(&["select 1"; 500].join(" union all ")).unwrap() else { panic!() };
    assert!(matches!(query.body, QueryBody::Set { rest, .. } if rest.len() == 499));

    // Several of the tokenizer's windows, whose ends fall inside strings and comments too.
    let rows = ["(1.5e3, 'a, b\\' 茶', -- c, d\n\"x\"'y')"; 10_000].join(",");
    let Statement::Insert(insert) = parse(&format!("insert into t values {rows}")).unwrap() else { panic!() };
    let QueryBody::Values(rows) = &insert.branches[0].query.body else { panic!() };
    assert_eq!(rows.len(), 10_000);
    assert!(rows.iter().all(|row| row.iter().map(|cell| &cell.kind).eq(rows[0].iter().map(|cell| &cell.kind))));
}

#[test]
fn deep_nesting_is_refused() {
    // A main thread's stack, as unoptimised frames are too large for a test's.
    std::thread::Builder::new().stack_size(8 << 20).spawn(nest_every_way).unwrap().join().unwrap();
}

fn nest_every_way() {
    let shapes = [
        ("select ", "(", "1", ")"),
        ("select ", "f(", "1", ")"),
        ("select ", "- ", "1", ""),
        ("select ", "not ", "a", ""),
        ("select ", "", "1", " + 1"),
        ("select ", "(", "1", " + 1 + 1)"),
        ("select ", "", "a", ".b"),
        ("select ", "case when a then ", "1", " end"),
        ("select ", "(select ", "1", ")"),
        ("", "select * from (", "select 1", ") t"),
        ("", "(", "select 1", ")"),
        ("select * from ", "(", "a", " join b)"),
    ];
    for (start, open, middle, close) in shapes {
        let nested = |depth| parse(&format!("{start}{}{middle}{}", open.repeat(depth), close.repeat(depth)));
        assert!(nested(MAX_DEPTH / 6).is_ok(), "{open}{close}");
        assert!(nested(10 * MAX_DEPTH).unwrap_err().message().contains("nesting deeper"), "{open}{close}");
    }
}

#[test]
fn scripts_are_cut_outside_quotes_and_comments() {
    assert_eq!(texts("-- it's; a note\nselect ';', \"'\", `;`;;\n-- the end"), ["select ';', \"'\", `;`"]);
    assert_eq!(
        texts("set a=b\\;c; select 1 -- one;\nselect -- a; b\n2"),
        ["set a=b;c", "select 1", "select -- a; b\n2"]
    );
    assert_eq!(texts("dfs -rm /a/*; !ls --all; select 'it\\'s;'"), ["dfs -rm /a/*", "!ls --all", "select 'it\\'s;'"]);
    assert_eq!(strip_comments("-- a\nset x='--' -- b"), "set x='--'");
}

#[test]
fn damaged_statements_get_an_error_with_a_place_in_the_text() {
    let lines: Vec<_> =
        SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("--")).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let mut text = random.choice(&lines).unwrap().trim_end_matches(';').to_owned();
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.usize(..6));
            text.replace_range(start..end, random.choice(NOISE).unwrap());
        }
        assert!(split_script(&text).iter().all(|statement| text.get(statement.range.clone()).is_some()), "{text}");
        assert!(strip_comments(&text).len() <= text.len());
        if let Some(span) = parse(&text).err().and_then(|error| error.span()) {
            assert!(text.get(span.start..span.end).is_some(), "{text}");
        }
    }
}
