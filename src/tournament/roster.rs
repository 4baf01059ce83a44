//! Who takes part, and how each one plays.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::survey::Survey;
use super::{EntrantSettings, Event, Herald, Settings, names};
use crate::build::Program;
use crate::execute::Protocol;
use crate::intake::answers::Stems;
use crate::intake::{self, Store};
use crate::intake::{Bundle, Failure, Submission};
use crate::maze::Game;
use crate::record::{Details, Entrant, Kind, Shard};
use crate::sandbox::Scratch;
use crate::strategy::{self, Strategy};
use crate::text::{Fallible, Problem, digest, listed, nearest};

pub(super) enum Player {
    /// A strategy that was entered through the library may change from run to run, so it is not cached.
    Strategy {
        strategy: Arc<dyn Strategy>,
        is_built_in: bool,
    },
    Program {
        program: Arc<Program>,
        protocol: Protocol,
    },
    Answers(Arc<Bundle>, Arc<MazeSet>),
    Failed(Failure),
}

/// The mazes that one set of submissions answers.
pub(super) struct MazeSet {
    /// Indices into the survey, in order.
    pub(super) indices: Vec<usize>,
    pub(super) stems: Stems,
}

pub(super) struct Contender {
    pub(super) entrant: Entrant,
    pub(super) player: Player,
    /// Changes when what it hands in does.
    pub(super) digest: String,
}

pub(super) struct Roster {
    /// By game and name.
    pub(super) contenders: Vec<Contender>,
}

struct Registrar<'a> {
    settings: &'a Settings,
    survey: &'a Survey,
    herald: &'a Herald<'a>,
    store: Store<'a>,
}

impl Roster {
    pub(super) fn gather(
        settings: &Settings,
        survey: &Survey,
        scratch: &Scratch,
        herald: &Herald<'_>,
    ) -> Fallible<Self> {
        herald.tell(Event::Stage("reading submissions", 0));
        let registrar = Registrar { settings, survey, herald, store: Store::new(scratch) };
        let mut contenders: Vec<Contender> =
            survey.games().into_iter().flat_map(|game| registrar.strategies(game)).collect();
        for (path, games) in &settings.submissions {
            let games: Vec<Game> = survey.games().into_iter().filter(|game| games.contains(game)).collect();
            contenders.extend(if games.is_empty() { Vec::new() } else { registrar.submissions(path, &games)? });
        }
        if contenders.is_empty() {
            herald.warn("there are no entrants; name some with --submissions or --strategies".to_owned());
        }
        contenders.sort_by(|a, b| (a.entrant.game, &a.entrant.name).cmp(&(b.entrant.game, &b.entrant.name)));
        registrar.check_names(&contenders);
        Ok(Self { contenders })
    }

    pub(super) fn share_of(self, shard: Option<Shard>) -> Self {
        let ours =
            self.contenders.into_iter().enumerate().filter(|(index, _)| shard.is_none_or(|shard| shard.has(*index)));
        Self { contenders: ours.map(|(_, contender)| contender).collect() }
    }
}

impl Contender {
    fn new(name: &str, game: Game, kind: Kind, details: Details, player: Player) -> Self {
        let content = match &player {
            Player::Strategy { .. } => String::new(),
            Player::Program { program, protocol } => {
                format!("{} {protocol:?}", program.likeness().map_or("", |_| &program.digest))
            }
            Player::Answers(bundle, _) => digest(bundle.files.keys()),
            Player::Failed(_) => "failed".to_owned(),
        };
        let digest = digest([content, format!("{} {:?}", details.late, details.findings)]);
        Self { entrant: Entrant { name: name.into(), game, kind, details }, player, digest }
    }
}

