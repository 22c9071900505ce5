//! A file given to the import wizard. The input's first line is the file's name.

use skep_protocol::{Arrangement, Disk, FileLayout, ImportChoices, Location, Reply, Request, Window};

use crate::sandbox::Sandbox;

const FILES: [&str; 6] = [
    "teas.csv\nid,name,price,day\n1,\"龙井, 明前\",\"¥1,234.50\",2024/3/28\r\n2,'Assam',N/A,2024/1/2\r\n",
    "成绩 (1).csv\nsep=;\r学号;select;x'); drop table t; --\r007;1.234,50;28.03.2024 10:30\r8;(3);\r",
    "${env:HOME}.tsv\nTeas\t\n\n${hiveconf:a}\t`b`\ttrue\n\"t\tu\nv\\\"\t\\N\tfalse\n",
    "a'b;c.txt\n1|x|1e5|2024年3月28日\n2|y|1234567890.123456789|2 Jan 2024\n",
    "rows.json\n{\"id\":1,\"tags\":[\"a\",{\"b\":null}]}\n{\"day\":\"2024-01-02 3:04 PM\",\"id\":2}",
    "_rows*.json\n[\n {\"a b\": \"\\u0000x\", \"a-b\": 1.5},\n {\"\": true}\n]\n",
];

pub fn seeds() -> Vec<Vec<u8>> {
    FILES.map(Vec::from).into()
}

/// A draft with no problem becomes two statements that succeed, and a table with the rows that the preview showed.
pub fn check(input: &[u8]) {
    let (name, bytes) = input.split_at(input.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    let file = Location::new(Disk::Local, format!("/root/{}", String::from_utf8_lossy(name).trim().replace('/', "")));
    let (mut sandbox, choices) = (Sandbox::new(), ImportChoices::default());
    if sandbox.write(&file.path, bytes).is_err() {
        return;
    }
    let request = Request::DraftImport { file: file.clone(), choices: choices.clone() };
    let Ok(Reply::ImportDraft(draft)) = sandbox.ask(request) else { panic!("the file has no draft") };
    let Ok(Reply::ImportPrepared { script, table }) = sandbox.ask(Request::PrepareImport { file, choices }) else {
        return assert!(draft.problem.is_some(), "the draft named no problem, yet the import was refused");
    };
    let failures: Vec<_> = sandbox.run(&script).into_iter().map(|outcome| outcome.failure).collect();
    assert_eq!(failures, [None, None], "{script}");
    if draft.layout == FileLayout::SelfDescribing {
        return;
    }

    let Ok(Reply::Sample(result)) = sandbox.ask(Request::Sample { table }) else { panic!("the table cannot be read") };
    let window = Window { rows: 0..draft.rows.len() as u32, columns: 0..draft.columns.len() as u32 };
    let request = Request::Rows { result: result.id, arrangement: Arrangement::default(), window };
    let Ok(Reply::Rows(stored)) = sandbox.ask(request) else { panic!("the rows are gone") };
    assert_eq!(stored.cells.len(), draft.rows.len());
    for (stored, shown) in stored.cells.iter().zip(&draft.rows) {
        for ((stored, shown), column) in stored.iter().zip(shown).zip(&draft.columns) {
            // Hive spells other types its own way, and the grid shortens long text.
            let is_verbatim =
                column.cell_type.name() == "string" && shown.as_ref().is_some_and(|text| text.len() < 200);
            assert!(
                if is_verbatim { stored == shown } else { stored.is_some() == shown.is_some() },
                "{stored:?} {shown:?}"
            );
        }
    }
}
