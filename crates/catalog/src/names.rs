//! From names to solvers.

use std::{fmt, sync::Arc};

use tilelab_astar::{AStar, PlainAStar};
use tilelab_bitset_bfs::BitsetBfs;
use tilelab_core::{Family, Solver};
use tilelab_heuristics::{Heuristic, TableCache};
use tilelab_idastar::{IdaStar, PlainIdaStar};
use tilelab_packed_bfs::PackedBfs;

use crate::Auto;

/// The built-in solvers, and any that were added.
#[derive(Clone)]
pub struct Catalog {
    cache: TableCache,
    added: Vec<Arc<dyn Solver>>,
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalog").field("cache", &self.cache).finish_non_exhaustive()
    }
}

/// Why a name gives no solver.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// No such solver. Holds the name and the names there are.
    #[error("unknown solver {0:?}; the solvers are {1}")]
    Solver(String, String),
    /// No such heuristic. Holds the name and the names there are.
    #[error("unknown heuristic {0:?}; the heuristics are {1}")]
    Heuristic(String, String),
    /// An option that the solver cannot take.
    #[error(
        "{0:?} is not an option here: a search takes one heuristic and perhaps plain, and the tuned astar one weight=W, from 1 to 1000"
    )]
    Option(String),
    /// A solver to be added has the name of another, or of a group.
    #[error("the name {0:?} is taken")]
    Taken(String),
}

impl Catalog {
    /// A catalog whose solvers keep their tables in `cache`.
    pub fn new(cache: TableCache) -> Catalog {
        Catalog { cache, added: Vec::new() }
    }

    /// The same with one more standard solver, unless its name is taken.
    pub fn with(mut self, solver: Arc<dyn Solver>) -> Result<Catalog, NameError> {
        let name = solver.info().name;
        if self.solvers(&name).is_ok() {
            return Err(NameError::Taken(name));
        }
        self.added.push(solver);
        Ok(self)
    }

    /// The five variants that come first in every report.
    pub fn classic() -> [Arc<dyn Solver>; 5] {
        [
            Arc::new(tilelab_string_bfs::StringBfs),
            Arc::new(PackedBfs::Tuned),
            Arc::new(tilelab_bidirectional_bfs::BidirectionalBfs),
            Arc::new(tilelab_petgraph_bfs::PetgraphBfs),
            Arc::new(tilelab_parity::Parity),
        ]
    }

    /// The name and the members of each group.
    pub fn groups(&self) -> Vec<(&'static str, Vec<Arc<dyn Solver>>)> {
        let standard_in = |families: [Family; 2]| {
            let mut solvers = self.standard();
            solvers.retain(|solver| families.contains(&solver.info().family));
            solvers
        };
        vec![
            ("classic", Catalog::classic().into()),
            ("uninformed", standard_in([Family::BreadthFirst, Family::Bidirectional])),
            ("informed", standard_in([Family::AStar, Family::IdaStar])),
            ("standard", self.standard()),
        ]
    }

    /// The members of the group with this name, or else the one solver that has it.
    pub fn solvers(&self, name: &str) -> Result<Vec<Arc<dyn Solver>>, NameError> {
        match self.groups().into_iter().find(|(group, _)| *group == name) {
            Some((_, members)) => Ok(members),
            None => self.solver(name).map(|solver| vec![solver]),
        }
    }

    /// Where its solvers keep their tables.
    pub fn cache(&self) -> &TableCache {
        &self.cache
    }

