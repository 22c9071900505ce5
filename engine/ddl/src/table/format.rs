//! ROW FORMAT and STORED AS, turned into the class names and properties that the metastore keeps.

use skep_error::{Error, Result, did_you_mean, text};
use skep_parser::ast::{self, Delimiters, FileFormat, RowFormat};
use skep_settings::{Settings, keys};
use skep_types::StorageFormat;

use super::serde;

/// A name that can follow STORED AS.
struct Known {
    name: &'static str,
    input: &'static str,
    output: &'static str,
    /// Where the format brings its own.
    serde: Option<&'static str>,
}

const ORC_INPUT: &str = "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat";
const SEQUENCE_OUTPUT: &str = "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat";

const KNOWN: [Known; 6] = [
    Known { name: "textfile", input: StorageFormat::TEXT_INPUT, output: StorageFormat::TEXT_OUTPUT, serde: None },
    Known {
        name: "sequencefile",
        input: "org.apache.hadoop.mapred.SequenceFileInputFormat",
        output: SEQUENCE_OUTPUT,
        serde: None,
    },
    Known {
        name: "rcfile",
        input: "org.apache.hadoop.hive.ql.io.RCFileInputFormat",
        output: "org.apache.hadoop.hive.ql.io.RCFileOutputFormat",
        serde: None,
    },
    Known {
        name: "orc",
        input: ORC_INPUT,
        output: "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat",
        serde: Some(serde::ORC),
    },
    Known {
        name: "parquet",
        input: "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
        output: "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat",
        serde: Some(serde::PARQUET),
    },
    Known {
        name: "avro",
        input: "org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat",
        output: "org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat",
        serde: Some(serde::AVRO),
    },
];

pub fn is_orc(format: &StorageFormat) -> bool {
    format.input_format == ORC_INPUT
}

pub fn is_columnar(format: &StorageFormat) -> bool {
    is_orc(format) || format.input_format.ends_with(".RCFileInputFormat")
}

/// The format of a new table.
pub fn of_new_table(settings: &Settings, storage: &ast::Storage, external: bool) -> Result<StorageFormat> {
    let managed = !external && !settings.is(keys::DEFAULT_FILE_FORMAT_MANAGED, "none");
    let default = settings.get(if managed { keys::DEFAULT_FILE_FORMAT_MANAGED } else { keys::DEFAULT_FILE_FORMAT });
    storage_format(settings, storage.row_format.as_ref(), storage.file_format.as_ref(), &default)
}

/// `default` names the file format that applies without STORED AS, such as `textfile`.
pub fn storage_format(
    settings: &Settings,
    row_format: Option<&RowFormat>,
    file_format: Option<&FileFormat>,
    default: &str,
) -> Result<StorageFormat> {
    let mut format = StorageFormat::text();
    match file_format {
        Some(file_format) => set_file_format(settings, &mut format, file_format)?,
        None => set_named(settings, &mut format, default)?,
    }
    match row_format {
        Some(RowFormat::Delimited(delimiters)) => set_delimiters(&mut format, delimiters)?,
        Some(RowFormat::Serde { class, properties }) => {
            format.serde = class.clone();
            format.properties.extend(properties.iter().cloned());
        }
        None => {}
    }
    Ok(format)
}

/// Sets the input and output formats, and the SerDe that goes with them.
pub fn set_file_format(settings: &Settings, format: &mut StorageFormat, file_format: &FileFormat) -> Result<()> {
    match file_format {
        FileFormat::Named(name) => set_named(settings, format, &name.name).map_err(|error| error.about(name.span)),
        FileFormat::Classes { input, output, serde } => {
            format.input_format = input_class(input)?.into();
            format.output_format = output_class(output)?.into();
            if let Some(serde) = serde {
                format.serde = serde.clone();
            }
            Ok(())
        }
        FileFormat::Handler { class, .. } => Err(Error::unsupported(format!("the storage handler {class}")).with_hint(text!(
            "A handler is Java code that talks to another system. Export that data to a file, and LOAD it into a table.",
            "存储处理器是连接其他系统的 Java 代码。请把数据导出为文件，再用 LOAD 导入普通表。"
        ))),
    }
}

