//! The known mistakes, how a program with them sees a prison, and the prisons that bring them to light.

use super::blocks::{LATE_DOORS, ONE_WAY_DOORS, Prison, prison};
use super::{Recipe, generate, shrink};
use crate::games::common::{
    Analysis, AnyLayout, Bait, Catalogue, Features, Flaws, Graph, Mistake, Shape, Sign, Step,
    Warning, first_few,
};
use crate::graph::{NOWHERE, Place};

const STOPS_AT_UNUSED: Flaws = Flaws::bit(0);
const TWO_WAY: Flaws = Flaws::bit(1);

pub(super) const CATALOGUE: Catalogue = Catalogue {
    mistakes: MISTAKES,
    starter: &[],
    cost_flaws: Flaws::empty(),
    length_may_count_places: true,
    ordered_kinds: 4,
    may_order_by_id: true,
    features_of: |kind| ONE_WAY_DOORS.when(kind.one_way),
    plain_maze: |(rows, columns), _, random| {
        generate(&Recipe { blocks: rows * columns, ..Recipe::PLAIN }, random)
    },
    deep_maze: |blocks, _, random| generate(&Recipe::usual(blocks, Shape::Deep, false), random),
    varied_maze: |_, size, kind, random| {
        generate(&Recipe::usual(size.0 * size.1, Shape::Open, kind.one_way), random)
    },
};

const LOOPS: Recipe = Recipe { extra_doors: 0.5, ..Recipe::PLAIN };

const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "stops-at-unused-door",
        sentence: "It stops reading a block's doors at the first -1. An unused door can stand in any of the four slots.",
        catch_with: "a prison whose shortest path takes a door that is listed after a -1",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: false,
        variants: &[STOPS_AT_UNUSED],
        needs: LATE_DOORS,
        bait: |bait| baited(bait, Recipe { late_doors: 0.4, ..LOOPS }),
    },
    Mistake {
        name: "first-path",
        sentence: Mistake::FIRST_PATH_SENTENCE,
        catch_with: "prisons with several routes, where the short one is listed in a different slot each time",
        scope: Features::empty(),
        sign: Sign::Answers,
        is_advice: false,
        variants: &[Flaws::FIRST_PATH],
        needs: Features::empty(),
        bait: |bait| baited(bait, Recipe { extra_doors: 0.8, ..LOOPS }),
    },
    Mistake {
        name: "two-way-doors",
        sentence: "It takes doors backwards. A door leads only from the block that lists it to the block listed.",
        catch_with: "a one-way door that would be a short cut if it were taken backwards",
        scope: ONE_WAY_DOORS,
        sign: Sign::Step,
        is_advice: false,
        variants: &[TWO_WAY],
        needs: ONE_WAY_DOORS,
        bait: |bait| baited(bait, Recipe { one_way_doors: 0.5, ..LOOPS }),
    },
];

fn baited(Bait { kind, is_tiny, random }: Bait<'_>, recipe: Recipe) -> Option<AnyLayout> {
    let blocks = random.pick(if is_tiny { &[4, 5, 6, 7, 8, 9][..] } else { &[10, 12, 14] })?;
    if is_tiny {
        // One number is passed over, so that a seed keeps the prisons that it has always given.
        random.chance(0.5);
    }
    generate(
        &Recipe {
            blocks,
            one_way_doors: if kind.one_way { recipe.one_way_doors } else { 0.0 },
            ..recipe
        },
        random,
    )
}

impl Analysis for Prison {
    fn misread_ends(&self, _: Flaws) -> (Place, Vec<Place>) {
        (0, vec![self.target()])
    }

    fn misread_wait(&self, _: Place, _: Flaws) -> u64 {
        0
    }

    /// A step's kind is its door's slot, or 4 for a door that is taken backwards.
    fn misread_moves(&self, from: Place, flaws: Flaws, steps: &mut Vec<Step>) {
        let read = |block: Place| {
            let doors = self.doors()[block as usize].into_iter().enumerate();
            doors
                .take_while(|(_, to)| *to != NOWHERE || !flaws.contains(STOPS_AT_UNUSED))
                .filter(|(_, to)| *to != NOWHERE)
        };
        steps.extend(read(from).map(|(kind, to)| Step { to, cost: 1, kind }));
        if self.options.two_way || flaws.contains(TWO_WAY) {
            let listing =
                self.sources(from).iter().filter(|source| read(**source).any(|(_, to)| to == from));
            steps.extend(listing.map(|source| Step { to: *source, cost: 1, kind: 4 }));
        }
    }

    fn warnings(&self, _: Option<u64>) -> Vec<Warning> {
        let remedy = "the handout can be read either way: list it in both blocks, set two_way = true, or tell the students";
        first_few(self.one_way_doors().map(|(from, to)| {
            Warning::new(
                "one-way-door",
                Some(from),
                format!("the door from block {from} to block {to} is one-way"),
                remedy,
            )
        }))
    }

    fn simpler(&self) -> Vec<AnyLayout> {
        shrink::simpler(self).map(|doors| prison(doors, self.options)).collect()
    }
}
