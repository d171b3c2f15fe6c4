//! Boards, shuffling and limits.

use std::{collections::HashMap, time::Duration};

use tilelab_core::*;

fn goal(shape: &str) -> Board {
    Goal::Last.board(shape.parse().unwrap())
}

#[test]
fn named_goals() {
    for (goal, shape, board) in [
        (Goal::Last, "1x4", "1 2 3 0/"),
        (Goal::First, "2x3", "0 1 2/3 4 5"),
        (Goal::Spiral, "3x3", "1 2 3/8 0 4/7 6 5"),
        (Goal::Spiral, "4x4", "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"),
        (Goal::Spiral, "3x1", "1/2/0"),
    ] {
        assert_eq!(goal.board(shape.parse().unwrap()).to_string(), board);
    }
}

#[test]
fn impossible_shapes_are_refused() {
    assert_eq!("0x3".parse::<Shape>(), Err(ShapeError::Empty));
    assert_eq!("257x256".parse::<Shape>(), Err(ShapeError::TooLarge(257, 256)));
    assert_eq!("256x256".parse::<Shape>().map(Shape::cells), Ok(65_536));
}

#[test]
fn a_move_does_not_wrap_round_a_row_end() {
    let mut board: Board = "1 2 0/4 5 3".parse().unwrap();
    assert_eq!(
        board.replay(&[Move::Down, Move::Right]).map_err(|illegal| (illegal.index, illegal.step)),
        Err((1, Move::Right))
    );
}

#[test]
fn solvable_boards_are_uniform_and_never_solved() {
    let (goal, mut shuffler) = (goal("2x2"), Shuffler::new(1));
    let mut counts: HashMap<Board, u32> = HashMap::new();
    (0..11_000).for_each(|_| *counts.entry(shuffler.solvable(&goal).unwrap()).or_default() += 1);
    assert_eq!(counts.len(), 11);
    assert!(
        !counts.contains_key(&goal) && counts.values().all(|count| (880..1120).contains(count))
    );
}

#[test]
fn each_limit_stops_a_search() {
    let run = |limits: Limits| {
        let mut search = Search::new(&limits);
        (0..1_000_000).try_for_each(|boards| {
            search.count(0, 1).and_then(|()| search.store(boards, 8 * boards))
        })
    };
    let cancelled = Limits::default();
    cancelled.cancel.cancel();
    assert_eq!(run(cancelled), Err(Limit::Cancelled));
    assert_eq!(run(Limits::default().with_nodes(999_999)), Err(Limit::Nodes));
    assert_eq!(run(Limits::default().with_nodes(1_000_000)), Ok(()));
    assert_eq!(run(Limits::default().with_time(Duration::ZERO)), Err(Limit::Time));
    assert_eq!(run(Limits::default().with_memory(MemoryBudget::new(1 << 20))), Err(Limit::Memory));
}

#[test]
fn memory_is_one_budget_that_leases_return_to() {
    let budget = MemoryBudget::new(100);
    let lease = budget.lease(60).unwrap();
    assert!(budget.clone().lease(60).is_err());
    drop(lease);
    assert!(budget.lease(100).is_ok());
}

#[test]
fn a_part_of_a_budget_draws_on_the_whole_and_counts_only_its_own() {
    let whole = MemoryBudget::new(100);
    let (first, second) = (whole.part(), whole.part());
    let table = first.lease_mapped(60).unwrap();
    assert_eq!(second.lease(50).unwrap_err(), Limit::Memory);
    for part in [&first, &second, &second] {
        part.share(&table);
    }
    assert_eq!([first.mapped(), first.shared(), second.leased(), second.shared()], [60, 0, 0, 60]);
    assert_eq!([whole.leased(), whole.mapped()], [60, 60]);
    drop(table);
    assert_eq!([whole.leased(), whole.mapped(), first.leased()], [0, 0, 0]);
}
