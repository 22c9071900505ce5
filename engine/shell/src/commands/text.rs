//! Feeding the text filters, and `tee` and the editors.

use skep_error::{Error, text};
use skep_filters::{Filter, Input, Options};

use crate::Event;
use crate::interpreter::{Flow, Interpreter, Source, check_size, failed};

impl Interpreter<'_, '_> {
    pub(super) async fn filter(&mut self, name: &str, mut filter: Filter) -> Flow {
        let paths = match std::mem::take(&mut filter.files) {
            paths if !paths.is_empty() => paths,
            _ if filter.in_place => return Err(failed("no input files")),
            _ => vec!["-".into()],
        };
        let (mut contents, mut status) = (Vec::new(), 0);
        let lengths = paths.iter().filter_map(|path| Some(self.place(path).status(self.session.files())?.length));
        check_size(lengths.sum::<u64>().try_into().unwrap_or(usize::MAX))?;
        for path in &paths {
            self.checkpoint().await?;
            match if path == "-" { self.io.stdin.read() } else { self.read_file(path).await } {
                Ok(bytes) => contents.push((path.as_str(), bytes)),
                Err(stop) => status = self.reported(name, Err(stop))?,
            }
        }
        let inputs: Vec<_> = contents
            .iter()
            .map(|(path, bytes)| Input { name: Some(*path).filter(|path| *path != "-"), bytes })
            .collect();
        for group in inputs.chunks(if filter.in_place { 1 } else { inputs.len().max(1) }) {
            let mut out = Vec::new();
            status = status.max(filter.apply(group, &mut out)?);
            match group[0].name.filter(|_| filter.in_place) {
                Some(path) => self.write_file(&self.place(path), &out, false).await?,
                None => self.print(out)?,
            }
        }
        Ok(status)
    }

    pub(super) async fn tee(&mut self, arguments: &[String]) -> Flow {
        let (options, bytes) = (Options::parse("a,append", arguments)?, self.io.stdin.read()?);
        self.print(&bytes)?;
        for path in options.operands.iter().filter(|path| *path != "/dev/null") {
            let place = self.place(path);
            place.check_writable(self.session.files())?;
            self.write_file(&place, &bytes, options.has("a")).await?;
        }
        Ok(0)
    }

    pub(super) fn edit(&mut self, arguments: &[String]) -> Flow {
        let path = arguments
            .iter()
            .find(|word| !word.starts_with(['+', '-']))
            .ok_or_else(|| failed("give the name of a file"))?;
        let place = self.place(path);
        place.check_writable(self.session.files())?;
        if !matches!(self.io.stdin, Source::Terminal) || self.session.files().is_on_host(&place.uri) {
            let hint = text!("Write the file with: cat > {path} <<EOF", "可以这样写入文件：cat > {path} <<EOF");
            return Err(Error::command("the editor opens only from the page's terminal").with_hint(hint).into());
        }
        (self.output)(Event::Edit(&place.uri));
        Ok(0)
    }
}
