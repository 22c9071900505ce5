//! AES as Java's `Cipher` does it by default: each block on its own, with PKCS #5 padding.

use aes::cipher::consts::U16;
use aes::cipher::{BlockDecrypt, BlockEncrypt, KeyInit};
use aes::{Aes128, Aes192, Aes256, Block};
use skep_error::Result;
use skep_types::HiveType::Binary;

use crate::check::Group;
use crate::rows::Compiled;
use crate::{Binder, Call, Function, Scalar};

const BLOCK: usize = 16;

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["aes_encrypt"],
        usage: "aes_encrypt(text, key)",
        help: [
            "Encrypts with AES in ECB mode. NULL unless the key has 16, 24 or 32 bytes.",
            "用 AES（ECB 模式）加密；密钥不是 16、24 或 32 字节时返回 NULL。",
        ],
        examples: &[("base64(aes_encrypt('tea', 'sixteen byte key'))", "E3T1GhXe/ik7rwhTxTXLDA==")],
        binder: Binder::Scalar(|call| aes(call, true)),
    },
    Function {
        names: &["aes_decrypt"],
        usage: "aes_decrypt(binary, key)",
        help: ["Undoes aes_encrypt; NULL if the key is wrong.", "解开 aes_encrypt 的结果；密钥不对时返回 NULL。"],
        examples: &[("aes_decrypt(aes_encrypt('tea', 'sixteen byte key'), 'sixteen byte key')", "tea")],
        binder: Binder::Scalar(|call| aes(call, false)),
    },
];

type Transform = Box<dyn Fn(&mut Block)>;

fn keyed<C: KeyInit + BlockEncrypt<BlockSize = U16> + BlockDecrypt + 'static>(
    key: &[u8],
    encrypts: bool,
) -> Option<Transform> {
    let cipher = C::new_from_slice(key).ok()?;
    Some(Box::new(move |block| if encrypts { cipher.encrypt_block(block) } else { cipher.decrypt_block(block) }))
}

fn aes(call: &Call, encrypts: bool) -> Result<Scalar> {
    call.expect_count(2..=2)?;
    call.expect_group(0, if encrypts { &[Group::Text, Group::Binary] } else { &[Group::Binary] })?;
    call.expect_group(1, &[Group::Text, Group::Binary])?;
    let mut transform = Compiled::new();
    Ok(Scalar::writing(call.types(), Binary, move |row, out| {
        let (input, key) = (row.bytes(0), row.bytes(1));
        let sizes = [keyed::<Aes128>, keyed::<Aes192>, keyed::<Aes256>];
        let transform = transform.get(key, || Ok(sizes.iter().find_map(|keyed| keyed(key, encrypts))))?;
        Ok(transform.as_ref().and_then(|transform| apply(transform, encrypts, input, out)))
    }))
}

fn apply(transform: &Transform, encrypts: bool, input: &[u8], out: &mut Vec<u8>) -> Option<()> {
    let (start, missing) = (out.len(), BLOCK - input.len() % BLOCK);
    out.extend_from_slice(input);
    if encrypts {
        out.resize(out.len() + missing, missing as u8);
    }
    let (blocks, []) = out[start..].as_chunks_mut::<BLOCK>() else { return None };
    blocks.iter_mut().for_each(|block| transform(block.into()));
    if let (false, Some(&last)) = (encrypts, out[start..].last()) {
        let kept = (1..=BLOCK).contains(&last.into()).then(|| out.len() - usize::from(last))?;
        out.drain(kept..).all(|byte| byte == last).then_some(())?;
    }
    Some(())
}
