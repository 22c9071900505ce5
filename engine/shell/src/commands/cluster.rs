//! `hadoop`, `hdfs`, and the commands that would start a cluster's daemons.

use skep_error::{Error, text};

use crate::interpreter::{Flow, Interpreter};

impl Interpreter<'_, '_> {
    pub(super) async fn hadoop(&mut self, name: &str, arguments: &[String]) -> Flow {
        let words: Vec<_> = arguments.iter().map(String::as_str).collect();
        match (name, words.as_slice()) {
            ("hadoop", ["fs", ..]) | (_, ["dfs", ..]) => self.dfs(&arguments[1..]).await,
            (_, ["fsck", rest @ ..]) => self.fsck(rest).await,
            (_, ["version"]) => self.version("Hadoop 3.1"),
            (_, ["dfsadmin", "-safemode", "get" | "leave" | "wait"]) => self.say("Safe mode is OFF"),
            (_, ["namenode" | "datanode" | "secondarynamenode" | "--daemon", ..]) => self.nothing_to_start(),
            _ => {
                let problem =
                    words.first().map_or("give a command".into(), |command| format!("Skep does not support {command}"));
                let hint =
                    text!("Files are reached with hadoop fs or hdfs dfs.", "操作文件请使用 hadoop fs 或 hdfs dfs。");
                Err(Error::command(problem).with_hint(hint).into())
            }
        }
    }

    async fn dfs(&mut self, arguments: &[String]) -> Flow {
        let stdin = if arguments.iter().any(|argument| argument == "-") { self.io.stdin.read()? } else { Vec::new() };
        let zone = self.zone();
        let report =
            self.session.change_files(async |files| skep_dfs::run(arguments, &stdin, files, &zone).await).await?;
        self.print(report.stdout)?;
        report.stderr.iter().for_each(|line| self.warn(line));
        report.hint.iter().for_each(|hint| self.notice(hint));
        Ok(report.status)
    }

    pub fn version(&mut self, imitated: &str) -> Flow {
        self.say(&format!("Skep {}, which follows {imitated}", env!("CARGO_PKG_VERSION")))
    }

    pub fn nothing_to_start(&mut self) -> Flow {
        self.notice(&text!(
            "There is nothing to start, stop or set up here: HDFS, the metastore and beeline are always ready. \
             For JDBC from other programs, the native skep has `skep hiveserver2`.",
            "这里没有需要启动、停止或初始化的服务：HDFS、metastore 和 beeline 随时可用。\
             如需从其他程序通过 JDBC 连接，请使用本机版 skep 的 `skep hiveserver2`。"
        ));
        Ok(0)
    }
}
