//! A grid that draws, and asks the engine for, only the cells on screen.

use skep_protocol::{Arrangement, ColumnView, Failure, Reply, Request, ResultId, ResultSummary, Window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

use super::cursor::Cursor;
use super::geometry::{Cell, Geometry, HEADER_HEIGHT, Viewport};
use crate::env::{Env, Shared, use_env};
use crate::hooks::{Latest, use_answer, use_local};
use crate::widgets::{failure_view, span};
use crate::{dom, figures};

const CHARACTER_WIDTH: u32 = 8;
const CELL_PADDING: u32 = 22;
const NARROWEST: i32 = 48;
/// The rest of a long value is in the cell's own view.
const LONGEST_DRAWN: usize = 1000;
const MOST_COPIED: usize = 1_000_000;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub result: Shared<ResultSummary>,
    pub arrangement: Arrangement,
    pub total: u32,
    pub on_sort: Callback<u32>,
    pub on_open: Callback<Cell>,
}

#[derive(Default)]
struct View {
    /// The scroll position and the size of the whole box.
    frame: Viewport,
    cursor: Cursor,
    /// The columns that the user has resized, the latest last.
    resized: Vec<(u32, u32)>,
    /// The column whose edge is being dragged, and where its left edge is on screen.
    dragging: Option<(u32, i32)>,
}

impl View {
    fn resize(&mut self, column: u32, width: i32) {
        self.resized.retain(|(other, _)| *other != column);
        self.resized.push((column, width.max(NARROWEST) as u32));
    }
}

