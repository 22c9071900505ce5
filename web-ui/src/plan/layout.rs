//! Where a plan's boxes go. Stages run left to right, as do a stage's phases; in a phase, rows flow downwards.

use skep_protocol::{OperatorView, Phase, PlanView, StageView};

const CARD: (i32, i32) = (176, 46);
const CARD_GAP: (i32, i32) = (12, 16);
const PADDING: i32 = 10;
const STAGE_HEADING: i32 = 32;
const PHASE_HEADING: i32 = 22;
const PHASE_GAP: i32 = 26;
const STAGE_GAP: i32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Frame {
    pub fn right(&self) -> i32 {
        self.left + self.width
    }

    pub fn bottom(&self) -> i32 {
        self.top + self.height
    }

    pub fn style(&self) -> String {
        format!("left:{}px;top:{}px;width:{}px;height:{}px", self.left, self.top, self.width, self.height)
    }
}

#[derive(Default)]
pub struct Layout<'a> {
    pub width: i32,
    pub height: i32,
    pub stages: Vec<(&'a StageView, Frame)>,
    pub phases: Vec<(&'a StageView, Phase, Frame)>,
    pub cards: Vec<(&'a OperatorView, Frame)>,
}

impl<'a> Layout<'a> {
    pub fn of(plan: &'a PlanView) -> Self {
        let mut levels: Vec<usize> = Vec::new();
        for stage in &plan.stages {
            let earlier = plan.stages.iter().zip(&levels).filter(|(other, _)| stage.depends_on.contains(&other.name));
            levels.push(earlier.map(|(_, level)| level + 1).max().unwrap_or(0));
        }
        let mut layout = Self::default();
        for level in 0..=levels.iter().copied().max().unwrap_or(0) {
            let (left, mut top) = (if level == 0 { 0 } else { layout.width + STAGE_GAP }, 0);
            for (stage, _) in plan.stages.iter().zip(&levels).filter(|(_, other)| **other == level) {
                let frame = layout.place_stage(stage, left, top);
                (layout.width, layout.height) = (layout.width.max(frame.right()), layout.height.max(frame.bottom()));
                top = frame.bottom() + STAGE_GAP;
            }
        }
        layout
    }

    fn place_stage(&mut self, stage: &'a StageView, left: i32, top: i32) -> Frame {
        let (mut right, mut bottom) = (left + PADDING + CARD.0, top + STAGE_HEADING - PADDING);
        let mut next = left + PADDING;
        for phase in [Phase::Map, Phase::Reduce, Phase::Client] {
            let operators: Vec<_> = stage.operators.iter().filter(|operator| operator.phase == phase).collect();
            if !operators.is_empty() {
                let frame = self.place_phase(&operators, next, top + STAGE_HEADING);
                self.phases.push((stage, phase, frame));
                (right, bottom, next) = (frame.right(), bottom.max(frame.bottom()), frame.right() + PHASE_GAP);
            }
        }
        let frame = Frame { left, top, width: right + PADDING - left, height: bottom + PADDING - top };
        self.stages.push((stage, frame));
        frame
    }

    /// An operator goes below all its inputs, in the lane of the first, unless another has already taken that lane.
    fn place_phase(&mut self, operators: &[&'a OperatorView], left: i32, top: i32) -> Frame {
        let mut frame = Frame { left, top, width: 0, height: 0 };
        let mut depths: Vec<i32> = Vec::new();
        let mut lane_ends: Vec<u32> = Vec::new();
        for operator in operators {
            let inputs = operators.iter().zip(&depths).filter(|(other, _)| operator.inputs.contains(&other.id));
            let depth = inputs.map(|(_, depth)| depth + 1).max().unwrap_or(0);
            depths.push(depth);
            let lane = lane_ends.iter().position(|end| operator.inputs.contains(end)).unwrap_or(lane_ends.len());
            lane_ends.resize(lane_ends.len().max(lane + 1), 0);
            lane_ends[lane] = operator.id;
            let card = Frame {
                left: left + lane as i32 * (CARD.0 + CARD_GAP.0),
                top: top + PHASE_HEADING + depth * (CARD.1 + CARD_GAP.1),
                width: CARD.0,
                height: CARD.1,
            };
            (frame.width, frame.height) = (frame.width.max(card.right() - left), frame.height.max(card.bottom() - top));
            self.cards.push((operator, card));
        }
        frame
    }

    pub fn card(&self, id: u32) -> Option<&(&'a OperatorView, Frame)> {
        self.cards.iter().find(|(operator, _)| operator.id == id)
    }

    /// SVG paths, each with whether it leaves its phase: from each input to its operator, and between stages that only
    /// wait for each other.
    pub fn arrows(&self) -> Vec<(String, bool)> {
        let stage_of = |id: &u32| {
            self.stages.iter().position(|(stage, _)| stage.operators.iter().any(|operator| operator.id == *id))
        };
        let mut arrows = Vec::new();
        let mut joined = Vec::new();
        for (operator, to) in &self.cards {
            for (input, from) in operator.inputs.iter().filter_map(|id| self.card(*id)) {
                let stages = (stage_of(&input.id), stage_of(&operator.id));
                let within = input.phase == operator.phase && stages.0 == stages.1;
                arrows.push(if within { (downwards(from, to), false) } else { (rightwards(from, to), true) });
                joined.push(stages);
            }
        }
        let heading = |frame: &Frame| Frame { height: STAGE_HEADING, ..*frame };
        for (later, (stage, to)) in self.stages.iter().enumerate() {
            for (earlier, (other, from)) in self.stages.iter().enumerate() {
                if stage.depends_on.contains(&other.name) && !joined.contains(&(Some(earlier), Some(later))) {
                    arrows.push((rightwards(&heading(from), &heading(to)), true));
                }
            }
        }
        arrows
    }
}

fn downwards(from: &Frame, to: &Frame) -> String {
    let (x, y, end_x, end_y) = (from.left + from.width / 2, from.bottom(), to.left + to.width / 2, to.top - 1);
    format!("M{x} {y}V{}H{end_x}V{end_y}m-3-4l3 4 3-4", end_y - CARD_GAP.1 / 2)
}

fn rightwards(from: &Frame, to: &Frame) -> String {
    let (x, y, end_x, end_y) = (from.right(), from.top + from.height / 2, to.left - 1, to.top + to.height / 2);
    let turn = if end_x - x > PHASE_GAP { end_x - PADDING - STAGE_GAP / 2 } else { end_x - PHASE_GAP / 2 };
    format!("M{x} {y}H{turn}V{end_y}H{end_x}m-4-3l4 3-4 3")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stage(name: &str, depends_on: &[&str], operators: &[(u32, Phase, &[u32])]) -> StageView {
        let operator = |&(id, phase, inputs): &(u32, Phase, &[u32])| OperatorView {
            id,
            phase,
            inputs: inputs.into(),
            ..OperatorView::default()
        };
        let depends_on = depends_on.iter().map(ToString::to_string).collect();
        StageView {
            name: name.into(),
            depends_on,
            operators: operators.iter().map(operator).collect(),
            ..StageView::default()
        }
    }

    #[test]
    fn no_two_cards_overlap_and_every_input_has_an_arrow() {
        use Phase::*;
        let union_then_fork: &[(u32, Phase, &[u32])] = &[
            (1, Map, &[]),
            (2, Map, &[]),
            (3, Map, &[2]),
            (4, Map, &[1, 3]),
            (5, Map, &[4]),
            (6, Map, &[4]),
            (7, Reduce, &[5]),
        ];
        let stages = vec![
            stage("a", &[], union_then_fork),
            stage("b", &[], &[(8, Map, &[])]),
            stage("c", &["a", "b"], &[(9, Client, &[7])]),
        ];
        let plan = PlanView { stages, ..PlanView::default() };
        let layout = Layout::of(&plan);
        for (index, (_, one)) in layout.cards.iter().enumerate() {
            assert!(one.right() <= layout.width && one.bottom() <= layout.height);
            for (_, other) in &layout.cards[..index] {
                let apart = one.left > other.right()
                    || other.left > one.right()
                    || one.top > other.bottom()
                    || other.top > one.bottom();
                assert!(apart, "{one:?} meets {other:?}");
            }
        }
        assert_eq!(layout.arrows().len(), 7 + 1, "seven inputs, and c waits for b");
    }
}
