//! The cause and the fix of the syntax errors that students make most.

use skep_error::{Span, Text, nearest, text};

use crate::{KEYWORDS, is_reserved};

/// The ASCII punctuation that was meant by a full-width or typographic character.
pub fn ascii_for(character: char) -> Option<char> {
    match character {
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        '《' => Some('<'),
        '》' => Some('>'),
        '–' | '—' | '−' => Some('-'),
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')),
        _ => None,
    }
}

/// For a character that is no part of HiveQL.
pub(crate) fn for_stray(character: &str) -> Option<Text> {
    let first = character.chars().next()?;
    Some(match (first, ascii_for(first)) {
        ('‘' | '’' | '“' | '”', Some(ascii)) => text!(
            "{first} is a curly quote, as word processors and Chinese input methods make them. Type {ascii} instead.",
            "{first} 是中文引号（常见于从文档或网页复制的语句），请改成英文引号 {ascii}。"
        ),
        (_, Some(ascii)) => text!(
            "{first} is not the ASCII character. Switch to English input and type {ascii} instead.",
            "{first} 是中文（全角）标点，请切换到英文输入法，改成 {ascii}。"
        ),
        ('\0' | '\u{fffd}', _) => {
            text!("This text was not saved as UTF-8. Save it as UTF-8.", "这段文本不是 UTF-8 编码，请另存为 UTF-8。")
        }
        ('#', _) => text!("A comment begins with --, not #.", "HiveQL 的注释以 -- 开头，不是 #。"),
        _ if first.is_whitespace() || matches!(first, '\u{200b}' | '\u{feff}') => text!(
            "There is an invisible character (U+{:04X}), probably pasted from a web page. Retype it as a plain space.",
            "语句里有一个不可见字符（U+{:04X}），多半是从网页复制来的，请改成普通空格。",
            u32::from(first)
        ),
        _ if first.is_alphabetic() => text!(
            "{first} stands outside quotes. Put text in 'single quotes', and a name or alias in `backticks`.",
            "“{first}”不在引号内。字符串要加 '单引号'，中文列名或别名要加 `反引号`。"
        ),
        _ => return None,
    })
}

pub(crate) fn for_unclosed(opening: Span, source: &str) -> Text {
    let (line, mark) = (opening.position(source).line, opening.text(source).replace('/', "/*"));
    text!("The {mark} on line {line} is never closed.", "第 {line} 行的 {mark} 没有闭合。")
}

const QUERY_CLAUSES: &str =
    "SELECT, FROM, LATERAL VIEW, WHERE, GROUP BY, HAVING, WINDOW, ORDER BY, CLUSTER BY, DISTRIBUTE BY, SORT BY, LIMIT";
const TABLE_CLAUSES: &str =
    "COMMENT, PARTITIONED BY, CLUSTERED BY, SKEWED BY, ROW FORMAT, STORED AS, LOCATION, TBLPROPERTIES, AS SELECT";
const DELIMITER_CLAUSES: &str = "FIELDS, ESCAPED BY, COLLECTION ITEMS, MAP KEYS, LINES, NULL DEFINED AS";

/// Where parsing stopped.
pub(crate) struct Mistake<'a> {
    /// Every token of the statement in lower case. The last is empty.
    pub words: &'a [&'a str],
    pub at: usize,
    /// Hive's name for the rule that failed.
    pub rule: &'a str,
}