impl Registrar<'_> {
    fn strategies(&self, game: Game) -> Vec<Contender> {
        let settings = self.settings;
        let own = settings.strategies.iter().map(|strategy| {
            let is_built_in = strategy::built_ins().iter().any(|built_in| built_in.name() == strategy.name());
            (strategy.name(), Player::Strategy { strategy: Arc::clone(strategy), is_built_in })
        });
        let external =
            settings.externals.iter().filter(|(_, external)| external.game.is_none_or(|only| only == game)).map(
                |(name, external)| {
                    let program =
                        Program::external(&external.command, &external.readable, &settings.base, &settings.languages);
                    let protocol = external.dialogue().applied_to(&settings.protocols[&game]);
                    (
                        name.as_str(),
                        program.map_or_else(Player::Failed, |program| Player::Program {
                            program: Arc::new(program),
                            protocol,
                        }),
                    )
                },
            );
        own.chain(external)
            .map(|(name, player)| Contender::new(name, game, Kind::Strategy, Details::default(), player))
            .collect()
    }

    fn submissions(&self, path: &Path, games: &[Game]) -> Fallible<Vec<Contender>> {
        let (mut submissions, passed_over) = intake::read(path, &self.store, &self.settings.languages)?;
        if !passed_over.is_empty() {
            self.herald.warn(format!("passed over what is nobody's submission: {}", listed(passed_over, 10)));
        }
        let strategies = self.settings.strategies.iter().map(|strategy| strategy.name().to_owned());
        names::tell_apart(
            &mut submissions,
            &strategies.chain(self.settings.externals.keys().cloned()).collect(),
            self.herald,
        );
        let indices: Vec<usize> =
            (0..self.survey.mazes.len()).filter(|index| games.contains(&self.survey.mazes[*index].game)).collect();
        let mazes = Arc::new(MazeSet {
            stems: Stems::new(indices.iter().map(|index| self.survey.mazes[*index].file.name.as_str())),
            indices,
        });
        let contenders: Vec<Contender> =
            submissions.into_par_iter().flat_map_iter(|submission| self.enter(submission, games, &mazes)).collect();
        if games.len() > 1 && contenders.iter().any(|contender| matches!(contender.player, Player::Program { .. })) {
            let cause = "these submissions hold programs, a program plays one game, and there are mazes of both games";
            return Err(Problem::new(cause, "choose one with --game hare or --game prison").in_file(path));
        }
        Ok(contenders)
    }

    fn enter(&self, submission: Submission, games: &[Game], mazes: &Arc<MazeSet>) -> Vec<Contender> {
        let own = EntrantSettings::of(&submission.name, submission.student.as_ref(), &self.settings.entrants)
            .cloned()
            .unwrap_or_default();
        let Submission { name, student, late, origin, bundle } = submission;
        let details = Details {
            origin,
            student,
            late: own.late.unwrap_or(late),
            repairs: bundle.repairs.clone(),
            ..Details::default()
        };
        let (program, bundle) =
            (self.program_in(&bundle, &own, mazes).map(|program| program.map(Arc::new)), Arc::new(bundle));
        let in_game = |game: &Game| {
            let (kind, details, player) = match &program {
                Ok(Some(program)) => {
                    let protocol = own.dialogue().applied_to(&self.settings.protocols[game]);
                    let findings = self.settings.rubric.review(program, &bundle, *game);
                    let player = Player::Program { program: Arc::clone(program), protocol };
                    (Kind::Program, Details { findings, ..describe(program, details.clone()) }, player)
                }
                Ok(None) => (Kind::Answers, details.clone(), Player::Answers(Arc::clone(&bundle), Arc::clone(mazes))),
                Err(failure) => (Kind::Program, details.clone(), Player::Failed(failure.clone())),
            };
            Contender::new(&name, *game, kind, details, player)
        };
        games.iter().map(in_game).collect()
    }

    /// A bad archive fails its entrant unless a program or answers came beside it.
    fn program_in(&self, bundle: &Bundle, own: &EntrantSettings, mazes: &MazeSet) -> Result<Option<Program>, Failure> {
        if let Some(ours) = bundle.failures.iter().find(|failure| matches!(failure, Failure::Ours(_))) {
            return Err(ours.clone());
        }
        let program = Program::find(bundle, &self.settings.languages, &own.overrides())?;
        let has_answers =
            || mazes.stems.candidates(bundle, true, |_| false).iter().any(|candidates| !candidates.is_empty());
        match bundle.failures.first() {
            Some(failure) if program.is_none() && !has_answers() => Err(failure.clone()),
            _ => Ok(program),
        }
    }

    /// A misspelled name in config.toml would silently do nothing.
    fn check_names(&self, contenders: &[Contender]) {
        let submissions =
            || contenders.iter().map(|contender| &contender.entrant).filter(|entrant| entrant.kind.is_submission());
        let known: HashSet<&str> = submissions()
            .flat_map(|entrant| {
                entrant.details.student.iter().map(|student| student.id.as_str()).chain([&*entrant.name])
            })
            .collect();
        for name in self.settings.entrants.keys().filter(|name| !known.contains(name.as_str()) && !known.is_empty()) {
            let nearest = nearest(name, submissions().map(|entrant| &*entrant.name)).unwrap_or_default();
            self.herald
                .warn(format!("[entrants.\"{name}\"] in the config matches no entrant; the nearest is {nearest}"));
        }
    }
}

fn describe(program: &Program, details: Details) -> Details {
    Details {
        language: Some(program.language.name.clone()),
        likeness: program.likeness(),
        repairs: program.repairs.clone(),
        ..details
    }
}
