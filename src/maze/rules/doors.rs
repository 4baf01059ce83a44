//! A door leads from the block that lists it, and with `two_way` back as well.

use std::sync::OnceLock;

use crate::maze::model::network::fetch;
use crate::maze::{
    Features, Flaw, Flaws, Mistake, Mix, NOWHERE, Network, Outline, PLAIN, Place, Refused, Rule,
    Sign, State, Step, Stop, Way,
};
use crate::text::listed;

pub(crate) struct Doors {
    network: Network,
    /// The most ids that one door passes.
    longest: OnceLock<u64>,
}

impl Doors {
    pub(crate) fn of(network: &Network) -> Self {
        Self { network: network.clone(), longest: OnceLock::new() }
    }

    /// The doors that a program reads, each after its slot.
    fn read(&self, block: Place, flaws: Flaws) -> impl Iterator<Item = (u8, Place)> {
        (0..)
            .zip(self.network.doors[block as usize])
            .take_while(move |(_, to)| *to != NOWHERE || !flaws.has(Flaw::StopsAtUnused))
            .filter(|(_, to)| *to != NOWHERE)
    }
}

impl Rule for Doors {
    fn apply(&self, from: State, flaws: Flaws, steps: &mut Vec<Step>) {
        for (slot, to) in self.read(from.place, flaws) {
            steps.push(from.step(to, 1, Way::Slot(slot)));
        }
        if self.network.options.two_way || flaws.has(Flaw::TwoWay) {
            for &source in self.network.sources(from.place) {
                if self.read(source, flaws).any(|(_, to)| to == from.place) {
                    steps.push(from.step(source, 1, Way::Jump));
                }
            }
        }
    }

    fn explain(&self, step: &Refused) -> Option<String> {
        let from = step.from.place;
        let doors = listed(self.read(from, Flaws::NONE).map(|(_, to)| to.to_string()), 4);
        step.but(match step.to {
            None => format!("the ids run from 0 to {}", self.network.target()),
            Some(to) if self.network.lists(to, from) => format!(
                "that door is one-way: block {to} lists {from}, and block {from} does not list \
                 {to}"
            ),
            Some(_) if doors.is_empty() => format!("block {from} has no doors"),
            Some(to) => format!("block {from} has no door to {to}; its doors lead to {doors}"),
        })
    }

    fn estimate(&self, from: Place, to: Place) -> Option<u64> {
        let longest = || self.network.links().map(|(a, b)| a.abs_diff(b)).fold(1, u32::max).into();
        Some(u64::from(from.abs_diff(to)).div_ceil(*self.longest.get_or_init(longest)))
    }

    fn foresee(&self, stops: &[Stop]) {
        fetch(&self.network.doors, stops.iter().map(|stop| stop.spot.row as Place));
    }

    fn describe(&self, outline: &mut Outline) {
        outline.may_cycle = true;
    }
}

pub(crate) const STOPS_AT_UNUSED: Mistake = Mistake {
    name: "stops-at-unused-door",
    sentence: "It stops reading a block's doors at the first -1. An unused door can stand in any \
               of the four slots.",
    catch_with: "a prison whose shortest path takes a door that is listed after a -1",
    variants: &[flaws![StopsAtUnused]],
    needs: Features::LATE_DOORS,
    bait: Mix { late_doors: 0.4, loops: 0.5, ..Mix::EMPTY },
    ..PLAIN
};

pub(crate) const BACKWARDS: Mistake = Mistake {
    name: "two-way-doors",
    sentence: "It takes doors backwards. A door leads only from the block that lists it to the \
               block listed.",
    catch_with: "a one-way door that would be a short cut if it were taken backwards",
    variants: &[flaws![TwoWay]],
    sign: Sign::Step,
    scope: Features::ONE_WAY_DOORS,
    needs: Features::ONE_WAY_DOORS,
    bait: Mix { one_way_doors: 0.5, loops: 0.5, ..Mix::EMPTY },
};
