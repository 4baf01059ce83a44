//! The hare: a table of cells with waits, ladders, blocks and dead ends.

use std::sync::Arc;

use crate::maze::make::shrink;
use crate::maze::rules::{blocks, dead_ends, ends, ladders, moves, waits};
use crate::maze::{
    AROUND, AnswerFrom, Blocks, Check, DeadEnds, ExtraCredit, FIRST_PATH, Features, Flaw, Flaws,
    Frame, Game, Handout, Ladders, Layout, Maze, Mistake, Mix, Moves, Notation, Place, Preset,
    RuleOptions, RuleSet, Rules, Scene, Table, TableMaker, Waits, Warning, Window, lint,
};

pub(super) static PRESET: Preset = Preset {
    title: "Hare",
    notation: Notation::Cells,
    place_noun: "cell",
    target_noun: "target",
    is_over_at_target: true,
    rule_sets: &[Rules::Classic, Rules::FourWay],
    handout: Handout {
        input: &["{maze}"],
        args: &[],
        answer: AnswerFrom::Stdout,
        asks_for_places: true,
        accepts_longer: false,
        extra_credit_for: ExtraCredit::HarderMazes,
        extra_credit: 50.0,
        prize: 0.0,
        standards: &[Check::Readme],
        sample: "S\tN\tN\tN\nN\tN\tN\tN\nN\tN\tN\tT\n",
        is_course_specific: false,
        extra_sample: Some("N\tT\tN\tN\nN\tN\tN\tN\nN\tN\tS\tXU\n"),
    },
    mistakes: &[
        waits::IGNORED,
        dead_ends::IGNORED,
        blocks::RIGHT,
        blocks::DOWN,
        ladders::IGNORED,
        ladders::FORCED,
        ladders::SPLIT,
        ladders::COSTS_LENGTH,
        waits::ONE_DIGIT,
        Mistake { bait: Mix { waits: 0.4, ladders: 0.2, ..Mix::EMPTY }, ..FIRST_PATH },
        NEVER_BACK,
        ends::FIXED,
        blocks::LEFT,
        blocks::UP,
        waits::NOT_COUNTED,
        dead_ends::OVERFLOW,
        dead_ends::AT_EDGE,
        blocks::AT_EDGE,
        ladders::REPLACES_STEP,
    ],
    starter: &[
        STARTER,
        STARTER.with(Flaw::RightDown),
        STARTER.union(flaws![RightDown, FixedCorners]),
    ],
    ordered_kinds: 5,
    maker: &TableMaker,
};

const STARTER: Flaws = flaws![NoWaits, NoDeadEnds, NoLadders, PassesRightBlock, PassesDownBlock];

const NEVER_BACK: Mistake = Mistake {
    sentence: "It only moves right and down. Under the four-way rules the hare can move left and \
               up too.",
    catch_with: "a four-way maze whose shortest path must move left or up",
    variants: &[
        flaws![RightDown],
        flaws![RightDown, NoBackParts],
        flaws![RightDown, NoBackLadders],
    ],
    bait: Mix { waits: 0.45, longest_wait: 9, ..Mix::EMPTY },
    ..moves::RIGHT_DOWN
};

impl Table {
    /// The maze under the rules that were asked for.
    pub(crate) fn maze(&self, asked: Rules) -> Maze {
        let goes_back = asked == Rules::FourWay || asked == Rules::Auto && self.needs_to_go_back();
        let table = Arc::new(Self { goes_back, ..self.clone() });
        let offsets = AROUND[..if goes_back { 4 } else { 2 }].to_vec();
        let rules = RuleSet::new(self.frame, self.start, &[self.target], 1)
            .with(Moves {
                frame: self.frame,
                offsets,
                unit: 1,
                diagonal: 1,
                name: "the classic rules",
            })
            .with(Blocks(self.clone()))
            .with(Ladders(self.clone()))
            .with(DeadEnds(self.clone()))
            .with(Waits(self.clone()));
        let options = RuleOptions { rules: asked, ..RuleOptions::default() };
        let maze = Maze::new(Game::Hare, table.clone(), rules, options).with_tuned(table);
        // Programs are not told the rule set, so where `auto` chose `classic` both are allowed.
        if asked == Rules::Auto && !goes_back {
            maze.with_wider(self.maze(Rules::FourWay))
        } else {
            maze
        }
    }
}

impl Layout for Table {
    fn to_text(&self) -> String {
        let Frame { rows, columns, .. } = self.frame;
        (0..rows).map(|row| self.row_text(row, 0..columns) + "\n").collect()
    }

    fn is_small(&self) -> bool {
        self.size() <= 10_000
    }

    fn whole_scene(&self) -> Scene {
        Scene::of_table(self, Window::whole(self.frame))
    }

    fn scene_around(&self, centre: Place, _: &[Place]) -> Scene {
        Scene::of_table(self, Window::around(self.frame, centre, Frame::new(20, 24)))
    }

    fn features(&self) -> Features {
        self.features | Features::TURNS_BACK.when(self.goes_back)
    }

    fn rules(&self) -> Option<Rules> {
        Some(if self.goes_back { Rules::FourWay } else { Rules::Classic })
    }

    fn under(&self, options: &RuleOptions) -> Option<Maze> {
        Some(self.maze(options.rules))
    }

    fn warnings(&self, maze: &Maze, shortest: Option<u64>) -> Vec<Warning> {
        lint::table::warnings(self, maze, shortest)
    }

    fn simpler(&self) -> Vec<Maze> {
        shrink::table::simpler(self)
    }
}