fn set_named(settings: &Settings, format: &mut StorageFormat, written: &str) -> Result<()> {
    let name = written.trim().to_lowercase();
    let Some(known) = KNOWN.iter().find(|known| known.name == name || format!("{}file", known.name) == name) else {
        let hint = match name.as_str() {
            "csv" | "tsv" | "text" | "txt" => Some(text!(
                "Write ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE, with your file's separator.",
                "请写成 ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE，分隔符与文件保持一致。"
            )),
            "json" | "jsonfile" => Some(text!(
                "Write ROW FORMAT SERDE '{}' STORED AS TEXTFILE.",
                "请写成 ROW FORMAT SERDE '{}' STORED AS TEXTFILE。",
                serde::JSON
            )),
            _ => did_you_mean(&name, KNOWN.iter().map(|known| known.name)),
        };
        let message = format!("Unrecognized file format in STORED AS clause: '{}'", name.to_uppercase());
        return Err(Error::semantic(message).with_hint(hint));
    };
    let default_serde = if known.name == "rcfile" { keys::DEFAULT_RCFILE_SERDE } else { keys::DEFAULT_SERDE };
    format.serde = known.serde.map_or_else(|| settings.get(default_serde), str::to_owned);
    format.input_format = known.input.into();
    format.output_format = known.output.into();
    Ok(())
}

/// Hive takes any class that Java has, and refuses one that is no InputFormat only when the table is used.
fn input_class(class: &str) -> Result<&str> {
    let inputs = || KNOWN.iter().map(|known| known.input);
    let is_found = class.starts_with("java.lang.") || inputs().any(|input| input == class);
    is_found.then_some(class).ok_or_else(|| unknown_class(class, inputs()))
}

/// Hive puts its own output formats in place of Hadoop's.
fn output_class(class: &str) -> Result<&'static str> {
    let outputs = || KNOWN.iter().map(|known| known.output);
    match class {
        "org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat" => Ok(StorageFormat::TEXT_OUTPUT),
        "org.apache.hadoop.mapred.SequenceFileOutputFormat" => Ok(SEQUENCE_OUTPUT),
        _ if class.starts_with("java.") || class == "org.apache.hadoop.mapred.TextOutputFormat" => Err(Error::coded(
            10055,
            "Output Format must implement HiveOutputFormat, otherwise it should be either IgnoreKeyTextOutputFormat or \
             SequenceFileOutputFormat",
        )),
        _ => outputs().find(|output| *output == class).ok_or_else(|| unknown_class(class, outputs())),
    }
}

fn unknown_class(class: &str, known: impl Iterator<Item = &'static str>) -> Error {
    let hint = did_you_mean(class, known.filter(|name| name.len().abs_diff(class.len()) < 3)).unwrap_or_else(|| {
        text!(
            "Skep runs no Java classes. Use STORED AS with one of Hive's own formats, such as TEXTFILE.",
            "Skep 不能运行 Java 类。请用 STORED AS 指定 Hive 自带的格式，如 TEXTFILE。"
        )
    });
    Error::semantic(format!("Cannot find class '{class}'")).with_hint(hint)
}

fn set_delimiters(format: &mut StorageFormat, delimiters: &Delimiters) -> Result<()> {
    let Delimiters { fields, escape, collection_items, map_keys, lines, null } = delimiters;
    if let Some(lines) = lines.as_ref().filter(|lines| !matches!(lines.value.as_str(), "\n" | "10")) {
        return Err(Error::semantic("LINES TERMINATED BY only supports newline '\\n' right now")
            .near(lines.span)
            .with_hint(text!(
                "Leave the clause out. Files with Windows line ends are read without it.",
                "请去掉这个子句。Windows 换行的文件不需要它也能正常读取。"
            )));
    }
    let given = [
        ("field.delim", fields.as_ref()),
        ("serialization.format", fields.as_ref()),
        ("escape.delim", escape.as_ref()),
        ("collection.delim", collection_items.as_ref()),
        ("mapkey.delim", map_keys.as_ref()),
        ("line.delim", lines.as_ref().map(|lines| &lines.value)),
        ("serialization.null.format", null.as_ref()),
    ];
    format.properties.extend(given.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?.clone()))));
    Ok(())
}
