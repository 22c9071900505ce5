//! Finds or installs the tools of the build. What is installed goes to one folder for each user, outside the checkout.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";
const CARGO_FUZZ_VERSION: &str = "0.13.2";
const MKDOCS_MATERIAL_VERSION: &str = "9.8.3";
const PYHIVE_VERSION: &str = "0.7.0";
const BINARYEN_VERSION: &str = "121";
/// A version for which conda-forge has both the compiler and the wasm standard library.
const CONDA_RUST_VERSION: &str = "1.96.0";

/// A shell with all that Trunk runs on its PATH.
pub fn for_site(shell: &Shell) -> Result<Shell> {
    let site = for_wasm(shell)?;
    let shell = &site;
    install_trunk(shell)?;
    install_wasm_opt(shell)?;
    install_wasm_bindgen(shell)?;
    install_npm_packages(shell)?;
    Ok(site)
}

/// A shell whose Rust can build wasm. That may be another toolchain, which native builds have no need of.
pub fn for_wasm(shell: &Shell) -> Result<Shell> {
    let wasm = shell.clone();
    install_wasm_target(&wasm)?;
    Ok(wasm)
}

fn install_wasm_target(shell: &Shell) -> Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {WASM_TARGET}").quiet().read()?;
    if Path::new(&libraries).exists() {
        return Ok(());
    }
    let folder = tool_folder("rust", CONDA_RUST_VERSION)?;
    if !folder.exists() && cmd!(shell, "rustup target add {WASM_TARGET}").run().is_ok() {
        return Ok(());
    }
    provide(shell, &folder, "bin/rustc", || {
        let conda = find_conda(shell).with_context(|| {
            format!("rustup could not add {WASM_TARGET}; install micromamba to get it from conda-forge")
        })?;
        let packages = [format!("rust={CONDA_RUST_VERSION}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST_VERSION}")];
        conda_create(shell, &conda, &folder, &packages)
    })?;
    // The outer `cargo run` named its own toolchain in these.
    shell.set_var("CARGO", folder.join("bin/cargo"));
    shell.set_var("RUSTC", folder.join("bin/rustc"));
    Ok(())
}

fn install_trunk(shell: &Shell) -> Result<()> {
    if version_of(shell, "trunk").is_some_and(|version| version == TRUNK_VERSION) {
        return Ok(());
    }
    let folder = tool_folder("trunk", TRUNK_VERSION)?;
    provide(shell, &folder, "bin/trunk", || match find_conda(shell) {
        Some(conda) => conda_create(shell, &conda, &folder, &[format!("trunk={TRUNK_VERSION}")]),
        None => cargo_install(shell, &folder, "trunk", TRUNK_VERSION, "trunk"),
    })
}

fn install_wasm_opt(shell: &Shell) -> Result<()> {
    if version_of(shell, "wasm-opt").is_some_and(|version| version == BINARYEN_VERSION) {
        return Ok(());
    }
    let folder = tool_folder("binaryen", BINARYEN_VERSION)?;
    provide(shell, &folder, "bin/wasm-opt", || match find_conda(shell) {
        Some(conda) => conda_create(shell, &conda, &folder, &[format!("binaryen={BINARYEN_VERSION}")]),
        // The same program, itself compiled to wasm, and so several times slower.
        None => Ok(cmd!(shell, "npm install --global --prefix {folder} binaryen@{BINARYEN_VERSION}").run()?),
    })
}

/// The program must be the very version of the library in Cargo.lock.
fn install_wasm_bindgen(shell: &Shell) -> Result<()> {
    let package = cmd!(shell, "cargo pkgid wasm-bindgen").quiet().read()?;
    let (_, version) = package.rsplit_once('@').context("cargo pkgid named no version of wasm-bindgen")?;
    if version_of(shell, "wasm-bindgen").is_some_and(|found| found == version) {
        return Ok(());
    }
    let folder = tool_folder("wasm-bindgen", version)?;
    provide(shell, &folder, "bin/wasm-bindgen", || {
        cargo_install(shell, &folder, "wasm-bindgen-cli", version, "wasm-bindgen")
    })
}

pub fn install_cargo_fuzz(shell: &Shell) -> Result<()> {
    let folder = tool_folder("cargo-fuzz", CARGO_FUZZ_VERSION)?;
    provide(shell, &folder, "bin/cargo-fuzz", || {
        cargo_install(shell, &folder, "cargo-fuzz", CARGO_FUZZ_VERSION, "cargo-fuzz")
    })
}

/// Sets `MKDOCS`, for the test that embeds Skep in a real site. It stays off PATH, as its folder has a Python too.
pub fn install_mkdocs(shell: &Shell) -> Result<()> {
    let folder = tool_folder("mkdocs-material", MKDOCS_MATERIAL_VERSION)?;
    let packages = [&format!("mkdocs-material=={MKDOCS_MATERIAL_VERSION}"), "mkdocs<2"];
    provide(&shell.clone(), &folder, "bin/mkdocs", || pip_install(shell, &folder, &packages))?;
    shell.set_var("MKDOCS", folder.join("bin/mkdocs"));
    Ok(())
}

