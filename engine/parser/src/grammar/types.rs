//! Type names.

use skep_error::{Error, Result, text};
use skep_types::{Field, HiveType};

use super::Parser;

impl Parser<'_> {
    pub(super) fn column_type(&mut self) -> Result<HiveType> {
        let rule = match self.word() {
            "array" => "list type",
            "map" => "map type",
            "struct" => "struct type",
            "uniontype" => "uniontype type",
            _ if self.rule.ends_with(" type") => return self.primitive_type(self.rule),
            _ => return self.primitive_type("column type"),
        };
        self.nested(4, |parser| parser.within(rule, Self::complex_type))
    }

    fn complex_type(&mut self) -> Result<HiveType> {
        let word = self.taken(self.word());
        self.expect("<")?;
        let ty = match word {
            "array" => HiveType::array(self.column_type()?),
            "map" => {
                let key = self.primitive_type("primitive type specification")?;
                self.expect(",")?;
                HiveType::map(key, self.column_type()?)
            }
            "struct" => HiveType::Struct(self.list(|parser| parser.within("column specification", Self::member))?),
            _ => HiveType::Union(self.list(Self::column_type)?),
        };
        self.expect(">")?;
        Ok(ty)
    }

    fn member(&mut self) -> Result<Field> {
        let name = self.ident()?;
        self.expect(":")?;
        let ty = self.column_type()?;
        self.comment()?;
        Ok(Field::new(name.written, ty))
    }

    pub(super) fn primitive_type(&mut self, rule: &'static str) -> Result<HiveType> {
        let ty = match self.word() {
            "tinyint" => HiveType::TinyInt,
            "smallint" => HiveType::SmallInt,
            "int" | "integer" => HiveType::Int,
            "bigint" => HiveType::BigInt,
            "boolean" => HiveType::Boolean,
            "float" => HiveType::Float,
            "double" if self.word_at(1) == "precision" => self.taken(HiveType::Double),
            "double" => HiveType::Double,
            "string" => HiveType::String,
            "binary" => HiveType::Binary,
            "date" => HiveType::Date,
            "timestamp" if self.word_at(1) == "with" => {
                self.expect("timestamp with local time zone")?;
                return Ok(HiveType::TimestampLocal(String::new()));
            }
            "timestamp" => HiveType::Timestamp,
            "timestamplocaltz" => HiveType::TimestampLocal(String::new()),
            "decimal" | "dec" | "numeric" => return self.within("primitive type specification", Self::decimal_type),
            "varchar" => return self.text_length("Varchar", 65_535).map(HiveType::Varchar),
            "char" => return self.text_length("Char", 255).map(HiveType::Char),
            "datetime" => {
                let message = "DATETIME type isn't supported yet. Please use DATE or TIMESTAMP instead";
                return Err(Error::coded(10099, message).about(self.span()));
            }
            _ => return Err(self.unrecognized(rule)),
        };
        Ok(self.taken(ty))
    }

    fn decimal_type(&mut self) -> Result<HiveType> {
        let start = self.advance();
        if !self.eat("(") {
            return Ok(HiveType::decimal(10, 0));
        }
        let precision = self.count()?;
        let scale = self.after(",", Self::count)?.unwrap_or(0);
        self.expect(")")?;
        let allowed = u32::from(HiveType::MAX_PRECISION);
        let message = match () {
            _ if !(1..=allowed).contains(&precision) => "Decimal precision out of allowed range [1,38]",
            _ if scale > allowed => "Decimal scale out of allowed range [0,38]",
            _ if scale > precision => "Decimal scale must be less than or equal to precision",
            _ => return Ok(HiveType::decimal(precision as u8, scale as u8)),
        };
        Err(Error::exception("IllegalArgumentException", message).about(self.since(start)).with_hint(text!(
            "In DECIMAL(p,s), p counts all digits (1 to 38) and s those after the point.",
            "DECIMAL(p,s) 中，p 是总位数（1 到 38），s 是其中的小数位数。"
        )))
    }

    fn text_length(&mut self, name: &str, longest: u32) -> Result<u32> {
        let start = self.advance();
        let length = self.within("primitive type specification", |parser| parser.parenthesized(Self::count))?;
        if (1..=longest).contains(&length) {
            return Ok(length);
        }
        let message = format!("{name} length {length} out of allowed range [1, {longest}]");
        Err(Error::exception("RuntimeException", message).about(self.since(start)))
    }
}
