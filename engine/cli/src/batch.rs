//! `--batch`: one statement in and one answer out, each a line of JSON.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};
use skep_driver::Session;

#[derive(Deserialize)]
struct Request {
    sql: String,
}

#[derive(Default, Serialize)]
struct Reply {
    stdout: String,
    log: String,
    error: Option<String>,
}

pub async fn serve(session: &mut Session) -> io::Result<()> {
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let reply = match serde_json::from_slice::<Request>(&line) {
            Ok(request) => {
                let outcome = session.execute(&request.sql, &mut |_| {}).await;
                let language = session.client.language();
                Reply {
                    stdout: outcome.output.stdout(),
                    log: outcome.stderr(language),
                    error: outcome.error_report(language),
                }
            }
            Err(cause) => Reply {
                error: Some(format!("Expected a line like {{\"sql\": \"SELECT 1\"}}: {cause}")),
                ..Reply::default()
            },
        };
        io::stdout().write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    }
    Ok(())
}
