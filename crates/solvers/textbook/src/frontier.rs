//! The boards that wait, and the rule for which is next. That rule is all that tells the searches apart.

use std::collections::{BTreeMap, VecDeque};

use tilelab_core::{Node, Ranking, Rule};

pub(crate) trait Frontier {
    /// Adds the children of one board, which come in the order of their moves.
    fn add(&mut self, children: Vec<Node>);
    fn take(&mut self) -> Option<Node>;
    /// The rule and the boards in order, for somebody who is watching.
    fn rule(&self) -> Rule;
    fn in_order(&self) -> impl Iterator<Item = &Node>;
}

/// Breadth-first search: the oldest first.
#[derive(Default)]
pub(crate) struct Queue(VecDeque<Node>);

impl Frontier for Queue {
    fn add(&mut self, children: Vec<Node>) {
        self.0.extend(children);
    }

    fn take(&mut self) -> Option<Node> {
        self.0.pop_front()
    }

    fn rule(&self) -> Rule {
        Rule::OLDEST_FIRST
    }

    fn in_order(&self) -> impl Iterator<Item = &Node> {
        self.0.iter()
    }
}

/// Depth-first search: the newest first.
#[derive(Default)]
pub(crate) struct Stack(Vec<Node>);

impl Frontier for Stack {
    /// Children are pushed in reverse, so that the first move is the first to be tried.
    fn add(&mut self, children: Vec<Node>) {
        self.0.extend(children.into_iter().rev());
    }

    fn take(&mut self) -> Option<Node> {
        self.0.pop()
    }

    fn rule(&self) -> Rule {
        Rule::new("The newest board. Among siblings, the one made by the first move.")
    }

    fn in_order(&self) -> impl Iterator<Item = &Node> {
        self.0.iter().rev()
    }
}

/// Uniform-cost and greedy search: the least rank first, and among equals the oldest.
pub(crate) struct Ranked {
    rank: fn(&Node) -> u32,
    ranking: Ranking,
    queues: BTreeMap<u32, VecDeque<Node>>,
}

impl Ranked {
    pub(crate) fn by_depth() -> Ranked {
        Ranked { rank: |node| node.depth, ranking: Ranking::new(1.0, 0.0), queues: BTreeMap::new() }
    }

    pub(crate) fn by_estimate() -> Ranked {
        let rank = |node: &Node| node.estimate.unwrap_or(0);
        Ranked { rank, ranking: Ranking::new(0.0, 1.0), queues: BTreeMap::new() }
    }
}

impl Frontier for Ranked {
    fn add(&mut self, children: Vec<Node>) {
        for child in children {
            self.queues.entry((self.rank)(&child)).or_default().push_back(child);
        }
    }

    fn take(&mut self) -> Option<Node> {
        self.queues.values_mut().find_map(VecDeque::pop_front)
    }

    fn rule(&self) -> Rule {
        Rule::new("The least f. Among equals, the one that has waited longest.")
            .ranking_by(self.ranking)
    }

    fn in_order(&self) -> impl Iterator<Item = &Node> {
        self.queues.values().flatten()
    }
}
