//! The data that the page is given. `templates/replay.d.ts` describes it for the script.

use serde::Serialize;
use tilelab_core::{
    Answer, Board, Limits, Outcome, Puzzle, Search, Solver, Stop, Tile, units::counted,
};
use tilelab_parity::Obstacle;

use crate::{
    encoding::encode,
    graph::{self, Component},
    recorder::{Frame, Recorder, Schedule},
};

#[derive(Serialize)]
pub(crate) struct Replay {
    cols: usize,
    start: String,
    goal: String,
    components: Vec<Component>,
    lanes: Vec<Lane>,
    proof: Option<Proof>,
}

#[derive(Serialize)]
struct Lane {
    name: String,
    /// Such as "found a shortest path of 5 moves".
    ending: String,
    /// The blank's cell after each move.
    path: Option<Vec<usize>>,
    expanded: u64,
    generated: u64,
    stored: u64,
    frames: Vec<Frame>,
}

/// Why the board is unsolvable.
#[derive(Serialize)]
struct Proof {
    sentence: String,
    /// None in a single row or column, where the argument is about two tiles' order.
    swaps: Vec<(Tile, Tile)>,
    blank_steps: usize,
    out_of_order: Option<(Tile, Tile)>,
}

pub(crate) fn record(
    puzzle: &Puzzle,
    solvers: &[&dyn Solver],
    limits: &Limits,
) -> (Replay, Vec<Outcome>) {
    let (start, goal, components) = (puzzle.start(), puzzle.goal(), graph::components(puzzle));
    // The graph is coloured by replaying every step. Without it, the lanes share a budget of frames.
    let schedule = match components.is_empty() {
        true => Schedule {
            resolution: (5000 / (solvers.len().max(1) * start.shape().cells())).clamp(8, 200)
                as u64,
            counts_depths: true,
        },
        false => Schedule { resolution: u64::MAX, counts_depths: false },
    };
    let one_thread = limits.with_threads(1);
    let run = |solver: &&dyn Solver| {
        let mut recorder = Recorder::new(schedule);
        let prepared = solver.prepare(goal, &mut Search::new(&limits.with_nodes(None)));
        let mut search = Search::observed(&one_thread, &mut recorder);
        let mut outcome = Outcome::from(Stop::Failed(String::new()));
        outcome.result = prepared.and_then(|prepared| prepared.solve(start, &mut search));
        outcome.counters = search.counters();
        drop(search);
        recorder.end_step(true);
        (lane(solver.info().name, start, &outcome, recorder.frames), outcome)
    };
    let (lanes, outcomes) =
        tilelab_search_kit::parallel::map(limits.threads, solvers, run).into_iter().unzip();
    let proof = tilelab_parity::obstacle(start, goal).map(proof);
    (
        Replay {
            cols: start.shape().cols(),
            start: encode(start),
            goal: encode(goal),
            components,
            lanes,
            proof,
        },
        outcomes,
    )
}

fn lane(name: String, start: &Board, outcome: &Outcome, frames: Vec<Frame>) -> Lane {
    let counters = outcome.counters;
    let ending = match &outcome.result {
        Ok(Answer::Unsolvable) if counters.expanded > 0 => {
            "ran out of boards, so there is no path".into()
        }
        Ok(Answer::Unsolvable) => "knew from parity that there is no path".into(),
        Ok(answer) => match answer.length().map(|length| counted(length as u64, "move")) {
            Some(moves) if answer.is_shortest() => format!("found a shortest path of {moves}"),
            Some(moves) => format!("found a path of {moves}, not proven shortest"),
            None => "knew from parity that there is a path".into(),
        },
        Err(stop) => stop.to_string(),
    };
    let mut board = start.clone();
    let moves = outcome.result.as_ref().ok().and_then(Answer::moves);
    let path = moves.map(|moves| {
        moves.iter().map_while(|&step| board.slide(step).map(|_| board.blank())).collect()
    });
    Lane {
        name,
        ending,
        path,
        expanded: counters.expanded,
        generated: counters.generated,
        stored: counters.peak_stored,
        frames,
    }
}

fn proof(obstacle: Obstacle) -> Proof {
    let blank = Proof {
        sentence: obstacle.to_string(),
        swaps: Vec::new(),
        blank_steps: 0,
        out_of_order: None,
    };
    match obstacle {
        Obstacle::Parity { swaps, blank_steps } => Proof { swaps, blank_steps, ..blank },
        Obstacle::Order(ahead, behind) => Proof { out_of_order: Some((ahead, behind)), ..blank },
        _ => blank,
    }
}
