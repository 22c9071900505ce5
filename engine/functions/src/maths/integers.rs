//! Functions of whole numbers: shifts, other bases and buckets.

use skep_error::{Error, Result};
use skep_types::HiveType::{self, BigInt, Decimal, Double, Float, Int, SmallInt, String, TinyInt, Void};
use skep_types::coercion::common_type;
use skep_types::decimal;

use crate::check::Group;
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["factorial"],
        usage: "factorial(n)",
        help: ["The product of 1 to n; NULL unless n is from 0 to 20.", "n 的阶乘；n 不在 0 到 20 之间时返回 NULL。"],
        examples: &[("factorial(5)", "120")],
        binder: Binder::Scalar(factorial),
    },
    Function {
        names: &["shiftleft"],
        usage: "shiftleft(integer, bits)",
        help: ["Moves the bits to the left.", "按位左移。"],
        examples: &[("shiftleft(3, 4)", "48")],
        binder: Binder::Scalar(|call| shift(call, "UDFOPBitShiftLeft", |value, bits| value << bits)),
    },
    Function {
        names: &["shiftright"],
        usage: "shiftright(integer, bits)",
        help: ["Moves the bits to the right, keeping the sign.", "按位右移，保留符号。"],
        examples: &[("shiftright(-16, 2)", "-4")],
        binder: Binder::Scalar(|call| shift(call, "UDFOPBitShiftRight", |value, bits| value >> bits)),
    },
    Function {
        names: &["shiftrightunsigned"],
        usage: "shiftrightunsigned(integer, bits)",
        help: ["Moves the bits to the right, filling with zeros.", "按位无符号右移，高位补 0。"],
        examples: &[("shiftrightunsigned(-1, 28)", "15")],
        binder: Binder::Scalar(|call| {
            shift(call, "UDFOPBitShiftRightUnsigned", |value, bits| (value as u64 >> bits) as i64)
        }),
    },
    Function {
        names: &["bin"],
        usage: "bin(integer)",
        help: ["The number in base 2.", "二进制表示。"],
        examples: &[("bin(10)", "1010")],
        binder: Binder::Scalar(bin),
    },
    Function {
        names: &["conv"],
        usage: "conv(digits, from_base, to_base)",
        help: [
            "Converts between bases from 2 to 36. The result is unsigned unless to_base is negative.",
            "在 2 到 36 进制之间转换；to_base 为负数时结果带符号，否则按无符号数处理。",
        ],
        examples: &[("conv('ff', 16, 10)", "255"), ("conv(-1, 10, 16)", "FFFFFFFFFFFFFFFF")],
        binder: Binder::Scalar(conv),
    },
    Function {
        names: &["width_bucket"],
        usage: "width_bucket(value, low, high, count)",
        help: [
            "Which of count equal ranges the value is in, from 1; 0 below them and count + 1 above.",
            "把区间等分成 count 份，返回 value 落在第几份；低于区间是 0，高于区间是 count + 1。",
        ],
        examples: &[("width_bucket(72, 0, 100, 10)", "8")],
        binder: Binder::Scalar(width_bucket),
    },
];

fn factorial(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    call.expect_group(0, &[Group::Numeric, Group::Void])?;
    call.expect_int(0)?;
    Ok(Scalar::by_row([Int], BigInt, |row| (0..=20).contains(&row.long(0)).then(|| (1..=row.long(0)).product::<i64>())))
}

fn shift(call: &Call, class: &str, operation: fn(i64, i64) -> i64) -> Result<Scalar> {
    let parameters = call.overload(class, &[&[TinyInt, Int], &[SmallInt, Int], &[Int, Int], &[BigInt, Int]])?;
    // An int is shifted in the upper half of a long, where its sign bit behaves as it should.
    let (returns, unused) = if parameters[0] == BigInt { (BigInt, 0) } else { (Int, 32) };
    Ok(Scalar::by_row(parameters, returns, move |row| {
        Some(operation(row.long(0) << unused, row.long(1) & (63 - unused)) >> unused)
    }))
}

/// Appends the digits of `value`, with capitals above 9.
pub fn write_in_base(mut value: u64, base: u64, out: &mut Vec<u8>) {
    let start = out.len();
    while value > 0 || out.len() == start {
        out.push(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[(value % base) as usize]);
        value /= base;
    }
    out[start..].reverse();
}

fn bin(call: &Call) -> Result<Scalar> {
    Ok(Scalar::writing(call.overload("UDFBin", &[&[BigInt]])?, String, |row, out| {
        write_in_base(row.long(0) as u64, 2, out);
        Some(())
    }))
}

fn conv(call: &Call) -> Result<Scalar> {
    Ok(Scalar::writing(call.overload("UDFConv", &[&[String, Int, Int]])?, String, |row, out| {
        let (text, from, to) = (row.bytes(0), row.long(1), row.long(2));
        if text.is_empty() || !(2..=36).contains(&from) || !(2..=36).contains(&to.abs()) {
            return None;
        }
        let has_minus = text[0] == b'-';
        let digits = text[has_minus.into()..].iter().map_while(|&byte| char::from(byte).to_digit(from as u32));
        let read = digits.fold(0u64, |sum, digit| sum.saturating_mul(from as u64).saturating_add(digit.into())) as i64;
        if to < 0 && (has_minus || read < 0) {
            out.push(b'-');
        }
        let value = match has_minus {
            _ if to < 0 => read.unsigned_abs(),
            true if read < 0 => u64::MAX,
            true => -read as u64,
            false => read as u64,
        };
        write_in_base(value, to.unsigned_abs(), out);
        Some(())
    }))
}

fn width_bucket(call: &Call) -> Result<Scalar> {
    call.expect_count(4..=4)?;
    (0..4).try_for_each(|index| call.expect_group(index, &[Group::Numeric, Group::Void]))?;
    let ty: HiveType = match (0..3).try_fold(Void, |ty, index| common_type(&ty, call.ty(index))) {
        Some(ty @ (Float | Double | Decimal { .. })) => ty,
        _ => BigInt,
    };
    let is_floating = ty.is_floating();
    Ok(Scalar::by_row([ty.clone(), ty.clone(), ty, Int], Int, move |row| {
        let (count, order) =
            (row.long(3), |a: usize, b: usize| row.columns[a].compare_rows(row.index, &row.columns[b], row.index));
        let illegal = |message| Err(Error::exception("IllegalArgumentException", message));
        if count <= 0 {
            return illegal("numBuckets in width_bucket function must be above 0");
        }
        let upwards = order(2, 1);
        if upwards.is_eq() {
            return illegal("maxValue cannot be equal to minValue in width_bucket function");
        }
        let full_buckets = if order(1, 0) == upwards {
            -1
        } else if order(2, 0) != upwards {
            count
        } else if is_floating {
            (count as f64 * (row.double(0) - row.double(1)) / (row.double(2) - row.double(1))) as i64
        } else {
            let from_low = |at| decimal::widen(row.wide(at), 0) - decimal::widen(row.wide(1), 0);
            (from_low(0) * decimal::widen(count.into(), 0) / from_low(2)).as_i128() as i64
        };
        Ok(Some(i64::from((full_buckets as i32).wrapping_add(1))))
    }))
}