impl Mistake<'_> {
    pub fn hint(&self) -> Option<Text> {
        self.pasted()
            .or_else(|| self.other_dialect())
            .or_else(|| self.hive_form())
            .or_else(|| self.clause_order())
            .or_else(|| self.punctuation())
            .or_else(|| self.name())
    }

    /// The word at an offset from the mistake.
    fn word(&self, offset: isize) -> &str {
        self.at.checked_add_signed(offset).and_then(|at| self.words.get(at)).copied().unwrap_or_default()
    }

    fn begins(&self, phrase: &str) -> bool {
        phrase.split(' ').enumerate().all(|(at, word)| self.words.get(at) == Some(&word))
    }

    fn pasted(&self) -> Option<Text> {
        Some(match () {
            _ if self.begins("hive >") || self.begins("hive (") || self.begins("0 : jdbc") || self.begins(">") => {
                text!(
                    "The prompt was pasted with the statement. Remove it, and any > that begins a line.",
                    "提示符被一起粘贴进来了。请删掉它，以及每行开头的 >。"
                )
            }
            _ if self.begins("hadoop") || self.begins("hdfs") => text!(
                "That is a shell command: type it in the terminal. Inside Hive, write dfs -ls /; and so on.",
                "这是 shell 命令，请在终端里输入。在 Hive 里要写成 dfs -ls /; 这样的形式。"
            ),
            _ if self.word(0) == "$" && self.word(1) == "{" => text!(
                "This variable has no value, so it was left as typed. Define it first: SET hivevar:name=value;",
                "这个变量没有定义，所以没有被替换。请先定义：SET hivevar:名字=值;"
            ),
            _ => return None,
        })
    }

    /// What works in MySQL, or in other versions of Hive.
    fn other_dialect(&self) -> Option<Text> {
        Some(match (self.word(-1), self.word(0)) {
            (_, "index" | "indexes") => text!(
                "Hive 3 has no indexes. Use partitions, buckets, ORC or a materialized view.",
                "Hive 3 已经去掉了索引，可以改用分区、分桶、ORC 或物化视图。"
            ),
            ("drop", "column") => text!(
                "Hive cannot drop a column. List those to keep: ALTER TABLE t REPLACE COLUMNS (..).",
                "Hive 不能直接删除列，请列出要保留的列：ALTER TABLE t REPLACE COLUMNS (..)。"
            ),
            ("add", _) if self.begins("alter table") => {
                text!("Write ADD COLUMNS (name type, ..).", "应写成 ADD COLUMNS (列名 类型, ..)。")
            }
            (_, "modify") => text!("Write CHANGE old_name new_name type.", "应写成 CHANGE 旧列名 新列名 类型。"),
            (_, "rename") if self.begins("alter database") => {
                text!("Hive cannot rename a database.", "Hive 不能给数据库改名。")
            }
            (_, "privileges") | (_, "auto_increment" | "engine" | "unsigned") => {
                text!("That is MySQL's syntax, not Hive's.", "这是 MySQL 的语法，Hive 不支持。")
            }
            ("int" | "bigint" | "tinyint" | "smallint" | "string" | "double" | "float", "(") => text!(
                "This type takes no length. Only VARCHAR, CHAR and DECIMAL do.",
                "这个类型不能带长度，只有 VARCHAR、CHAR 和 DECIMAL 可以。"
            ),
            ("varchar" | "char", word) if word != "(" => {
                text!(
                    "Give a length, as in VARCHAR(20), or use STRING.",
                    "需要指定长度，如 VARCHAR(20)，或者改用 STRING。"
                )
            }
            (_, "left" | "right") if self.word(1) == "(" => {
                text!(
                    "Hive 3 has no LEFT or RIGHT function. Use substr.",
                    "Hive 3 没有 LEFT、RIGHT 函数，请用 substr。"
                )
            }
            (_, "with") if self.begins("insert") => text!("WITH goes before INSERT.", "WITH 要写在 INSERT 之前。"),
            ("as", word) if word.starts_with(['\'', '"']) => {
                text!("An alias takes `backticks`, not quotes.", "别名要用 `反引号`，不能用单引号或双引号。")
            }
            _ => return None,
        })
    }

    /// A statement of Hive's with a word left out or misplaced.
    fn hive_form(&self) -> Option<Text> {
        let form = match (self.rule, self.word(-1), self.word(0)) {
            ("subquery source", ")", _) => {
                return Some(text!(
                    "A subquery in FROM needs an alias: (SELECT ..) t.",
                    "FROM 里的子查询必须有别名：(SELECT ..) t。"
                ));
            }
            ("load statement", ..) => "LOAD DATA [LOCAL] INPATH 'path' [OVERWRITE] INTO TABLE t [PARTITION (..)]",
            ("metastore check statement", ..) => "MSCK REPAIR TABLE t",
            ("truncate table statement", ..) => "TRUNCATE TABLE t",
            ("table buckets specification", ..) => "CLUSTERED BY (column) [SORTED BY (column)] INTO n BUCKETS",
            ("table partition specification", ..) => "PARTITIONED BY (column type, ..)",
            ("case expression", ..) => "CASE [value] WHEN .. THEN .. [WHEN .. THEN ..] [ELSE ..] END",
            ("column type", _, ")" | ",") if self.words[..self.at].contains(&"partitioned") => {
                "PARTITIONED BY (column type, ..)"
            }
            (rule, ..) if rule.starts_with("table row format") => "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','",
            ("show statement", "table", _) => "SHOW TABLES | SHOW CREATE TABLE t | DESCRIBE t",
            ("struct type", ..) => "STRUCT<name:type, ..>",
            ("lateral view" | "table alias", ..) => "LATERAL VIEW [OUTER] explode(..) table_alias AS column_alias",
            ("user|group|role name", ..) => "USER name | ROLE name | GROUP name",
            ("destination specification", ..) | (_, "into", "local" | "directory") => {
                "INSERT OVERWRITE TABLE t | INSERT OVERWRITE [LOCAL] DIRECTORY 'path'"
            }
            (_, ")", ",") if self.word(1) == "partition" => "ADD PARTITION (..) PARTITION (..)",
            (_, ")", "partition") if self.words.contains(&"drop") => "DROP PARTITION (..), PARTITION (..)",
            _ => return None,
        };
        Some(text!("The form is: {form}", "正确的写法是：{form}"))
    }

    fn clause_order(&self) -> Option<Text> {
        let word = self.word(0);
        let names = |clauses: &str| {
            clauses
                .split(", ")
                .any(|clause| clause.split(' ').next().is_some_and(|first| first.eq_ignore_ascii_case(word)))
        };
        let follows_clause = !matches!(self.word(-1), "" | "," | "(" | "select" | "from" | "by" | "as" | "table");
        let is_query = self.words[..self.at].contains(&"select");
        let order = match word {
            _ if !follows_clause || self.rule.contains("expression") || self.rule.contains("function") => return None,
            "union" | "intersect" | "except" => {
                return Some(text!(
                    "ORDER BY and LIMIT apply to the whole result, so they come last. To sort or limit one part, put it in parentheses.",
                    "ORDER BY 和 LIMIT 作用于整个结果，只能写在最后。如果只想作用于其中一部分，请给那部分加括号。"
                ));
            }
            "desc" | "asc" => {
                return Some(text!(
                    "Only ORDER BY and SORT BY take a direction. For CLUSTER BY x DESC, write DISTRIBUTE BY x SORT BY x DESC.",
                    "只有 ORDER BY 和 SORT BY 能指定升降序。CLUSTER BY x DESC 应写成 DISTRIBUTE BY x SORT BY x DESC。"
                ));
            }
            "select" | "create" | "insert" | "drop" | "load" | "show" | "alter" | "use" if self.rule.is_empty() => {
                return Some(text!("Is a ; missing before this statement?", "这条语句前面是不是少了分号 ;？"));
            }
            _ if is_query && names(QUERY_CLAUSES) => QUERY_CLAUSES,
            _ if self.begins("create") && names(TABLE_CLAUSES) => TABLE_CLAUSES,
            _ if self.words.contains(&"format") && names(DELIMITER_CLAUSES) => {
                return Some(text!(
                    "After ROW FORMAT DELIMITED, the order is: {DELIMITER_CLAUSES}.",
                    "ROW FORMAT DELIMITED 之后各项的顺序是：{DELIMITER_CLAUSES}。"
                ));
            }
            _ => return None,
        };
        Some(text!("Clauses come once each, in this order: {order}.", "每个子句只能出现一次，顺序是：{order}。"))
    }

    fn punctuation(&self) -> Option<Text> {
        let count = |mark| self.words.iter().filter(|word| **word == mark).count();
        Some(match (self.word(-1), self.word(0)) {
            (",", ")" | "from" | "") => text!("Remove the comma before this.", "请删掉前面多余的逗号。"),
            (_, "-") if self.rule == "table name" => text!(
                "A table's name may hold only letters, digits and underscores.",
                "表名只能包含字母、数字和下划线。"
            ),
            ("location" | "inpath" | "directory" | "to", "/") => text!("A path goes in quotes.", "路径要加引号。"),
            _ if count("(") != count(")") => {
                text!("There are {} ( and {} ).", "括号不配对：有 {} 个 ( 和 {} 个 )。", count("("), count(")"))
            }
            _ => return None,
        })
    }

    fn name(&self) -> Option<Text> {
        let word = self.word(0);
        let wants_name =
            matches!(self.word(-1), "," | "(" | "." | "<" | "as" | "table" | "database" | "exists" | "select")
                || matches!(self.word(-1), "from" | "join" | "by" | "where" | "into" | "view" | "use" | "desc");
        if is_reserved(word) && wants_name && !self.rule.ends_with(" type") && self.word(1) != "by" {
            return Some(text!(
                "{word} is a reserved word. To use it as a name, write `{word}` in backticks.",
                "{word} 是保留字，用作名字时要加反引号：`{word}`。"
            ));
        }
        let guess = [word, self.word(-1)].into_iter().find_map(misspelt_keyword)?.to_uppercase();
        Some(text!("Did you mean {guess}?", "是不是想写 {guess}？"))
    }
}

/// The keyword that `word` is one slip of the finger away from.
fn misspelt_keyword(word: &str) -> Option<&'static str> {
    let keywords = KEYWORDS.into_iter().flatten().copied();
    if word.len() < 4 || keywords.clone().any(|keyword| keyword == word) {
        return None;
    }
    nearest(word, keywords)
}
