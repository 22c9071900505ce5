//! One file: its size, blocks and splits, and its first lines with every separator visible.

use skep_protocol::{Disk, Location, Preview, Reply, Request};
use yew::prelude::*;

use super::packed::PackedFile;
use crate::env::{Env, use_env};
use crate::figures::{self, percent};
use crate::hooks::use_answer;
use crate::state::{Action, Dialog, Naming};
use crate::widgets::{Button, Icon, empty, pending, scroller, span};

pub const PREVIEW_BYTES: u32 = 32 * 1024;
/// Nearly every byte of a binary file is spelled out, so fewer are shown.
const BINARY_BYTES: usize = 2048;
const PREVIEW_LINES: usize = 200;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub file: Location,
}

#[component]
pub fn FileDetail(Props { file }: &Props) -> Html {
    let env = use_env();
    let answer = use_answer(Some(Request::Preview { file: file.clone(), limit: PREVIEW_BYTES }));
    let Some(Reply::Preview(preview)) = answer.reply() else { return pending(&env, &answer) };
    let ask = |label, icon, dialog| Button::new(label, env.on(Action::ShowDialog(Some(dialog)))).only(icon).html();
    let disk = if file.disk == Disk::Hdfs { "HDFS".into() } else { t!(env, "local", "本地") };
    let download = with!([env, file] move |_| env.download_file(file.clone()));
    let copy = with!([env, file] move |_| env.copy(&file.path));
    html! {
        <div class="panel">
            <div class="toolbar wrapping">
                {span("badge", disk)}{span("status path", file.path.clone())}
                {Button::new(t!(env, "Copy path", "复制路径"), copy).only(Icon::Copy).html()}
                {ask(t!(env, "Edit", "编辑"), Icon::Pencil, Dialog::EditFile { file: file.clone(), is_new: false })}
                {ask(t!(env, "Make a table from this file", "用此文件建表"), Icon::Wand, Dialog::Import(Some(file.clone())))}
                {Button::new(t!(env, "Download", "下载"), download).only(Icon::Download).html()}
                {ask(t!(env, "Rename", "重命名"), Icon::Rename, Dialog::Name(Naming::File(file.clone())))}
                {ask(t!(env, "Delete", "删除"), Icon::Trash, Dialog::Delete(file.clone()))}
            </div>
            if preview.bytes == 0 {
                {empty(Icon::File, t!(env, "This file is empty", "这是一个空文件"), t!(env, "Edit it to add some lines.", "点击“编辑”即可添加内容。"))}
            } else {
                {layout(&env, file, preview)}
                if preview.is_packed {
                    <PackedFile file={file.clone()}
                        raw={contents(&env, &preview.head[..preview.head.len().min(BINARY_BYTES)], preview.bytes)} />
                } else {
                    {contents(&env, &preview.head, preview.bytes)}
                }
            }
        </div>
    }
}

fn layout(env: &Env, file: &Location, preview: &Preview) -> Html {
    let whole = preview.bytes as f64;
    let piece = |bytes: &u64| {
        html! { <span ~style={format!("width:{}", percent(*bytes as f64, whole))} title={figures::size(*bytes)} /> }
    };
    let strip = |words, pieces: &[u64]| {
        html! { <>{span("name", words)}<span class="strip">{for pieces.iter().take(400).map(piece)}</span></> }
    };
    html! {
        <div class="pieces">
            <strong>{figures::size(preview.bytes)}</strong>
            {strip(figures::counted(env, preview.block_sizes.len() as u64, "block", "个块"), &preview.block_sizes)}
            if file.disk == Disk::Hdfs {
                {strip(figures::counted(env, preview.split_sizes.len() as u64, "split", "个切片"), &preview.split_sizes)}
            }
        </div>
    }
}

/// The `head` of a file of so many `bytes`.
pub fn contents(env: &Env, head: &[u8], bytes: u64) -> Html {
    let lines: Vec<&[u8]> = head.split_inclusive(|byte| *byte == b'\n').take(PREVIEW_LINES).collect();
    let shown: u64 = lines.iter().map(|line| line.len() as u64).sum();
    let content = html! {
        <>
            {for lines.into_iter().map(|line| html! { <div class="line">{raw_line(line)}</div> })}
            if shown < bytes { <p class="aside-note">{t!(env, "This is the first {}.", "仅显示前 {}。", figures::size(shown))}</p> }
        </>
    };
    scroller("raw", t!(env, "File contents", "文件内容"), content)
}

/// Text as it is, but for control characters and bytes that are not UTF-8, which are spelled out as HQL writes them.
pub fn raw_line(line: &[u8]) -> Html {
    let mut pieces = Vec::new();
    for chunk in line.strip_suffix(b"\n").unwrap_or(line).utf8_chunks() {
        let hidden = |character: char| character.is_ascii_control() || character == '\u{feff}';
        for piece in chunk.valid().split_inclusive(hidden) {
            pieces.push(Html::from(piece.trim_end_matches(hidden)));
            pieces.extend(piece.chars().last().filter(|last| hidden(*last)).map(|last| match last {
                '\t' => span("control", "\\t"),
                '\r' => span("control", "\\r"),
                '\u{feff}' => span("control", "BOM"),
                other => span("control", format!("\\{:03o}", other as u8)),
            }));
        }
        pieces.extend(chunk.invalid().iter().map(|byte| span("control invalid", format!("{byte:02X}"))));
    }
    pieces.into_iter().collect()
}
