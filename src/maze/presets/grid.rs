//! The grid: one character a cell, with a legend and rules that differ from course to course.

use std::sync::Arc;

use crate::maze::formats::characters::reading;
use crate::maze::formats::moving_ai;
use crate::maze::make::shrink;
use crate::maze::rules::{all_targets, corners, costs, edges, ends, keys, moves, teleports, walls};
use crate::maze::{
    AllTargets, AnswerFrom, Corners, Costs, DIAGONAL, Edges, ExtraCredit, FIRST_PATH, Features,
    Frame, Game, Grid, GridMaker, Guided, Handout, Keys, Layout, Maze, Mistake, Mix, Moves,
    Notation, Origin, Place, Preset, RuleOptions, RuleSet, STRAIGHT, Scene, Teleports, ThinWalls,
    Walls, Warning, Window, lint,
};

pub(super) const HANDOUT: Handout = Handout {
    input: &["{maze}"],
    args: &["{maze}"],
    answer: AnswerFrom::Stdout,
    asks_for_places: false,
    accepts_longer: false,
    extra_credit_for: ExtraCredit::HarderMazes,
    extra_credit: 10.0,
    prize: 0.0,
    standards: &[],
    sample: "######\n#S..##\n#.#.E#\n######\n",
    is_course_specific: true,
    extra_sample: None,
};

pub(super) static PRESET: Preset = Preset {
    title: "Grid",
    notation: Notation::Cells,
    place_noun: "cell",
    target_noun: "target",
    is_over_at_target: false,
    rule_sets: &[],
    handout: HANDOUT,
    mistakes: &[
        walls::IGNORED,
        moves::DIAGONALLY,
        moves::NO_DIAGONALS,
        corners::CUT,
        corners::AVOIDED,
        moves::DIAGONAL_COSTS_ONE,
        costs::IGNORED,
        edges::NEGATIVE_INDEX,
        edges::NO_WRAP,
        teleports::IGNORED,
        ends::ONE_TARGET,
        all_targets::STOPS_AT_FIRST,
        all_targets::NEAREST_FIRST,
        keys::IGNORED,
        keys::NO_RETURN,
        keys::SHUT,
        moves::RIGHT_DOWN,
        walls::MIRRORED,
        Mistake {
            scope: Features::DETOURS,
            bait: Mix { walls: 0.2, costs: 0.25, teleports: true, ..Mix::WALLS },
            ..FIRST_PATH
        },
    ],
    starter: &[],
    ordered_kinds: 4,
    maker: &GridMaker,
};

impl Grid {
    pub(crate) fn maze(self) -> Maze {
        let rules = self.rule_set();
        let options = RuleOptions { keys: Arc::clone(&self.keys), ..RuleOptions::default() };
        let guided = self.map().and_then(|map| map.guide.clone());
        let maze = Maze::new(Game::Grid, Arc::new(self), rules, options);
        let Some(slot) = guided else { return maze };
        let guided = Guided { slot, rules: maze.rules().clone() };
        maze.with_tuned(Arc::new(guided))
    }

    pub(crate) fn rule_set(&self) -> RuleSet {
        let board = || Arc::clone(&self.board);
        let frame = self.board.frame;
        let [unit, diagonal] = if self.keys.has_sqrt2() { [STRAIGHT, DIAGONAL] } else { [1, 1] };
        let offsets = self.keys.offsets().to_vec();
        let moves = Moves { frame, offsets: offsets.clone(), unit, diagonal, name: "these rules" };
        let mut rules = RuleSet::new(frame, self.start, &self.targets, unit).with(moves.clone());
        if !self.board.edges.is_empty() {
            rules = rules.with(ThinWalls(board()));
        }
        if !self.board.twins.is_empty() {
            rules = rules.with(Teleports { board: board(), moves });
        }
        let may_be_cut = self.keys.cut_corners == Some(true);
        rules = rules.with(Corners { board: board(), may_be_cut, offsets }).with(Walls(board()));
        if self.board.symbols.iter().any(|symbol| symbol.cost > 1) {
            rules = rules.with(Costs(board()));
        }
        rules = rules.with(Edges { board: board(), unit });
        if let locks @ [_, ..] = &self.locks()[..] {
            rules = Keys::added_to(rules, &self.board, locks);
        }
        if self.is_a_tour() { AllTargets::added_to(rules) } else { rules }
    }

    /// The keys whose doors it has.
    pub(crate) fn locks(&self) -> Vec<[char; 2]> {
        let has_door =
            |[_, door]: &[char; 2]| self.board.symbols.iter().any(|symbol| symbol.glyph == *door);
        self.keys.locks().filter(has_door).collect()
    }

    pub(crate) fn is_a_tour(&self) -> bool {
        self.targets.len() > 1 && self.keys.needs_all_targets()
    }
}

impl Layout for Grid {
    fn to_text(&self) -> String {
        let spot = |place| self.board.frame.spot(place);
        match &self.origin {
            Origin::File { text, .. } => text.to_string(),
            Origin::Scenario { map, .. } => {
                moving_ai::text(&map.rows, spot(self.start), spot(self.targets[0]))
            }
        }
    }

    fn is_small(&self) -> bool {
        self.board.frame.size() <= if self.map().is_some() { 1 << 20 } else { 40_000 }
    }

    fn whole_scene(&self) -> Scene {
        Scene::of_grid(self, Window::whole(self.board.frame))
    }

    fn scene_around(&self, centre: Place, _: &[Place]) -> Scene {
        Scene::of_grid(self, Window::around(self.board.frame, centre, Frame::new(24, 40)))
    }

    fn features(&self) -> Features {
        self.keys.features()
    }

    fn reading(&self) -> Option<String> {
        Some(reading::in_words(self))
    }

    fn warnings(&self, maze: &Maze, shortest: Option<u64>) -> Vec<Warning> {
        lint::grid::warnings(self, shortest.map(|ticks| maze.length(ticks)))
    }

    fn simpler(&self) -> Vec<Maze> {
        shrink::grid::simpler(self)
    }

    fn grid(&self) -> Option<&Grid> {
        Some(self)
    }
}
