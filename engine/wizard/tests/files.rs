//! One table, as different people and programs would save it.

use skep_java::Charset;
use skep_protocol::{CellType, ImportChoices, ImportDraft};
use skep_wizard::{Draft, SAMPLE_BYTES, decode};

const ROWS: &str = "1\t龙井, 明前\t1234.5\t2024-03-28\n2\tAssam\t\\N\t2024-01-02\n";

fn import(file: &[u8], choices: &ImportChoices) -> (ImportDraft, Result<String, String>) {
    let draft = Draft::new("2024 Teas (1).csv", file, choices, &|name| name == "taken");
    let text = decode(file, choices);
    let mut copy = draft.clean_copy(&text);
    let chunks = std::iter::from_fn(|| Some(copy.next_chunk()).filter(|chunk| chunk != &Ok(String::new())));
    let rows = draft.view.problem.clone().map_or_else(|| chunks.collect(), Err);
    (draft.view, rows.map_err(|problem| problem.en))
}

fn plain(file: &str) -> (ImportDraft, Result<String, String>) {
    import(file.as_bytes(), &ImportChoices::default())
}

fn types(draft: &ImportDraft) -> String {
    draft.columns.iter().map(|column| column.cell_type.name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_spelling_gives_the_same_rows() {
    for file in [
        "id,name,price,day\n1,\"龙井, 明前\",1234.5,2024-03-28\n2,Assam,,2024-01-02",
        "\u{feff}id,name,price,day,,\r\n1,\"龙井, 明前\",\"¥1,234.50\",2024/3/28,,\r\n,,,,,\r\n2, Assam ,N/A,2024/1/2,,\r\n",
        "\u{feff}\"id\",name,price,day\n1,\"\u{feff}龙井, 明前\",1234.5,2024-03-28\n\u{feff}\"id\",name,price,day\n\u{feff}2,Assam,,2024-01-02",
        "sep=;\rid;name;price;day\r1;龙井, 明前;1.234,50;28.03.2024\r2;Assam;;02.01.2024\r",
        "Teas\t\t\t\nExported\ttoday\t\t\n\nid\tname\tprice\tday\n1\t龙井, 明前\t1234.5\t3/28/2024 12:00 AM\n2\tAssam\t-\t1/2/2024\n",
        "1|龙井, 明前|1234.5|2024年3月28日\n2|Assam|\\N|2 Jan 2024\n",
        "{\"id\":1,\"name\":\"龙井, 明前\",\"price\":1234.5,\"day\":\"2024-03-28\"}\n{\"day\":\"2024-01-02\",\"id\":2,\"name\":\"Assam\"}",
        "[\n {\n \"id\": 1, \"name\": \"龙井, 明前\", \"price\": 1234.5, \"day\": \"2024-03-28\"},\n {\"id\":2,\"name\":\"Assam\",\"price\":null,\"day\":\"2024-01-02\"}\n]\n",
    ] {
        let (draft, rows) = plain(file);
        assert_eq!((types(&draft).as_str(), rows.as_deref()), ("int string double date", Ok(ROWS)), "{file}");
    }
}

#[test]
fn utf16_is_read_by_its_mark_and_gbk_on_request() {
    let utf16: Vec<u8> = format!("\u{feff}{ROWS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(import(&utf16, &ImportChoices::default()).1.unwrap(), ROWS);
    let mut gbk = Vec::new();
    Charset::named("GBK").unwrap().encode(ROWS, &mut gbk);
    assert!(import(&gbk, &ImportChoices::default()).1.unwrap_err().starts_with("Line 1 is not text in this encoding"));
    assert_eq!(import(&gbk, &ImportChoices { encoding: Some("GBK".into()), ..Default::default() }).1.unwrap(), ROWS);
}

#[test]
fn what_is_ambiguous_is_said_and_can_be_chosen() {
    let file = "day;weight\n01/02/2024;1.234\n";
    let (draft, rows) = plain(file);
    assert_eq!(rows.unwrap(), "01/02/2024\t1234\n");
    assert!(draft.notes[0].en.starts_with("'1.234' on line 2 is read as 1234"));
    assert!(draft.notes[1].en.starts_with("'01/02/2024' on line 2 could have the day or the month first"));
    assert!(plain("day\n45379\n").0.notes[0].en.starts_with("day seems to hold a spreadsheet's day numbers"));
    let choices = ImportChoices { day_first: Some(true), decimal_comma: Some(false), ..Default::default() };
    assert_eq!(import(file.as_bytes(), &choices).1.unwrap(), "2024-02-01\t1.234\n");
}

#[test]
fn no_digit_is_lost() {
    let (draft, rows) = plain("code,card,big,exact\n007,110101199003071234,3000000000,1234567890.123456789\n");
    assert_eq!(types(&draft), "string string bigint decimal");
    assert_eq!(rows.unwrap(), "007\t110101199003071234\t3000000000\t1234567890.123456789\n");
}

#[test]
fn damage_is_named_with_its_line_even_past_the_sample() {
    let many = "1,a\n".repeat(SAMPLE_BYTES / 4);
    let last = SAMPLE_BYTES / 4 + 2;
    for (file, problem) in [
        ("a,b\n1,\"x\n2,y\n".to_owned(), "A quote that opens on line 2 is never closed.".to_owned()),
        ("a,b\n1,x\n\n2,y,z\n3,z\n".into(), "Line 4 has 3 values".into()),
        ("// teas\n{\"a\":1}\n".into(), "Line 1 does not begin a valid JSON object.".into()),
        (format!("a,b\n{many}x,a\n"), format!("'x' on line {last} cannot be stored as int.")),
    ] {
        assert!(plain(&file).1.unwrap_err().starts_with(&problem), "{problem}");
    }
    let choices = ImportChoices { types: vec![(0, CellType::Int)], ..Default::default() };
    assert!(import(b"a\n1.5\n", &choices).1.unwrap_err().starts_with("'1.5' on line 2"));
}

#[test]
fn the_script_survives_any_heading() {
    let (draft, rows) = plain("select,单价,\"x'); drop table t; --\\\",${env:HOME},a b,a-b\n1,2,\"t\tu\nv\\\",4,5,6\n");
    assert_eq!(rows.unwrap(), "1\t2\tt\\\tu\\nv\\\\\t4\t5\t6\n");
    let names: Vec<_> = draft.columns.iter().map(|column| column.name.as_str()).collect();
    assert_eq!(
        (draft.table.as_str(), names),
        ("n2024_teas_1", vec!["select", "col2", "x_drop_table_t", "env_home", "a_b", "a_b_2"])
    );
    let statements = skep_parser::split_script(&draft.script);
    assert!(statements.len() == 2 && !draft.script.contains("${"), "{}", draft.script);
    assert!(statements.iter().all(|statement| skep_parser::parse(&statement.text).is_ok()));
    let choices = ImportChoices { table: Some("Taken".into()), ..Default::default() };
    assert_eq!(import(b"1", &choices).1.unwrap_err(), "There is a table named taken already.");
}

#[test]
fn no_jumble_of_separators_and_digits_panics() {
    let pieces = [
        ",", ";", "\t", "\"", "\n", "\r", "1", "2024", "-", "/", ".", ":", "e", "茶", "月", "{", "}", "[", "\\", " ",
        "(", ")", "PM",
    ];
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let file: String = (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let (draft, rows) = plain(&file);
        assert!(rows.is_err() || draft.rows.iter().all(|row| row.len() == draft.columns.len()), "{file:?}");
    }
}
