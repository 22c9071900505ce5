//! Choosing among statements, and the short ones.

use skep_error::{Error, Result};

use super::Parser;
use crate::ast::{
    Analyze, AnalyzeKind, Authorization, Ddl, Explain, ExplainOption, Export, Import, Load, Statement, TableKind,
    Transaction,
};
use crate::tokens::Kind;

pub(super) const DDL: &str = "ddl statement";

impl From<Ddl> for Statement {
    fn from(ddl: Ddl) -> Self {
        Self::Ddl(Box::new(ddl))
    }
}

impl From<Authorization> for Statement {
    fn from(authorization: Authorization) -> Self {
        Self::Authorization(Box::new(authorization))
    }
}

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Result<Statement> {
        if !self.eat("explain") {
            return self.executable("");
        }
        let mut options = Vec::new();
        while let Some(option) = self.explain_option() {
            options.push(option);
        }
        Ok(Statement::Explain(Box::new(Explain { options, statement: self.executable("explain statement")? })))
    }

    fn explain_option(&mut self) -> Option<ExplainOption> {
        let option = match self.word() {
            "extended" => ExplainOption::Extended,
            "formatted" => ExplainOption::Formatted,
            "dependency" => ExplainOption::Dependency,
            "logical" => ExplainOption::Logical,
            "authorization" => ExplainOption::Authorization,
            "analyze" if self.word_at(1) != "table" => ExplainOption::Analyze,
            "reoptimization" => ExplainOption::Reoptimization,
            "locks" => ExplainOption::Locks,
            "ast" => ExplainOption::Ast,
            "rewrite" => ExplainOption::Rewrite,
            "vectorization" => ExplainOption::Vectorization,
            _ => return None,
        };
        self.advance();
        if option == ExplainOption::Vectorization {
            self.eat("only");
            _ = ["summary", "operator", "expression", "detail"].iter().any(|level| self.eat(level));
        }
        Some(option)
    }

    fn executable(&mut self, rule: &'static str) -> Result<Statement> {
        self.rule = "statement";
        Ok(match self.word() {
            "with" | "from" | "select" | "map" | "reduce" | "insert" | "(" => self.query_or_insert()?,
            "load" => Statement::Load(Box::new(self.within("load statement", Self::load)?)),
            "export" => Statement::Export(Box::new(self.within("export statement", Self::export)?)),
            "import" => Statement::Import(Box::new(self.within("import statement", Self::import)?)),
            "analyze" => Statement::Analyze(Box::new(self.within("analyze statement", Self::analyze)?)),
            "update" => Statement::Update(Box::new(self.within("update statement", Self::update)?)),
            "delete" => Statement::Delete(Box::new(self.within("delete statement", Self::delete)?)),
            "merge" => Statement::Merge(Box::new(self.within("MERGE statement", Self::merge)?)),
            "create" => self.create()?,
            "alter" => self.within("alter statement", Self::alter)?,
            "drop" => self.drop_statement()?,
            "show" => self.within("show statement", Self::show)?,
            "describe" | "desc" => Ddl::Describe(self.within("describe statement", Self::describe)?).into(),
            "grant" | "revoke" => self.grant_or_revoke()?.into(),
            "truncate" => self.within("truncate table statement", Self::truncate)?.into(),
            "msck" => self.within("metastore check statement", Self::msck)?.into(),
            "repl" => return Err(self.unsupported("replication")),
            "kill" => return Err(self.unsupported("KILL QUERY")),
            _ if self.eat("use") => Ddl::Use(self.within("switch database statement", Self::ident)?).into(),
            _ if self.eat("set role") => self.set_role()?.into(),
            _ if self.begins("reload function")? => Ddl::ReloadFunctions.into(),
            "start" | "commit" | "rollback" | "set" | "abort" | "lock" | "unlock" => {
                Statement::Transaction(self.transaction()?)
            }
            _ => return Err(self.unrecognized(rule)),
        })
    }

    pub(super) fn unsupported(&self, what: &str) -> Error {
        Error::unsupported(what).about(self.span())
    }

    /// Resource plans, triggers, pools and mappings, which need LLAP.
    pub(super) fn refuse_workload_management(&self) -> Result<()> {
        let is_mapping = self.word_at(2) == "mapping" && matches!(self.word_at(1), "user" | "group" | "application");
        if is_mapping || matches!(self.word_at(1), "resource" | "trigger" | "pool") {
            return Err(self.unsupported("workload management"));
        }
        Ok(())
    }

    fn load(&mut self) -> Result<Load> {
        self.expect("load data")?;
        let local = self.eat("local");
        self.expect("inpath")?;
        let path = self.quoted_string()?;
        let overwrite = self.eat("overwrite");
        self.expect("into table")?;
        let target = self.table_or_partition()?;
        let input_format = self.after("inputformat", |parser| {
            let input = parser.string()?;
            parser.expect("serde")?;
            Ok((input, parser.string()?))
        })?;
        Ok(Load { local, path, overwrite, target, input_format })
    }

    fn export(&mut self) -> Result<Export> {
        self.expect("export table")?;
        let source = self.table_or_partition()?;
        self.expect("to")?;
        let path = self.quoted_string()?;
        if self.is("for") {
            return Err(self.unsupported("replication"));
        }
        Ok(Export { source, path })
    }

    fn import(&mut self) -> Result<Import> {
        self.advance();
        let external = self.begins("external table")?;
        let target = (external || self.eat("table")).then(|| self.table_or_partition()).transpose()?;
        self.expect("from")?;
        Ok(Import { external, target, path: self.quoted_string()?, location: self.location()? })
    }

    fn analyze(&mut self) -> Result<Analyze> {
        self.expect("analyze table")?;
        let target = self.table_or_partition()?;
        let kind = if !self.begins("compute statistics")? {
            self.expect("cache metadata")?;
            AnalyzeKind::CacheMetadata
        } else if self.begins("for columns")? {
            AnalyzeKind::Columns(if self.at_name() { self.list(Self::column_name)? } else { Vec::new() })
        } else if self.eat("noscan") {
            AnalyzeKind::NoScan
        } else {
            AnalyzeKind::Table
        };
        Ok(Analyze { target, kind })
    }

    fn drop_statement(&mut self) -> Result<Statement> {
        self.refuse_workload_management()?;
        self.advance();
        self.rule = "drop statement";
        let ddl = if let Some(kind) = self.table_kind() {
            let (if_exists, name) = (self.if_exists()?, self.table_name()?);
            Ddl::Drop { kind, name, if_exists, purge: kind == TableKind::Table && self.eat("purge") }
        } else if self.eat_database() {
            self.rule = "drop database statement";
            let (if_exists, name) = (self.if_exists()?, self.ident()?);
            Ddl::DropDatabase { name, if_exists, cascade: self.cascade() }
        } else if self.eat("temporary macro") {
            Ddl::DropMacro { if_exists: self.if_exists()?, name: self.ident()? }
        } else if self.is("function") || self.is("temporary function") {
            let temporary = self.eat("temporary");
            self.advance();
            Ddl::DropFunction { temporary, if_exists: self.if_exists()?, name: self.table_name()? }
        } else if self.eat("role") {
            return Ok(Authorization::DropRole(self.within("drop role", Self::ident)?).into());
        } else {
            return Err(self.unrecognized_after(DDL));
        };
        Ok(ddl.into())
    }

    pub(super) fn table_kind(&mut self) -> Option<TableKind> {
        let kinds = [
            ("table", TableKind::Table),
            ("view", TableKind::View),
            ("materialized view", TableKind::MaterializedView),
        ];
        kinds.into_iter().find_map(|(phrase, kind)| self.eat(phrase).then_some(kind))
    }

    fn truncate(&mut self) -> Result<Ddl> {
        self.expect("truncate table")?;
        let target = self.table_or_partition()?;
        Ok(Ddl::Truncate { target, columns: self.after("columns", Self::column_names)?.unwrap_or_default() })
    }

    fn msck(&mut self) -> Result<Ddl> {
        self.advance();
        let repair = self.eat("repair");
        if !self.is("table") && self.kind() != Kind::End {
            return Err(self.unrecognized(self.rule));
        }
        let table = self.after("table", Self::table_name)?;
        let mode = self.word();
        if matches!(mode, "add" | "drop" | "sync") {
            self.advance();
            self.expect("partitions")?;
        }
        Ok(Ddl::Msck { repair, table, add: mode != "drop", drop: matches!(mode, "drop" | "sync") })
    }

    fn transaction(&mut self) -> Result<Transaction> {
        let word = self.taken(self.word());
        Ok(match word {
            "start" => {
                self.expect("transaction")?;
                while ["isolation level snapshot", "read only", "read write"].iter().any(|mode| self.eat(mode)) {
                    self.eat(",");
                }
                Transaction::Start
            }
            "commit" | "rollback" => {
                self.eat("work");
                if word == "commit" { Transaction::Commit } else { Transaction::Rollback }
            }
            "set" => {
                self.expect("autocommit")?;
                let on = self.eat("true");
                if !on {
                    self.expect("false")?;
                }
                Transaction::SetAutocommit(on)
            }
            "abort" => {
                self.expect("transactions")?;
                let mut ids = vec![self.number()?];
                while self.kind() == Kind::Number {
                    ids.push(self.number()?);
                }
                Transaction::Abort(ids)
            }
            "lock" if self.eat_database() => {
                Transaction::LockDatabase { name: self.ident()?, exclusive: self.lock_mode()? }
            }
            "unlock" if self.eat_database() => Transaction::UnlockDatabase(self.ident()?),
            _ if !self.eat("table") => return Err(self.unrecognized_after(DDL)),
            _ => {
                let (table, partition) = (self.table_name()?, self.optional_partition()?);
                match word {
                    "lock" => Transaction::LockTable { table, partition, exclusive: self.lock_mode()? },
                    _ => Transaction::UnlockTable { table, partition },
                }
            }
        })
    }

    fn lock_mode(&mut self) -> Result<bool> {
        match self.word() {
            word @ ("shared" | "exclusive") => Ok(self.taken(word == "exclusive")),
            _ => Err(self.unrecognized("lock mode")),
        }
    }
}