#[component]
pub fn Grid(props: &Props) -> Html {
    let Props { result, arrangement, total, on_sort, on_open } = props;
    let env = use_env();
    let node = use_node_ref();
    let local = use_local::<View>();
    let measure = local.on(with!([node] move |view: &mut View, ()| view.frame = frame(&node)));
    use_effect_with(
        (),
        with!([node, measure] move |()| {
            let resized = Closure::<dyn Fn()>::new(move || measure.emit(()));
            let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok();
            observer.iter().zip(node.cast::<Element>()).for_each(|(observer, grid)| observer.observe(&grid));
            move || drop((observer.map(|observer| observer.disconnect()), resized))
        }),
    );

    use_effect_with(
        arrangement.clone(),
        with!([node, local] move |_: &Arrangement| {
            node.cast::<Element>().iter().for_each(|grid| grid.set_scroll_top(0));
            local.update(|view| view.cursor.move_to_first_row());
        }),
    );

    let view = local.get();
    let mut widths = natural_widths(result);
    view.resized.iter().for_each(|&(column, width)| widths[column as usize] = width);
    let gutter = figures::count(*total).len() as u32 * CHARACTER_WIDTH + CELL_PADDING;
    let (width, height) = (view.frame.width.saturating_sub(gutter), view.frame.height.saturating_sub(HEADER_HEIGHT));
    let geometry = Shared::new(Geometry::new(*total, &widths, Viewport { width, height, ..view.frame }));
    let window = geometry.window();
    let request = Request::Rows { result: result.id, arrangement: arrangement.clone(), window: window.clone() };
    let answer = use_answer(Some(request));

    let last = Cell { row: total.saturating_sub(1), column: (widths.len() as u32).saturating_sub(1) };
    let (cursor, total) = (view.cursor, *total);
    let onkeydown = with!([env, node, local, geometry, result, arrangement, on_sort, on_open] move |event: KeyboardEvent| {
        let (key, control, cursor) = (event.key(), event.ctrl_key() || event.meta_key(), local.get().cursor);
        let column = cursor.cell.column;
        let width = (geometry.left(column + 1) - geometry.left(column)) as i32;
        match &*key {
            "c" if control => copy(&env, result.id, arrangement.clone(), cursor.selection()),
            "Enter" | " " if cursor.in_header => on_sort.emit(column),
            "Enter" if cursor.cell.row < total => on_open.emit(cursor.cell),
            "+" | "=" if !control => local.update(|view| view.resize(column, width + 24)),
            "-" if !control => local.update(|view| view.resize(column, width - 24)),
            key => {
                let Some(moved) = cursor.after(key, control, event.shift_key(), last, geometry.rows_per_page()) else { return };
                let (left, top) = geometry.revealing((!moved.in_header).then_some(moved.cell.row), moved.cell.column);
                if let Some(grid) = node.cast::<Element>() {
                    grid.scroll_to_with_x_and_y(left.into(), top.into());
                }
                local.update(|view| (view.cursor, view.frame) = (moved, frame(&node)));
            }
        }
        event.prevent_default();
    });
    let onpointerdown = local.on(with!([geometry] move |view: &mut View, event: PointerEvent| {
        view.dragging = None;
        if let (Some(grip), Some(column)) = (dom::closest(&event, ".grip"), dom::index_at(&event)) {
            let width = geometry.left(column as u32 + 1) - geometry.left(column as u32);
            view.dragging = Some((column as u32, event.client_x() - width as i32));
            grip.set_pointer_capture(event.pointer_id()).ok();
        } else if let Some(cell) = cell_at(&event) {
            view.cursor.move_to(cell, event.shift_key());
        }
    }));
    let drag = local.on(|view, event: PointerEvent| match (view.dragging, cell_at(&event)) {
        (Some((column, left)), _) => view.resize(column, event.client_x() - left),
        (None, Some(cell)) if event.pointer_type() == "mouse" => view.cursor.move_to(cell, true),
        _ => {}
    });
    let onpointermove = move |event: PointerEvent| {
        if event.buttons() == 1 {
            drag.emit(event);
        }
    };
    let onclick = with!([on_sort, on_open] move |event: MouseEvent| match (cell_at(&event), dom::index_at(&event)) {
        (Some(cell), _) if event.detail() == 2 || dom::closest(&event, ".opens").is_some() => on_open.emit(cell),
        (None, Some(column)) if dom::closest(&event, ".grip").is_none() => on_sort.emit(column as u32),
        _ => {}
    });

    if let Some(failure) = answer.failure() {
        return failure_view(&env, failure, Html::default());
    }
    let drawing =
        Drawing { env: &env, props, widths: &widths, answer: &answer, cursor, columns: window.columns.clone() };
    let drawn =
        window.columns.contains(&cursor.cell.column) && (cursor.in_header || window.rows.contains(&cursor.cell.row));
    let style = format!(
        "--gutter:{gutter}px;--skipped:{}px;--width:{}px",
        geometry.left(window.columns.start),
        geometry.width() + gutter
    );
    html! {
        <div ref={node} class={classes!("grid", result.preformatted.then_some("preformatted"))} ~style={style} role="grid" tabindex="0"
            aria-label={t!(env, "Result rows", "查询结果")} aria-readonly="true" aria-multiselectable="true"
            aria-rowcount={(total + 1).to_string()} aria-colcount={widths.len().to_string()}
            aria-activedescendant={drawn.then(|| drawing.cursor_id())}
            onscroll={measure.reform(|_| ())} {onkeydown} {onpointerdown} {onpointermove} {onclick}>
            <div class="head" role="row" aria-rowindex="1">
                <div class="number" aria-hidden="true" />
                {for window.columns.clone().map(|column| drawing.heading(column))}
            </div>
            <div class="body" role="presentation" ~style={format!("height:{}px", geometry.height())}
                data-empty={(total == 0).then(|| t!(env, "No rows", "没有数据行"))}>
                <div role="rowgroup" ~style={format!("transform:translateY({}px)", geometry.top(window.rows.start))}>
                    {for window.rows.map(|row| drawing.row(row))}
                </div>
            </div>
        </div>
    }
}

fn frame(node: &NodeRef) -> Viewport {
    let Some(grid) = node.cast::<Element>() else { return Viewport::default() };
    let [left, top, width, height] = [grid.scroll_left(), grid.scroll_top(), grid.client_width(), grid.client_height()]
        .map(|length| length.max(0) as u32);
    Viewport { left, top, width, height }
}

fn natural_widths(result: &ResultSummary) -> Vec<u32> {
    let widest = if result.preformatted || result.columns.len() == 1 { 160 } else { 48 };
    let width = |(column, values): (&ColumnView, &u32)| {
        let heading = (column.name.len() + 2).max(column.hive_type.len().min(16)) as u32;
        heading.max(*values).clamp(5, widest) * CHARACTER_WIDTH + CELL_PADDING
    };
    result.columns.iter().zip(&result.widths).map(width).collect()
}

