//! What holds on random boards, goals and shapes.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

#[test]
fn row_by_row_keeps_under_its_mean() {
    for side in [20, 50, 100] {
        let (goal, mut shuffler) =
            (Goal::Last.board(Shape::new(side, side).unwrap()), Shuffler::new(1));
        let mut length = || {
            answer(
                &*solver("row-by-row"),
                &Puzzle::toward(shuffler.solvable(&goal).unwrap(), Goal::Last),
                &Limits::default(),
            )
            .length()
            .unwrap()
        };
        let mean = (0..5).map(|_| length()).sum::<usize>() as f64 / 5.0;
        assert!(mean <= 2.7 * side.pow(3) as f64, "{mean} moves on {side}x{side}");
    }
}

fn goals(
    rows: std::ops::RangeInclusive<usize>,
    cols: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = (Board, Shuffler)> {
    (rows, cols, any::<u64>()).prop_map(|(rows, cols, seed)| {
        let mut shuffler = Shuffler::new(seed);
        (shuffler.arrangement(Shape::new(rows, cols).unwrap()), shuffler)
    })
}

fn shortest_solvers(goal: &Board) -> impl Iterator<Item = Arc<dyn Solver>> {
    // Tables and graphs beyond eight cells take too long to build for every case.
    let is_quick = |name: &str| {
        goal.shape().cells() <= 8
            || !["petgraph", "bitset", "pdb"].iter().any(|slow| name.contains(slow))
    };
    catalog().all().into_iter().filter(move |solver| {
        let info = solver.info();
        info.promise == Promise::Shortest
            && info.admit(goal.shape()).is_ok()
            && is_quick(&info.name)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_walk_of_k_moves_solves_in_at_most_k_with_its_parity((goal, mut shuffler) in goals(1..=5, 2..=5), steps in 0..12_usize) {
        let puzzle = Puzzle::new(shuffler.walk(&goal, steps), goal.clone()).unwrap();
        for solver in shortest_solvers(&goal) {
            let length = answer(&*solver, &puzzle, &Limits::default()).length().unwrap();
            prop_assert!(length <= steps && length % 2 == steps % 2);
        }
    }

    #[test]
    fn swapping_two_tiles_flips_solvability((goal, mut shuffler) in goals(2..=2, 2..=4)) {
        let mut start = shuffler.arrangement(goal.shape());
        prop_assert_eq!(is_solvable(&start, &goal), start.can_reach(&goal));
        let before = Puzzle::new(start.clone(), goal.clone()).unwrap();
        let cells = start.cells_by_tile();
        start.swap(cells[1], cells[2 + shuffler.below(cells.len() as u64 - 2) as usize]);
        let after = Puzzle::new(start, goal).unwrap();
        for solver in taking_3x3(catalog().standard()) { let [before, after] = [&before, &after].map(|puzzle| answer(&*solver, puzzle, &Limits::default()) == Answer::Unsolvable);
            prop_assert_ne!(before, after);
        }
    }

    #[test]
    fn swapping_start_and_goal_or_transposing_both_keeps_the_length((goal, mut shuffler) in goals(1..=2, 1..=4)) {
        let start = shuffler.arrangement(goal.shape());
        let pairs = [(start.clone(), goal.clone()), (goal.clone(), start.clone()), (start.transposed(), goal.transposed())];
        for solver in shortest_solvers(&goal) {
            let lengths = pairs.clone().map(|(start, goal)| answer(&*solver, &Puzzle::new(start, goal).unwrap(), &Limits::default()).length());
            prop_assert_eq!(lengths, [lengths[0]; 3]);
        }
    }

    #[test]
    fn row_by_row_confirms_parity_and_never_undoes_a_move((goal, mut shuffler) in goals(2..=24, 1..=24)) {
        let puzzle = Puzzle::new(shuffler.solvable(&goal).unwrap(), goal).unwrap();
        let answer = answer(&*solver("row-by-row"), &puzzle, &Limits::default());
        prop_assert!(answer.moves().unwrap().windows(2).all(|pair| pair[0] != pair[1].reverse()));
    }
}
