//! Hashes, checksums and unique names.

use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};
use skep_error::Result;
use skep_java::Random;
use skep_types::HiveType::{BigInt, Binary, Int, String};
use skep_types::hash::RowHash;
use skep_types::{Column, Value};

use super::{SMALL_DIGITS, write_hex};
use crate::check::Group;
use crate::rows::Row;
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["hash"],
        usage: "hash(value, ...)",
        help: [
            "The Java-style hash code that chooses a row's reducer or bucket. An int is its own hash.",
            "Java 风格的哈希值，用来决定一行进入哪个 reducer 或桶；int 的哈希值就是它本身。",
        ],
        examples: &[("hash(7)", "7"), ("pmod(hash('tea'), 4)", "0")],
        binder: Binder::Scalar(|call| row_hash(call, RowHash::HashCode)),
    },
    Function {
        names: &["murmur_hash"],
        usage: "murmur_hash(value, ...)",
        help: [
            "The Murmur3 hash that tables with bucketing_version 2 are sampled by.",
            "Murmur3 哈希值；bucketing_version 为 2 的表按它抽样。",
        ],
        examples: &[("murmur_hash(7)", "-970880120")],
        binder: Binder::Scalar(|call| row_hash(call, RowHash::Murmur3)),
    },
    Function {
        names: &["crc32"],
        usage: "crc32(text)",
        help: ["The CRC-32 checksum.", "CRC-32 校验值。"],
        examples: &[("crc32('tea')", "2391201714")],
        binder: Binder::Scalar(crc32),
    },
    Function {
        names: &["md5"],
        usage: "md5(text)",
        help: ["The MD5 digest, as 32 hexadecimal digits.", "MD5 摘要，32 位十六进制数字。"],
        examples: &[("md5('tea')", "7239ea2b5dc943f61f3c0a0276c20974")],
        binder: Binder::Scalar(|call| {
            Ok(Scalar::writing(call.overload("UDFMd5", &[&[String], &[Binary]])?, String, write_digest::<Md5>))
        }),
    },
    Function {
        names: &["sha1", "sha"],
        usage: "sha1(text)",
        help: ["The SHA-1 digest, as 40 hexadecimal digits.", "SHA-1 摘要，40 位十六进制数字。"],
        examples: &[("sha1('tea')", "75490f32c06a50051804339453d3fe2f0cd5564b")],
        binder: Binder::Scalar(|call| {
            Ok(Scalar::writing(call.overload("UDFSha1", &[&[String], &[Binary]])?, String, write_digest::<Sha1>))
        }),
    },
    Function {
        names: &["sha2"],
        usage: "sha2(text, bits)",
        help: [
            "The SHA-2 digest of 224, 256, 384 or 512 bits; 0 means 256.",
            "SHA-2 摘要，位数可取 224、256、384 或 512；0 表示 256。",
        ],
        examples: &[("sha2('tea', 224)", "ab2f614346b6ca34caf73da3b89fdf3988f06f87e9e990f7d51180d7")],
        binder: Binder::Scalar(sha2),
    },
    Function {
        names: &["uuid"],
        usage: "uuid()",
        help: [
            "A random UUID, new for each row. It is not fit for use as a secret.",
            "随机的 UUID，每行不同；不能当作密钥使用。",
        ],
        examples: &[("length(uuid())", "36")],
        binder: Binder::Scalar(uuid),
    },
];

fn row_hash(call: &Call, hash: RowHash) -> Result<Scalar> {
    let types = call.types();
    Ok(Scalar::new(call.types(), Int, move |columns, rows| {
        Ok(Column::from(Vec::from_iter(hash.rows(columns, &types, rows).into_iter().map(i64::from))))
    }))
}

fn crc32(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFCrc32", &[&[String], &[Binary]])?;
    Ok(Scalar::by_row(parameters, BigInt, |row| Some(i64::from(crc32fast::hash(row.bytes(0))))))
}

fn write_digest<D: Digest>(row: Row, out: &mut Vec<u8>) -> Option<()> {
    write_hex(&D::digest(row.bytes(0)), SMALL_DIGITS, out);
    Some(())
}

pub fn write_sha256(bytes: &[u8], out: &mut Vec<u8>) {
    write_hex(&Sha256::digest(bytes), SMALL_DIGITS, out);
}

fn sha2(call: &Call) -> Result<Scalar> {
    call.expect_count(2..=2)?;
    call.expect_group(0, &[Group::Text, Group::Binary])?;
    call.expect_group(1, &[Group::Numeric])?;
    call.expect_int(1)?;
    let digest = match call.constant(1)?.as_long() {
        Some(1) => write_digest::<Sha1>,
        Some(224) => write_digest::<Sha224>,
        Some(0 | 256) => write_digest::<Sha256>,
        Some(384) => write_digest::<Sha384>,
        Some(512) => write_digest::<Sha512>,
        _ => return Ok(Scalar::constant(call.types(), String, Value::Null)),
    };
    Ok(Scalar::writing(call.types(), String, digest))
}

fn uuid(call: &Call) -> Result<Scalar> {
    let (seed, now) = (call.context.seed, call.context.now_millis);
    // Each generator has only 48 bits of state.
    let mut generators = [seed, seed.rotate_left(32) ^ now as u64].map(Random::scrambled);
    let scalar = Scalar::writing(call.overload("UDFUUID", &[&[]])?, String, move |_, out| {
        let mut bytes: [u8; 16] = std::array::from_fn(|at| generators[at % 2].next_bits(8) as u8);
        // The version and the variant.
        (bytes[6], bytes[8]) = (bytes[6] & 0x0f | 0x40, bytes[8] & 0x3f | 0x80);
        for group in [0..4, 4..6, 6..8, 8..10, 10..16] {
            out.extend((group.start > 0).then_some(b'-'));
            write_hex(&bytes[group], SMALL_DIGITS, out);
        }
        Some(())
    });
    Ok(scalar.volatile())
}
