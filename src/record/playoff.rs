//! What is stored about a playoff.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Entrant;
use crate::maze::{Game, Verdict};
use crate::text::counted;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Playoff {
    pub(crate) game: Game,
    pub(crate) seed: u64,
    pub(crate) winners: Vec<Arc<str>>,
    /// Why they won.
    pub(crate) reason: String,
    pub(crate) finalists: Vec<Finalist>,
    pub(crate) rounds: Vec<Round>,
    /// Empty if the rounds decided.
    pub(crate) timings: Vec<Timing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Finalist {
    pub(crate) entrant: Arc<str>,
    /// Of its sources.
    pub(crate) digest: Option<String>,
}

/// Several mazes of one size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    /// In cells or blocks.
    pub(crate) size: usize,
    pub(crate) mazes: usize,
    pub(crate) results: Vec<RoundResult>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RoundResult {
    pub(crate) entrant: Arc<str>,
    /// `optimal`, or else that of its first failure.
    pub(crate) verdict: Verdict,
    pub(crate) message: String,
    /// The CPU time of its slowest run.
    pub(crate) time_us: u64,
}

/// One finalist's CPU times on mazes of one size. The nth run of every finalist had the same maze.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub(crate) entrant: Arc<str>,
    pub(crate) size: usize,
    pub(crate) times_us: Vec<u64>,
}

impl Playoff {
    /// For one who shared the prize. It names nobody else.
    pub(crate) fn outcome_for(&self, entrant: &Arc<str>) -> String {
        let own = |round: &'_ Round| {
            round
                .results
                .iter()
                .find(|result| result.entrant == *entrant)
                .map(|result| (round.size, result.clone()))
        };
        let places = |size: usize| counted(size, self.game.preset().place_noun);
        match self.rounds.iter().rev().find_map(own) {
            None => "answer files cannot take part".to_owned(),
            Some(_) if self.winners == [Arc::clone(entrant)] => format!("won: {}", self.reason),
            Some(_) if self.winners.contains(entrant) => {
                format!("shares the prize with others: {}", self.reason)
            }
            Some(_) if self.timings.iter().any(|timing| timing.entrant == *entrant) => {
                "out: it took more CPU time than another".to_owned()
            }
            Some((size, result)) => {
                format!(
                    "out on a maze of {}, with {}: {}",
                    places(size),
                    result.verdict,
                    result.message
                )
            }
        }
    }

    /// Whether it still settles a prize that these programs share: all took part as they are now,
    /// and one of them won.
    pub(crate) fn settles(&self, sharing: &[Entrant]) -> bool {
        let took_part = |entrant: &Entrant| {
            self.finalists
                .iter()
                .any(|one| one.entrant == entrant.name && one.digest == entrant.details.digest)
        };
        sharing.iter().all(took_part)
            && sharing.iter().any(|entrant| self.winners.contains(&entrant.name))
    }
}

impl Timing {
    pub(crate) fn median(&self) -> u64 {
        let mut times = self.times_us.clone();
        times.sort_unstable();
        times.get(times.len() / 2).copied().unwrap_or_default()
    }
}
