//! The statements that bring in the user's JavaScript: CREATE TEMPORARY FUNCTION, COMPILE and TRANSFORM.

mod declaration;
mod files;

use skep_error::{Class, Error, Result, text};
use skep_filters::javascript_command;
use skep_functions::scripts::{Role, Script, ScriptFile, Scripts, call_name, simple_name};
use skep_hdfs::{Disk, Uri};
use skep_parser::ast::{CreateFunction, ResourceKind};
use skep_plan::jobs::Plan;
use skep_plan::operator::OperatorKind;
use skep_types::Column;

use crate::execution::Execution;

/// Where COMPILE puts its files, on the local disk.
const COMPILED: &str = "/tmp/compiled";

fn function_task(message: impl Into<String>) -> Error {
    Error::execution("FunctionTask", 1, message)
}

impl Execution<'_, '_> {
    pub async fn create_function(&mut self, statement: &CreateFunction) -> Result<()> {
        let CreateFunction { name, temporary, class, resources } = statement;
        if *temporary && name.database.is_some() {
            let message = "Temporary function cannot be created with a qualified name.";
            return Err(Error::semantic(message).about(name.span()));
        }
        let mut added = self.session.client.files.clone();
        for (kind, path) in resources {
            if *kind != ResourceKind::File {
                return Err(function_task("").about(path.span).with_hint(files::no_java()));
            }
            if !self.session.files().exists(&self.session.files().resolve(&path.value, Disk::Local)?) {
                let message = format!("{} does not exist", path.value);
                return Err(Error::execution("FunctionTask", -101, message).about(path.span));
            }
            added.insert(path.value.clone());
        }
        let file = match files::declaring(self.session.files(), &added, simple_name(&class.value)).await? {
            Ok(file) => file,
            Err(hint) => {
                let ((database, name), written) = (self.with_ddl(|cx| cx.qualify(name)), &class.value);
                self.log(match temporary {
                    true => format!("FAILED: Class {written} not found"),
                    false => format!("Failed to register {database}.{name} using class {written}"),
                });
                return Err(function_task("").about(class.span).with_hint(hint));
            }
        };
        if !temporary {
            return Err(Error::unsupported("permanent functions").about(name.span()).with_hint(text!(
                "Write CREATE TEMPORARY FUNCTION. Such a function lasts for the session.",
                "请写成 CREATE TEMPORARY FUNCTION，这样的函数在本次会话内有效。"
            )));
        }
        let about_class = |error: Error| match error.class() {
            Class::Fetch | Class::Execution { .. } => error.with_class(function_task("").class().clone()),
            _ => error,
        };
        let declared = self.inspect(&file, Some(&class.value)).await.map_err(about_class)?;
        let class = declaration::read(&class.value, &file, &declared).map_err(|error| error.about(class.span))?;
        let client = &mut self.session.client;
        client.files = added;
        client.catalog.remove_macro(&name.name.name);
        client.catalog.functions.insert(Script { name: call_name(&name.name.name), file, role: Role::Function(class) });
        Ok(())
    }

    /// ``COMPILE `code` AS JAVASCRIPT NAMED f.js`` writes the file and adds it.
    pub async fn compile_script(&mut self, arguments: &str) -> Result<()> {
        let usage = || Error::command("Usage: compile `some code here` AS JAVASCRIPT NAMED something.js");
        let (code, rest) = arguments.strip_prefix('`').and_then(|code| code.rsplit_once('`')).ok_or_else(usage)?;
        let [r#as, language, named, name] = rest.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(usage());
        };
        if !language.eq_ignore_ascii_case("javascript") {
            let what = format!("compiling {language}, as it has no Java virtual machine");
            return Err(Error::unsupported(what).with_hint(text!(
                "Write JavaScript instead: COMPILE `..` AS JAVASCRIPT NAMED f.js.",
                "请改用 JavaScript：COMPILE `..` AS JAVASCRIPT NAMED f.js。"
            )));
        }
        let is_plain_name = name.ends_with(".js") && !name.contains(['/', ':']);
        if !r#as.eq_ignore_ascii_case("as") || !named.eq_ignore_ascii_case("named") || !is_plain_name {
            return Err(usage());
        }
        let uri = Uri::local(COMPILED).join(name);
        // Hive's console needs each `;` in the code escaped.
        let file = files::checked(&uri, code.replace("\\;", ";").into_bytes())?;
        let in_code = |error: Error| match error.class() {
            Class::Fetch | Class::Execution { .. } => error.with_class(Class::System),
            _ => error,
        };
        self.inspect(&file, None).await.map_err(in_code)?;
        self.session.change_files(async |files| Ok(files.write(&uri, file.source.as_bytes()).await?)).await?;
        self.log(format!("Added resources: [{}]", uri.path()));
        self.session.client.files.insert(uri.path().into());
        Ok(())
    }

    /// Has a task load the file, and say what the class declares.
    async fn inspect(&mut self, file: &ScriptFile, class: Option<&str>) -> Result<Column> {
        let role = Role::Declaration(class.map(String::from));
        let mut only = Scripts::default();
        only.insert(Script { name: "declaration".into(), file: file.clone(), role });
        let catalog = &mut self.session.client.catalog;
        let (functions, macros) =
            (std::mem::replace(&mut catalog.functions, only), std::mem::take(&mut catalog.macros));

        let mut unseen = |_: crate::Event| {};
        let mut query = Execution::new(self.session, &mut unseen, self.depth);
        let no_job = [("hive.fetch.task.conversion", "more")];
        let output = Box::pin(query.run_rewritten("select declaration()".into(), &no_job)).await;
        let log = query.outcome.log;

        let catalog = &mut self.session.client.catalog;
        (catalog.functions, catalog.macros) = (functions, macros);
        log.into_iter().for_each(|line| self.log(line));
        let column = output?.batches.first().and_then(|batch| batch.columns.first().cloned());
        column.ok_or_else(|| function_task(format!("{} gave no answer", file.name)))
    }

    /// Adds the programs that the plan's TRANSFORMs run, and says if a function is older than its file.
    pub async fn attach_scripts(&mut self, plan: &Plan, scripts: &mut Scripts) -> Result<()> {
        for script in skep_scheduler::scripts_called_by(&plan.operators, scripts).0 {
            if script.class().is_some() && files::has_changed(self.session.files(), &script.file).await {
                let (file, name) = (&script.file.name, script.written_name());
                self.notice(text!(
                    "{file} has changed. To use the new code, run CREATE TEMPORARY FUNCTION {name} again.",
                    "{file} 已被修改。要使用新代码，请重新执行 CREATE TEMPORARY FUNCTION {name}。"
                ));
            }
        }
        for operator in &plan.operators {
            if let OperatorKind::Script(call) = &operator.kind
                && let Some((path, arguments)) = javascript_command(&call.command)
            {
                let file = files::program(self.session.files(), &self.session.client.files, &path).await?;
                scripts.insert(Script { name: call.command.clone(), file, role: Role::Program(arguments) });
            }
        }
        Ok(())
    }
}