/// Sets `PYHIVE` to a Python that has PyHive, for the tests of the server.
pub fn install_pyhive(shell: &Shell) -> Result<()> {
    let folder = tool_folder("pyhive", PYHIVE_VERSION)?;
    let packages = [&format!("pyhive=={PYHIVE_VERSION}"), "thrift==0.25.0", "thrift-sasl==0.4.3", "pure-sasl==0.6.2"];
    provide(&shell.clone(), &folder, "installed", || {
        pip_install(shell, &folder, &packages)?;
        Ok(shell.write_file(folder.join("installed"), "")?)
    })?;
    shell.set_var("PYHIVE", folder.join("bin/python"));
    Ok(())
}

fn pip_install(shell: &Shell, folder: &Path, packages: &[&str]) -> Result<()> {
    let python = find(shell, "python3").context("The tests need Python 3, with its venv module")?;
    cmd!(shell, "{python} -m venv {folder}").run()?;
    Ok(cmd!(shell, "{folder}/bin/pip install --quiet {packages...}").run()?)
}

pub fn install_npm_packages(shell: &Shell) -> Result<()> {
    let stamp = "node_modules/.installed-lock.json";
    let lock = shell.read_file("package-lock.json")?;
    if shell.read_file(stamp).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    let npm = find(shell, "npm").context("Skep's build needs Node.js 20 or later, with npm")?;
    cmd!(shell, "{npm} ci --ignore-scripts").run()?;
    Ok(shell.write_file(stamp, lock)?)
}

/// Sets `CHROMIUM` for the browser tests.
pub fn find_chromium(shell: &Shell) -> Result<()> {
    find_browser(shell, "CHROMIUM", &["chromium", "chromium-browser", "google-chrome"])
}

/// Sets `FIREFOX` for the browser tests.
pub fn find_firefox(shell: &Shell) -> Result<()> {
    find_browser(shell, "FIREFOX", &["firefox-esr", "firefox"])
}

/// The first of `names` is also Debian's package.
fn find_browser(shell: &Shell, variable: &str, names: &[&str]) -> Result<()> {
    let found = match shell.var(variable) {
        Ok(setting) => find(shell, &setting),
        Err(_) => names.iter().find_map(|name| find(shell, name)),
    };
    let Some(program) = found else {
        bail!("A browser is missing. Run `sudo apt-get install {}`, or set {variable} to its path.", names[0]);
    };
    shell.set_var(variable, program);
    Ok(())
}

pub fn tool_folder(name: &str, version: &str) -> Result<PathBuf> {
    let cache = match env::var_os("XDG_CACHE_HOME") {
        Some(cache) => PathBuf::from(cache),
        None => env::home_dir().context("set HOME or XDG_CACHE_HOME, for the build's tools")?.join(".cache"),
    };
    Ok(cache.join("skep").join(format!("{name}-{version}")))
}

/// Runs `install` unless `folder` has `program`, and puts the folder's programs first on PATH.
pub fn provide(shell: &Shell, folder: &Path, program: &str, install: impl FnOnce() -> Result<()>) -> Result<()> {
    if !folder.join(program).exists() {
        // An interrupted installation would be in the way.
        shell.remove_path(folder)?;
        install()?;
    }
    let path = shell.var_os("PATH").unwrap_or_default();
    let bin = folder.join("bin");
    let others = env::split_paths(&path).filter(|entry| *entry != bin);
    shell.set_var("PATH", env::join_paths([bin.clone()].into_iter().chain(others))?);
    Ok(())
}

pub fn find(shell: &Shell, program: &str) -> Option<PathBuf> {
    which::which_in(program, shell.var_os("PATH"), shell.current_dir()).ok()
}

fn version_of(shell: &Shell, program: &str) -> Option<String> {
    let program = find(shell, program)?;
    let line = cmd!(shell, "{program} --version").quiet().read().ok()?;
    line.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit())).map(str::to_owned)
}

pub fn find_conda(shell: &Shell) -> Option<PathBuf> {
    ["micromamba", "mamba", "conda"].iter().find_map(|name| find(shell, name))
}

pub fn conda_create(shell: &Shell, conda: &Path, folder: &Path, packages: &[String]) -> Result<()> {
    Ok(cmd!(shell, "{conda} create --yes --quiet --prefix {folder} --override-channels -c conda-forge {packages...}")
        .run()?)
}

fn cargo_install(shell: &Shell, folder: &Path, package: &str, version: &str, program: &str) -> Result<()> {
    // Full optimisation would add minutes to the first build and save seconds of each later one.
    let _level = shell.push_env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1");
    Ok(cmd!(shell, "cargo install --locked {package} --version {version} --bin {program} --root {folder}").run()?)
}
