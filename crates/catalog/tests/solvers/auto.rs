//! The choices that `auto` makes.

use super::*;

#[test]
fn auto_spares_an_easy_board_the_tables_and_marks_an_unproven_path() {
    let folder = tempfile::tempdir().unwrap();
    let auto = Auto::new(TableCache::at(folder.path()));
    for shape in ["4x4", "5x5", "10x10"] {
        let start = Shuffler::new(1).walk(&Goal::Last.board(shape.parse().unwrap()), 16);
        assert!(
            answer(&auto, &Puzzle::toward(start, Goal::Last), &Limits::default()).is_shortest()
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    let hard = Shuffler::new(1).solvable(&Goal::Last.board("7x7".parse().unwrap())).unwrap();
    let best =
        answer(&auto, &Puzzle::toward(hard, Goal::Last), &Limits::default().with_nodes(100_000));
    assert!(
        matches!(best, Answer::Path { moves, lower_bound } if (100..moves.len()).contains(&lower_bound))
    );
}

#[test]
fn auto_goes_on_to_a_proof_that_is_in_reach() {
    let puzzle = Puzzle::toward(
        Shuffler::new(4).walk(&Goal::Last.board("6x6".parse().unwrap()), 84),
        Goal::Last,
    );
    let limits = Limits::default().with_nodes(30_000_000).with_time(Duration::from_secs(3600));
    let by_auto = answer(&*solver("auto"), &puzzle, &limits);
    assert!(by_auto.is_shortest());
    let by_search = solver("idastar").solve(&puzzle, &limits);
    assert!(by_search.counters.generated > 300_000, "too easy: {by_search:?}");
    assert_eq!(by_search.result.unwrap().length(), by_auto.length());
}

#[test]
fn an_observer_sees_every_part_of_auto() {
    let (events, counters) =
        observed(&*solver("auto"), &puzzle("1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12"));
    let expansions = events.iter().filter(|event| matches!(event, Event::Expanded(_))).count();
    assert_eq!((expansions, counters.expanded), (2, 2));
}