fn cell_at(event: &Event) -> Option<Cell> {
    let index = |name: &str| dom::closest(event, &format!(".body [{name}]"))?.get_attribute(name)?.parse::<u32>().ok();
    Some(Cell { row: index("aria-rowindex")? - 2, column: index("aria-colindex")? - 1 })
}

fn copy(env: &Env, result: ResultId, arrangement: Arrangement, window: Window) {
    if window.rows.len().saturating_mul(window.columns.len()) > MOST_COPIED {
        return env.complain(Failure::new(&t!(
            env,
            "That is too much to copy. Download it instead.",
            "内容太多，无法复制，请改用下载。"
        )));
    }
    let copy = with!([env] move |reply| {
        if let Reply::Text(text) = reply {
            env.copy(&text);
        }
    });
    env.ask_then(Request::Copy { result, arrangement, window }, copy.into());
}

struct Drawing<'a> {
    env: &'a Env,
    props: &'a Props,
    widths: &'a [u32],
    answer: &'a Latest,
    cursor: Cursor,
    columns: std::ops::Range<u32>,
}

impl Drawing<'_> {
    fn cursor_id(&self) -> String {
        let Cell { row, column } = self.cursor.cell;
        format!("cell-{}-{}-{column}", self.props.result.id.0, if self.cursor.in_header { 0 } else { row + 1 })
    }

    fn width(&self, column: u32) -> String {
        format!("width:{}px", self.widths[column as usize])
    }

    fn heading(&self, index: u32) -> Html {
        let column = &self.props.result.columns[index as usize];
        let sort = self.props.arrangement.sort.filter(|sort| sort.column == index);
        let has_cursor = self.cursor.in_header && self.cursor.cell.column == index;
        html! {
            <div key={index} role="columnheader" id={has_cursor.then(|| self.cursor_id())} ~style={self.width(index)}
                class={classes!(column.is_numeric().then_some("numeric"), has_cursor.then_some("cursor"))}
                data-index={index.to_string()} aria-colindex={(index + 1).to_string()}
                aria-sort={sort.map(|sort| if sort.descending { "descending" } else { "ascending" })}
                title={format!("{} {}", column.name, column.hive_type)}>
                {span("name", column.name.clone())}{" "}{span("type", column.hive_type.clone())}<span class="grip" />
            </div>
        }
    }

    fn row(&self, row: u32) -> Html {
        html! {
            <div key={row} role="row" aria-rowindex={(row + 2).to_string()}>
                <div class="number" aria-hidden="true" data-number={figures::count(row + 1)} />
                {for self.columns.clone().map(|column| self.cell(Cell { row, column }))}
            </div>
        }
    }

    /// `None` until the engine has sent it.
    fn value(&self, Cell { row, column }: Cell) -> Option<&Option<String>> {
        let (Some(Request::Rows { window, .. }), Some(Reply::Rows(rows))) =
            (self.answer.request(), self.answer.reply())
        else {
            return None;
        };
        rows.cells
            .get(row.checked_sub(window.rows.start)? as usize)?
            .get(column.checked_sub(window.columns.start)? as usize)
    }

    fn cell(&self, cell: Cell) -> Html {
        let column = &self.props.result.columns[cell.column as usize];
        let (kind, text) = match self.value(cell) {
            None => ("waiting", ""),
            Some(None) => ("null opens", "NULL"),
            Some(Some(text)) if text.is_empty() && !self.props.result.preformatted => ("blank", ""),
            Some(Some(text)) => {
                (if column.is_nested() { "opens" } else { "" }, &text[..text.floor_char_boundary(LONGEST_DRAWN)])
            }
        };
        let selection = self.cursor.selection();
        let selected =
            !self.cursor.in_header && selection.rows.contains(&cell.row) && selection.columns.contains(&cell.column);
        let has_cursor = selected && self.cursor.cell == cell;
        html! {
            <div key={cell.column} role="gridcell" id={has_cursor.then(|| self.cursor_id())} ~style={self.width(cell.column)}
                class={classes!(column.is_numeric().then_some("numeric"), has_cursor.then_some("cursor"))}
                aria-colindex={(cell.column + 1).to_string()} aria-selected={dom::aria(selected)}>
                <span class={kind} data-words={(kind == "blank").then(|| t!(self.env, "empty", "空串"))}>{text}</span>
            </div>
        }
    }
}