    /// The solvers that are checked, measured and plotted unless others are named.
    ///
    /// A new variant needs one line here. Its place in the list picks its colour in plots.
    pub fn standard(&self) -> Vec<Arc<dyn Solver>> {
        let weighted = AStar::new(Heuristic::Manhattan).weighted(2.0).expect("a valid weight");
        let built_in: Vec<Arc<dyn Solver>> = vec![
            Arc::new(tilelab_string_bfs::StringBfs),
            Arc::new(PackedBfs::Plain),
            Arc::new(PackedBfs::Tuned),
            Arc::new(tilelab_bidirectional_bfs::BidirectionalBfs),
            Arc::new(tilelab_petgraph_bfs::PetgraphBfs),
            Arc::new(tilelab_parity::Parity),
            Arc::new(BitsetBfs::Standard),
            Arc::new(AStar::new(Heuristic::Manhattan)),
            Arc::new(IdaStar::new(Heuristic::Misplaced)),
            Arc::new(IdaStar::new(Heuristic::Manhattan)),
            Arc::new(IdaStar::new(Heuristic::LinearConflict)),
            Arc::new(IdaStar::new(Heuristic::Pdb(self.cache.clone()))),
            Arc::new(weighted),
            Arc::new(tilelab_row_by_row::RowByRow),
        ];
        [built_in, self.added.clone()].concat()
    }

    /// The standard solvers, and then those that run only when named.
    pub fn all(&self) -> Vec<Arc<dyn Solver>> {
        let mut solvers = self.standard();
        for heuristic in Heuristic::all(&self.cache) {
            if !matches!(heuristic, Heuristic::Manhattan) {
                solvers.push(Arc::new(AStar::new(heuristic)));
            }
        }
        solvers.push(Arc::new(BitsetBfs::Large));
        solvers.push(Arc::new(Auto::new(self.cache.clone())));
        solvers.push(Arc::new(tilelab_bidirectional_bfs::PlainBidirectionalBfs));
        solvers.push(Arc::new(PlainAStar(Heuristic::Manhattan)));
        solvers.push(Arc::new(PlainIdaStar(Heuristic::Manhattan)));
        solvers
    }

    /// The solver with this name. Options follow colons: `astar:manhattan:weight=2`.
    ///
    /// `astar` and `idastar` use `linear-conflict` unless another heuristic is named.
    pub fn solver(&self, name: &str) -> Result<Arc<dyn Solver>, NameError> {
        let all = self.all();
        if let Some(named) = all.iter().find(|solver| solver.info().name == name) {
            return Ok(named.clone());
        }
        let mut parts = name.split(':');
        let algorithm = parts.next().unwrap_or_default();
        if algorithm != "astar" && algorithm != "idastar" {
            let names: Vec<String> = all.iter().map(|solver| solver.info().name).collect();
            return Err(NameError::Solver(name.into(), names.join(", ")));
        }
        let (mut heuristic, mut weight, mut is_plain) = (None, None, false);
        for option in parts {
            match option.strip_prefix("weight=") {
                Some(_) if weight.is_none() => weight = Some(option),
                None if option == "plain" && !is_plain => is_plain = true,
                None if heuristic.is_none() => heuristic = Some(self.heuristic(option)?),
                _ => return Err(NameError::Option(option.into())),
            }
        }
        let heuristic = heuristic.unwrap_or(Heuristic::LinearConflict);
        Ok(match (algorithm, is_plain, weight) {
            ("astar", false, None) => Arc::new(AStar::new(heuristic)),
            ("astar", true, None) => Arc::new(PlainAStar(heuristic)),
            (_, false, None) => Arc::new(IdaStar::new(heuristic)),
            (_, true, None) => Arc::new(PlainIdaStar(heuristic)),
            (_, _, Some(option)) => {
                let weight = option["weight=".len()..].parse().ok();
                let weight = weight.filter(|_| algorithm == "astar" && !is_plain);
                let solver = weight.and_then(|weight| AStar::new(heuristic).weighted(weight));
                Arc::new(solver.ok_or_else(|| NameError::Option(option.into()))?)
            }
        })
    }

    /// The heuristic with this name.
    pub fn heuristic(&self, name: &str) -> Result<Heuristic, NameError> {
        let all = Heuristic::all(&self.cache);
        let names = || all.iter().map(Heuristic::name).collect::<Vec<_>>().join(", ");
        let named = all.iter().find(|heuristic| heuristic.name() == name);
        named.cloned().ok_or_else(|| NameError::Heuristic(name.into(), names()))
    }
}
