//! Turns the events of a search into frames: one for every step at first, then ever fewer.

use serde::Serialize;
use tilelab_core::{Counters, Event, Fate, Node, Observer, Side};

use crate::encoding::encode;

/// Which steps get a frame. All solvers of a page share it, so their frames fall on the same ticks.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// Every step up to twice this is kept, and from then on the gaps grow by one part in this many.
    pub(crate) resolution: u64,
    pub(crate) counts_depths: bool,
}

/// One expansion, with what followed it up to the next.
#[derive(Serialize)]
pub(crate) struct Frame {
    /// Counted from 1.
    step: u64,
    taken: RecordedNode,
    children: Vec<RecordedNode>,
    /// The bound of an iterative search's present pass, and the number of that pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pass: Option<(u32, u32)>,
    generated: u64,
    stored: u64,
    bytes: u64,
    /// The boards expanded at each depth, in this pass: from the start and from the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    depths: Option<[Vec<u64>; 2]>,
}

/// A board, `g`, `h`, and its side (`start`, `goal`) or its fate (`new`, `seen`, `cut`).
#[derive(Serialize)]
struct RecordedNode(String, u32, Option<u32>, &'static str);

pub(crate) struct Recorder {
    schedule: Schedule,
    pub(crate) frames: Vec<Frame>,
    next_kept: u64,
    /// The latest step, unencoded, since any step may turn out to be the last.
    step: Option<(Node, Counters, u64)>,
    children: Vec<(Node, Fate)>,
    pass: Option<(u32, u32)>,
    depths: [Vec<u64>; 2],
}

impl Recorder {
    pub(crate) fn new(schedule: Schedule) -> Recorder {
        Recorder {
            schedule,
            frames: Vec::new(),
            next_kept: 1,
            step: None,
            children: Vec::new(),
            pass: None,
            depths: Default::default(),
        }
    }

    /// Ends the latest step, and makes a frame of it if it is due or `is_last`.
    pub(crate) fn end_step(&mut self, is_last: bool) {
        let step = self
            .step
            .take()
            .filter(|(_, counters, _)| is_last || counters.expanded >= self.next_kept);
        if let Some((taken, counters, bytes)) = step {
            let record = |node: &Node, label| {
                RecordedNode(encode(&node.board), node.depth, node.estimate, label)
            };
            let fate_label = |fate: Fate| match fate {
                Fate::New => "new",
                Fate::Seen => "seen",
                _ => "cut",
            };
            self.frames.push(Frame {
                step: counters.expanded,
                taken: record(&taken, if taken.side == Side::Start { "start" } else { "goal" }),
                children: self
                    .children
                    .iter()
                    .map(|(child, fate)| record(child, fate_label(*fate)))
                    .collect(),
                pass: self.pass,
                generated: counters.generated,
                stored: counters.peak_stored,
                bytes,
                depths: self.schedule.counts_depths.then(|| self.depths.clone()),
            });
            self.next_kept =
                counters.expanded + (counters.expanded / self.schedule.resolution).max(1);
        }
        self.children.clear();
    }
}

impl Observer for Recorder {
    fn observe(&mut self, event: Event, counters: Counters, bytes: u64) {
        match event {
            Event::Pass(bound) => {
                self.end_step(false);
                self.pass = Some((bound, self.pass.map_or(1, |(_, number)| number + 1)));
                self.depths = Default::default();
            }
            Event::Expanded(node) => {
                self.end_step(false);
                let (depths, depth) =
                    (&mut self.depths[usize::from(node.side == Side::Goal)], node.depth as usize);
                depths.resize(depths.len().max(depth + 1), 0);
                depths[depth] += 1;
                self.step = Some((node, counters, bytes));
            }
            Event::Generated(node, fate) => {
                if let Some((_, latest_counters, latest_bytes)) = &mut self.step {
                    (*latest_counters, *latest_bytes) = (counters, bytes);
                    self.children.push((node, fate));
                }
            }
            _ => {}
        }
    }
}
