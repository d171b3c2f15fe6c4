//! Measuring, reporting and rerunning.

use std::{fs, path::Path};

use tilelab_catalog::{Catalog, TableCache};
use tilelab_core::*;
use tilelab_harness::{results::*, *};

const FORMAT_1: &str = include_str!("data/results-format-1.json");

fn built_in(name: &str) -> std::sync::Arc<dyn Solver> {
    Catalog::new(TableCache::in_memory()).solver(name).unwrap()
}

/// `packed-bfs` under another name, wrong from `wrong_from` moves on.
struct Renamed {
    name: &'static str,
    wrong_from: usize,
}

impl Solver for Renamed {
    fn info(&self) -> Info {
        Info::new(self.name, Promise::Shortest, "")
    }

    fn prepare(&self, goal: &Board, search: &mut Search) -> Result<Prepared, Stop> {
        let (inner, wrong_from) = (built_in("packed-bfs").prepare(goal, search)?, self.wrong_from);
        Ok(Prepared::new(goal, move |start, _, search| {
            inner.solve(start, search).map(|answer| {
                if answer.length() >= Some(wrong_from) { Answer::Unsolvable } else { answer }
            })
        }))
    }
}

fn compared(solvers: &[&dyn Solver], nodes: Option<u64>) -> Results {
    let mut options = CompareOptions::default();
    options.check.limits =
        options.check.limits.with_nodes(nodes).with_time(std::time::Duration::from_secs(60));
    let oracle = Oracle::new(TableCache::in_memory(), &options.check.limits);
    let plan = Plan::of_goal(&Goal::Last.board("2x3".parse().unwrap()), 1, false, &oracle).unwrap();
    compare(solvers, &plan, &options, &oracle)
}

