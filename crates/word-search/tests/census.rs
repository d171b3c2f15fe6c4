//! The engine against published counts, and against a plain breadth-first search.

use std::collections::{HashMap, VecDeque};

use tilelab_core::{Board, Goal, Limit, Limits, Search, Shape, Shuffler};
use tilelab_word_search::{Census, DistanceTable, Instructions, boards_by_distance};

fn published() -> impl Iterator<Item = (Board, Vec<u64>)> {
    include_str!("data/depth_counts.tsv").lines().filter(|line| !line.starts_with('#')).map(
        |line| {
            let fields: Vec<&str> = line.split('\t').collect();
            let goal = if fields[1] == "centre" { Goal::Spiral } else { Goal::Last };
            (
                goal.board(fields[0].parse().unwrap()),
                fields[2].split(',').map(|count| count.parse().unwrap()).collect(),
            )
        },
    )
}

fn plain_distances(goal: &Board) -> HashMap<Board, usize> {
    let (mut distances, mut queue) =
        (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal.clone()]));
    while let Some(board) = queue.pop_front() {
        for (_, next) in board.successors() {
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distances[&board] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

#[test]
fn every_instruction_set_gives_the_published_counts_up_to_3x4() {
    for (goal, counts) in published().filter(|(goal, _)| goal.shape().cells() <= 12) {
        for (using, threads) in Instructions::available().into_iter().zip([2, 1, 3, 2]) {
            let limits = Limits::default().with_threads(threads);
            let census = Census::take_using(using, &goal, &Search::new(&limits)).unwrap();
            assert_eq!(census.counts, counts, "{} with {}", goal.shape(), using.name());
        }
    }
}

#[test]
#[ignore = "takes 5.4 GiB and half a minute"]
fn published_counts_of_2x7() {
    let (goal, counts) = published().find(|(goal, _)| goal.shape().cells() == 14).unwrap();
    assert_eq!(
        Census::take(&goal, &Search::new(&Limits::default().with_threads(2))).unwrap().counts,
        counts
    );
}

#[test]
fn tables_draws_and_farthest_boards_match_a_plain_search_for_any_goal() {
    let (limits, mut shuffler) = (Limits::default(), Shuffler::new(3));
    for shape in ["1x1", "1x5", "4x1", "2x2", "2x3", "3x2", "2x4", "4x2", "3x3"] {
        let goal = shuffler.arrangement(shape.parse().unwrap());
        let (distances, mut search) = (plain_distances(&goal), Search::new(&limits));
        let table = DistanceTable::build(&goal, &search).unwrap();
        for (board, &distance) in &distances {
            let (path, mut end) = (table.shortest_path(board, &mut search).unwrap(), board.clone());
            end.replay(&path).unwrap();
            assert_eq!((path.len(), &end), (distance, &goal), "{board}");
        }
        let levels = boards_by_distance(&goal, |_| usize::MAX, &mut shuffler, &search).unwrap();
        let drawn = levels
            .iter()
            .enumerate()
            .flat_map(|(distance, level)| level.iter().map(move |board| (board.clone(), distance)));
        assert!(drawn.collect::<HashMap<_, _>>() == distances, "{shape}");
        let mut farthest = levels.last().unwrap().clone();
        farthest.sort();
        assert_eq!(Census::take(&goal, &search).unwrap().farthest, farthest);
    }
}

#[test]
fn too_large_a_census_is_refused_before_it_allocates() {
    for side in [4, 5, 256] {
        let goal = Goal::Last.board(Shape::new(side, side).unwrap());
        assert_eq!(Census::take(&goal, &Search::new(&Limits::default())), Err(Limit::Memory));
    }
}
