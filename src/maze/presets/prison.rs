//! The prison: cell blocks with four doors each.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::maze::formats::list;
use crate::maze::lint::first_few;
use crate::maze::make::shrink;
use crate::maze::rules::doors;
use crate::maze::{
    AnswerFrom, BackingUp, Check, Doors, ExtraCredit, FIRST_PATH, Features, Frame, Game, Handout,
    Layout, Maze, Mistake, Mix, NOWHERE, Network, NetworkMaker, Notation, Place, Preset,
    RuleOptions, RuleSet, Scene, Warning,
};

pub(super) static PRESET: Preset = Preset {
    title: "Prison",
    notation: Notation::Ids,
    place_noun: "block",
    target_noun: "exit",
    is_over_at_target: true,
    rule_sets: &[],
    handout: Handout {
        input: &["{maze}", "{output}"],
        args: &[],
        answer: AnswerFrom::File,
        asks_for_places: true,
        accepts_longer: true,
        extra_credit_for: ExtraCredit::ShortestPaths,
        extra_credit: 20.0,
        prize: 5.0,
        standards: &[
            Check::ShortFunctions,
            Check::TwoClasses,
            Check::PrivateFields,
            Check::Comments,
            Check::DesignDocument,
        ],
        // The way through blocks 1 and 2 is one move longer than the way through block 3.
        sample: concat!(
            "6\n0\n1\n3\n-1\n-1\n1\n0\n2\n-1\n-1\n2\n1\n4\n-1\n-1\n",
            "3\n0\n4\n-1\n-1\n4\n2\n3\n5\n-1\n5\n4\n-1\n-1\n-1\n",
        ),
        is_course_specific: false,
        extra_sample: None,
    },
    mistakes: &[
        doors::STOPS_AT_UNUSED,
        Mistake {
            catch_with: "prisons with several routes, where the short one is listed in a \
                         different slot each time",
            bait: Mix { loops: 0.8, ..Mix::EMPTY },
            ..FIRST_PATH
        },
        doors::BACKWARDS,
    ],
    starter: &[],
    ordered_kinds: 4,
    maker: &NetworkMaker,
};

impl Network {
    pub(crate) fn maze(self) -> Maze {
        let network = Arc::new(self);
        let options = network.options.clone();
        Maze::new(Game::Prison, network.clone(), network.rule_set(), options).with_tuned(network)
    }

    pub(crate) fn rule_set(&self) -> RuleSet {
        RuleSet::new(Frame::new(self.size(), 1), 0, &[self.target()], 1)
            .with(Doors::of(self))
            .with(BackingUp { start: 0 })
    }
}

impl Layout for Network {
    fn to_text(&self) -> String {
        list::text(&self.doors)
    }

    fn is_small(&self) -> bool {
        self.size() <= 300
    }

    fn whole_scene(&self) -> Scene {
        Scene::of_network(self, 0..self.size() as Place)
    }

    fn scene_around(&self, centre: Place, nearby: &[Place]) -> Scene {
        let mut ids = BTreeSet::new();
        for &id in nearby.iter().chain([&centre]) {
            ids.insert(id);
            ids.extend(self.doors[id as usize]);
        }
        ids.remove(&NOWHERE);
        Scene::of_network(self, ids)
    }

    fn features(&self) -> Features {
        let is_late = |pair: &[Place]| pair[0] == NOWHERE && pair[1] != NOWHERE;
        Features::ONE_WAY_DOORS.when(self.one_way_doors().next().is_some())
            | Features::LATE_DOORS
                .when(self.doors.iter().any(|doors| doors.windows(2).any(is_late)))
    }

    fn under(&self, options: &RuleOptions) -> Option<Maze> {
        Some(Self::new(Arc::clone(&self.doors), options).maze())
    }

    fn warnings(&self, _: &Maze, _: Option<u64>) -> Vec<Warning> {
        let remedy = "the handout can be read either way: list it in both blocks, set two_way = \
                      true, or tell the students";
        first_few(self.one_way_doors().map(|(from, to)| {
            let cause = format!("the door from block {from} to block {to} is one-way");
            Warning::new("one-way-door", Some(from), cause, remedy)
        }))
    }

    fn simpler(&self) -> Vec<Maze> {
        shrink::network::simpler(self).map(|doors| Self::new(doors, &self.options).maze()).collect()
    }
}