fn written(results: &Results, name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    write_report(results, folder.path()).unwrap();
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_wrong_answer_has_no_time_and_its_solver_no_rank() {
    let results =
        compared(&[&*built_in("string-bfs"), &Renamed { name: "wrong", wrong_from: 15 }], None);
    assert!(!results.ok() && results.agreement.failures[0].agreeing == ["string-bfs"]);
    for row in &results.measurements {
        assert_eq!(row.time.is_none(), row.solver == "wrong" && row.distance >= Some(15));
    }
    assert!(
        summary(&results)
            .lines()
            .any(|line| line.starts_with("wrong") && line.ends_with("failed the check"))
    );
}

#[test]
fn a_limit_and_the_boards_skipped_after_it_stay_visible() {
    let results = compared(&[&*built_in("string-bfs")], Some(100));
    let series = results.measurements.iter().filter(|row| row.set != Set::Size);
    let mut statuses: Vec<Status> = series.map(|row| row.status).collect();
    statuses.dedup();
    assert_eq!(statuses, [Status::Solved, Status::Limit, Status::Skipped]);
    assert!(results.ok() && written(&results, "time-by-depth.svg").contains("string-bfs (limit)"));
}

#[test]
fn a_name_stays_text_in_every_file_of_the_report() {
    let right = Renamed { name: "=<script>|[a](b)`", wrong_from: usize::MAX };
    let results = compared(&[&right, &Renamed { name: "=<script>", wrong_from: 15 }], None);
    for file in ["index.html", "time-by-depth.svg"] {
        assert!(!written(&results, file).contains("<script>"), "{file}");
    }
    assert!(written(&results, "README.md").contains(r"| =&lt;script&gt;\|\[a\](b)\` |"));
    assert!(
        written(&results, "ranking-depth-2x3.tex")
            .contains(r"{}=\textless{}script\textgreater{}\textbar{}[a](b)` &")
    );
    assert!(written(&results, "results.csv").lines().skip(1).all(|line| line.starts_with("'=")));
}

#[test]
fn ranks_are_shared_unless_the_gap_is_clear() {
    let rank_of_last = |factor: f64| {
        let mut results = Results::from_json(FORMAT_1).unwrap();
        for row in &mut results.measurements {
            let (time, seconds) =
                (row.time.as_mut().unwrap(), if row.solver == "string-bfs" { factor } else { 1.0 });
            (time.low, time.median, time.high) = (0.9 * seconds, seconds, 1.1 * seconds);
        }
        summary(&results)
            .lines()
            .last()
            .unwrap()
            .split("shortest path")
            .nth(1)
            .unwrap()
            .trim()
            .chars()
            .next()
            .unwrap()
    };
    assert_eq!([1.0, 1.3, 1.5].map(rank_of_last), ['1', '1', '3']);
}

/// Every field of `old` is in `new`, with the same value.
fn assert_holds(new: &serde_json::Value, old: &serde_json::Value) {
    match old {
        serde_json::Value::Object(fields) => {
            fields.iter().for_each(|(name, old)| assert_holds(&new[name], old))
        }
        serde_json::Value::Array(items) => {
            items.iter().enumerate().for_each(|(place, old)| assert_holds(&new[place], old))
        }
        _ => assert_eq!(new, old),
    }
}

#[test]
fn results_of_format_2_open_whole() {
    let text = include_str!("data/results-format-2.json");
    let results = Results::from_json(text).unwrap();
    assert_holds(
        &serde_json::from_str(&results.to_json()).unwrap(),
        &serde_json::from_str(text).unwrap(),
    );
    assert_eq!([0, 1].map(|row| results.measurements[row].cost(Cost::Generated)), [Some(4), None]);
}

#[test]
fn format_1_gave_an_outside_program_zeros_that_were_never_known() {
    let mut old: serde_json::Value = serde_json::from_str(FORMAT_1).unwrap();
    (old["solvers"][0]["outside"], old["measurements"][0]["generated"]) = (true.into(), 0.into());
    assert_eq!(
        Results::from_json(&old.to_string()).unwrap().measurements[0].cost(Cost::Generated),
        None
    );
}

#[test]
fn a_busy_machine_is_named() {
    let mut results = Results::from_json(FORMAT_1).unwrap();
    let mut warns = |share: f64, spread: f64| {
        results.processor_share = Some(share);
        results
            .measurements
            .iter_mut()
            .flat_map(|row| &mut row.time)
            .for_each(|time| time.high = spread * time.low);
        summary(&results).contains("too busy")
    };
    assert_eq!([warns(0.99, 1.1), warns(0.5, 1.1), warns(0.99, 2.0)], [false, true, true]);
}

#[test]
fn results_of_format_1_open_whole() {
    let baseline = Results::from_json(FORMAT_1).unwrap();
    let value = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_holds(
        &value(&baseline.to_json()),
        &value(&FORMAT_1.replacen("\"format_version\":1", "\"format_version\":2", 1)),
    );
    assert_eq!(baseline.solvers[2].family, Family::AStar);
    assert!(written(&baseline, "index.html").contains("nodes-by-depth.svg"));
}

#[test]
fn damaged_and_newer_results_are_refused() {
    for (text, cause) in [
        (FORMAT_1[..FORMAT_1.len() / 2].to_owned(), "damaged"),
        ("[]".to_owned(), "not a results file"),
        (FORMAT_1.replacen("\"format_version\":1", "\"format_version\":3", 1), "upgrade tilelab"),
        (FORMAT_1.replace("\"median\":", "\"median\":-"), "not a possible time"),
        (FORMAT_1.replace("\"goal\":\"1 2 3", "\"goal\":\"1 1 3"), "tile 1 appears twice"),
    ] {
        assert!(Results::from_json(&text).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn regress_fails_on_each_change_for_the_worse_and_on_no_other() {
    let sound = Renamed { name: "mine", wrong_from: usize::MAX };
    let baseline = compared(&[&sound], None);
    let worse = |solvers: &[&dyn Solver], time_tolerance, edit: fn(&mut Measurement)| {
        let (mut baseline, mut options) = (baseline.clone(), RegressOptions::default());
        baseline.measurements.iter_mut().for_each(edit);
        options.time_tolerance = time_tolerance;
        let regression = regress(&baseline, solvers, &options).unwrap();
        let first = regression
            .changes
            .first()
            .filter(|change| change.regression)
            .map(|change| change.figure);
        assert_eq!(regression.ok, first.is_none());
        (first, regression.is_acceptable())
    };
    let once_instant: fn(&mut Measurement) = |row| row.time.as_mut().unwrap().median = 1e-12;
    assert_eq!(worse(&[&sound], None, |row| row.generated *= 2), (None, true));
    assert_eq!(worse(&[&sound], None, |row| row.generated -= row.generated / 100), (None, true));
    assert_eq!(
        worse(&[&sound], None, |row| row.generated -= row.generated / 10),
        (Some("generated"), true)
    );
    assert_eq!(worse(&[&sound], None, once_instant), (None, true));
    assert_eq!(worse(&[&sound], Some(0.5), once_instant), (Some("seconds"), true));
    assert_eq!(
        worse(&[&Renamed { wrong_from: 15, ..sound }], None, |_| ()),
        (Some("answer"), false)
    );
    assert_eq!(worse(&[], None, |_| ()), (Some("solver"), false));
}

#[test]
fn a_report_replaces_its_own_files_and_nobody_elses() {
    let (results, folder) = (Results::from_json(FORMAT_1).unwrap(), tempfile::tempdir().unwrap());
    let has = |name: &str| Path::exists(&folder.path().join(name));
    write_report(&results, folder.path()).unwrap();
    fs::write(folder.path().join("mine.svg"), "mine").unwrap();
    // The page may have been edited to show the user's own image, which may be a copy of a plot.
    fs::copy(folder.path().join("unsolvable.svg"), folder.path().join("copy.svg")).unwrap();
    let page = fs::read_to_string(folder.path().join("index.html")).unwrap();
    fs::write(
        folder.path().join("index.html"),
        page + "<img src=\"mine.svg\"><img src=\"copy.svg\">",
    )
    .unwrap();
    let mut fewer = results.clone();
    fewer.measurements.retain(|row| row.solvable);
    assert!(has("unsolvable.svg"));
    write_report(&fewer, folder.path()).unwrap();
    assert!(
        !has("unsolvable.svg")
            && !has("unsolvable-narrow.svg")
            && has("mine.svg")
            && has("copy.svg")
    );

    let before = fs::read(folder.path().join("results.json")).unwrap();
    fs::create_dir(folder.path().join("unsolvable.svg")).unwrap();
    assert!(write_report(&results, folder.path()).is_err());
    assert!(fs::read(folder.path().join("results.json")).unwrap() == before);

    fs::write(folder.path().join("README.md"), "my notes").unwrap();
    assert!(
        write_report(&fewer, folder.path())
            .unwrap_err()
            .to_string()
            .contains("would be overwritten")
    );
}

#[test]
fn a_report_spares_a_users_own_data_but_may_stand_beside_its_source() {
    let results = Results::from_json(FORMAT_1).unwrap();
    for name in ["results.csv", "results.json", "time-by-depth.svg"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        assert!(write_report(&results, folder.path()).is_err(), "{name}");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "mine");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("results.json"), FORMAT_1).unwrap();
    write_report(&results, folder.path()).unwrap();
}

#[test]
fn a_limit_cannot_become_the_baseline() {
    let solver = built_in("string-bfs");
    let mut options = RegressOptions::default();
    options.check.limits.nodes = Some(100);
    let regression = regress(&compared(&[&*solver], None), &[&*solver], &options).unwrap();
    assert!(!regression.ok && !regression.is_acceptable());
    assert!(regress(&compared(&[&*solver], Some(0)), &[&*solver], &options).is_err());
}

#[test]
fn single_timings_have_no_interval_and_need_a_wide_gap() {
    let last_line = |factor: f64| {
        let mut results = Results::from_json(FORMAT_1).unwrap();
        for row in &mut results.measurements {
            let (time, seconds) =
                (row.time.as_mut().unwrap(), if row.solver == "string-bfs" { factor } else { 1.0 });
            (time.low, time.median, time.high, time.samples) = (seconds, seconds, seconds, 1);
        }
        summary(&results).lines().last().unwrap().to_owned()
    };
    assert!(!last_line(1.5).contains(" to ") && last_line(1.5).contains("no clear"));
    assert!(last_line(2.5).contains("clearly slower"));
}

#[test]
fn a_solver_that_failed_the_check_is_not_plotted() {
    let results = compared(&[&Renamed { name: "wrong", wrong_from: 15 }], None);
    let folder = tempfile::tempdir().unwrap();
    write_report(&results, folder.path()).unwrap();
    assert!(!folder.path().join("time-by-depth.svg").exists());
}

#[test]
fn the_oracle_knows_a_distance_without_room_for_its_table() {
    let limits = Limits::default().with_memory(MemoryBudget::new(1 << 20));
    let puzzle = Puzzle::toward("1 2 3 4/5 6 7 8/9 0 10 11".parse().unwrap(), Goal::Last);
    assert_eq!(
        Oracle::new(TableCache::in_memory(), &limits).case(puzzle).truth,
        Truth::Distance(2)
    );
}

#[test]
fn the_headline_says_what_was_not_checked() {
    let headline = compared(&[&*built_in("string-bfs")], Some(100)).agreement.headline();
    assert!(headline.contains("Limits left"), "{headline}");
    let (options, puzzle) =
        (CheckOptions::default(), Puzzle::toward("1 2/0 3".parse().unwrap(), Goal::Last));
    let cover = [Case::new(puzzle, Truth::Solvable)].into_iter().collect();
    let oracle = Oracle::new(TableCache::in_memory(), &options.limits);
    let headline = check(&[&*built_in("string-bfs")], &cover, &options, &oracle).headline();
    assert!(headline.ends_with("On 1 board the shortest length is not known, so not checked."));
}
