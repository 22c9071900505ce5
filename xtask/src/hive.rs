//! `cargo xtask hive`: installs real Hive 3.1.3, and runs the tests that need it.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools::{self, conda_create, find, find_conda, provide, tool_folder};
use crate::{build_debug_cli, checks, trunk};

const SOURCES: &str = "tests/hive/server";

pub fn run(shell: &Shell, arguments: &[&str]) -> Result<()> {
    install(shell)?;
    tools::install_pyhive(shell)?;
    match arguments {
        ["--install"] => {
            let assignment = |name| Ok(format!("{name}=\"{}\"", shell.var(name)?));
            let assignments: Result<Vec<_>> = ["SKEP_HIVE", "PYHIVE", "PATH"].map(assignment).into_iter().collect();
            println!("export {}", assignments?.join(" "));
        }
        ["--serve"] => cmd!(shell, "node tests/hive/serve.mjs").run()?,
        files => {
            tools::find_chromium(shell)?;
            build_debug_cli(shell)?;
            trunk(shell, &["build"], &[])?;
            match files {
                [] => checks::node_tests(shell, "tests/hive")?,
                _ => cmd!(shell, "node --test --test-reporter=spec --test-concurrency=1 {files...}").run()?,
            }
        }
    }
    Ok(())
}

/// Sets `SKEP_HIVE` to a folder with `jdk`, `jars` and `classes`, and puts bubblewrap on PATH.
fn install(shell: &Shell) -> Result<()> {
    let home = tool_folder("hive", "3.1.3")?;
    shell.set_var("SKEP_HIVE", &home);
    program_or_package(shell, "bwrap", "bubblewrap")?;

    let stamp = home.join("sources.txt");
    let sources =
        shell.read_file(format!("{SOURCES}/pom.xml"))? + &shell.read_file(format!("{SOURCES}/OneNode.java"))?;
    if shell.read_file(&stamp).is_ok_and(|installed| installed == sources) {
        return Ok(());
    }
    let (jdk, jars, classes) = (home.join("jdk"), home.join("jars"), home.join("classes"));
    // Java 8 is for Hive and Maven alone, so it stays off the caller's PATH.
    let shell = &shell.clone();
    provide(shell, &jdk, "bin/javac", || from_conda(shell, &jdk, "openjdk=8"))?;
    program_or_package(shell, "mvn", "maven")?;
    // Otherwise even a quiet Maven prints escape codes.
    shell.set_var("MAVEN_OPTS", shell.var("MAVEN_OPTS").unwrap_or_default() + " -Djansi.passthrough=true");
    shell.remove_path(&jars)?;
    shell.remove_path(&classes)?;
    cmd!(shell, "mvn --quiet --batch-mode -f {SOURCES}/pom.xml dependency:copy-dependencies -DoutputDirectory={jars}")
        .run()?;

    // HDFS's daemons want a folder for each of their status pages.
    for page in ["hdfs", "datanode", "static"] {
        shell.create_dir(classes.join("webapps").join(page))?;
    }
    // Every job ships the jar that holds Hive's classes, which is 40 MB. From a folder, it ships nothing.
    let unpacking = shell.push_dir(&classes);
    cmd!(shell, "jar xf {jars}/hive-exec-3.1.3.jar").run()?;
    drop(unpacking);
    let class_path = jars.join("*");
    cmd!(shell, "javac -proc:none -cp {class_path} -d {classes} {SOURCES}/OneNode.java").run()?;
    Ok(shell.write_file(stamp, sources)?)
}

fn program_or_package(shell: &Shell, program: &str, package: &str) -> Result<()> {
    if find(shell, program).is_some() {
        return Ok(());
    }
    let folder = tool_folder(package, "any")?;
    provide(shell, &folder, &format!("bin/{program}"), || from_conda(shell, &folder, package))
}

fn from_conda(shell: &Shell, folder: &Path, package: &str) -> Result<()> {
    let conda = find_conda(shell).with_context(|| format!("install micromamba, to get {package} from conda-forge"))?;
    conda_create(shell, &conda, folder, &[package.to_owned()])
}
