//! Makes tables: fills a draft with waits, ladders, blocks and dead ends.

mod draft;

use super::{SMALL_SIZES, TINY_SIZES};
use crate::maze::{
    AROUND, Cell, Direction, Features, Frame, MAX_CELLS, MAX_WAIT, Maker, Maze, Mix, Offer, Offset,
    Place, Recipe, Role, Rules, Series, Shape, Size, Spot,
};
use crate::random::Random;
use draft::Draft;

pub(crate) struct TableMaker;

impl Maker for TableMaker {
    fn offer(&self) -> Offer {
        Offer {
            usual_size: (10, 10),
            most_places: MAX_CELLS,
            shapes: &[Shape::Open, Shape::Corridors, Shape::Traps],
            flags: &["rules", "waits", "ladders", "blocks", "dead-ends", "max-wait", "max-ladder"],
        }
    }

    fn make(&self, recipe: &Recipe, random: &mut Random) -> Option<Maze> {
        Some(filled(recipe, random)?.table()?.maze(Rules::Auto))
    }

    /// There is less of everything where the shape has walls of its own.
    fn usual(&self, series: &Series, shape: Shape) -> Mix {
        let open = Mix {
            waits: 0.15,
            ladders: 0.06,
            blocks: 0.08,
            dead_ends: 0.06,
            longest_wait: 12,
            diagonals: 0.4,
            moved_ends: true,
            ..Mix::EMPTY
        };
        let walled = Mix { blocks: 0.02, dead_ends: 0.0, ..open };
        match shape {
            Shape::Open => open,
            // Ladders over the walls would make the path short again.
            Shape::Deep if series.rules == Rules::FourWay => {
                Mix { ladders: 0.0005, moved_ends: false, ..walled }
            }
            Shape::Deep => Mix { waits: 0.3, ladders: 0.02, dead_ends: 0.12, ..open },
            Shape::Traps => Mix { ladders: 0.02, blocks: 0.03, dead_ends: 0.02, ..open },
            _ => Mix { waits: 0.08, ladders: 0.02, ..walled },
        }
    }

    fn features(&self, series: &Series) -> Features {
        Features::TURNS_BACK.when(series.rules == Rules::FourWay)
    }

    fn baited(
        &self,
        series: &Series,
        mut mix: Mix,
        is_tiny: bool,
        random: &mut Random,
    ) -> Option<Maze> {
        let size = random.pick(match mix.longest_ladder {
            _ if is_tiny => &TINY_SIZES,
            10.. => &[(2, 12), (12, 2), (3, 4), (2, 13)],
            _ => &SMALL_SIZES,
        })?;
        mix.moved_ends |= is_tiny && random.chance(0.5);
        self.make(&series.field(size, mix), random)
    }

    fn varied(
        &self,
        series: &Series,
        index: usize,
        size: Size,
        random: &mut Random,
    ) -> Option<Maze> {
        let mix = Mix {
            waits: 0.25,
            ladders: 0.25,
            blocks: 0.2,
            dead_ends: 0.1,
            longest_wait: [3, 12, 120][index % 3],
            longest_ladder: 12,
            ..self.usual(series, Shape::Open)
        };
        let mut draft = filled(&series.field(size, mix), random)?;
        if index % 10 == 9 {
            add_overshoot(&mut draft, random);
        }
        Some(draft.table()?.maze(Rules::Auto))
    }
}

/// A ladder that leaves the table. The rules allow that, and programs crash on it.
fn add_overshoot(draft: &mut Draft, random: &mut Random) {
    let plain: Vec<Place> =
        draft.frame.places().filter(|at| draft[*at] == Cell::default()).collect();
    let Some(place) = random.pick(&plain) else { return };
    if random.chance(0.5) {
        draft[place].right = draft.frame.columns as i32;
    } else {
        draft[place].down = draft.frame.rows as i32;
    }
}

fn filled(recipe: &Recipe, random: &mut Random) -> Option<Draft> {
    let mut draft = Draft::new(recipe, random)?;
    let frame = draft.frame;
    // For each cell of the route, the direction in which it must stay open.
    let mut onward = vec![None; frame.size()];
    for pair in draft.route(recipe.shape, random).windows(2) {
        let leads_on = |way: &Direction| frame.beside(pair[0], way.offset()) == Some(pair[1]);
        onward[pair[0] as usize] = Direction::ALL.into_iter().find(leads_on);
    }
    let mut filler = Filler { mix: &recipe.mix, frame, goes_back: draft.goes_back, random };
    for (place, onward) in frame.places().zip(onward) {
        if draft[place].role == Role::Plain {
            draft[place] = filler.cell(place, onward);
        }
    }
    if !recipe.is_solvable {
        wall_off_target(&mut draft, random)?;
    } else if !draft.goes_back {
        close_short_cuts(&mut draft, &recipe.mix)?;
    }
    if draft.goes_back && !draft.table()?.needs_to_go_back() {
        add_harmless_block(&mut draft)?;
    }
    Some(draft)
}

struct Filler<'a> {
    mix: &'a Mix,
    frame: Frame,
    goes_back: bool,
    random: &'a mut Random,
}

impl Filler<'_> {
    fn cell(&mut self, place: Place, onward: Option<Direction>) -> Cell {
        if self.random.chance(self.mix.dead_ends) && onward.is_none() {
            return Cell::of(Role::DeadEnd);
        }
        let mut cell = Cell::default();
        if self.random.chance(self.mix.waits) {
            cell.wait = self.random.between(1, self.mix.longest_wait as usize) as u32;
        }
        if self.random.chance(self.mix.ladders) {
            (cell.down, cell.right) = self.ladder(self.frame.spot(place));
        }
        if self.random.chance(self.mix.blocks) {
            let mut ways = Direction::ALL.to_vec();
            ways.retain(|way| {
                let ladder = if way.is_horizontal() { cell.right } else { cell.down };
                Some(*way) != onward
                    && ladder == 0
                    && self.mix.block_directions & way.bit() != 0
                    && (self.goes_back || way.is_forward())
            });
            cell.blocks = self.random.pick(&ways).map_or(0, Direction::bit);
        }
        cell
    }

    /// A jump that lands on the table and is more than an ordinary move, or none.
    fn ladder(&mut self, foot: Spot) -> Offset {
        let is_slanted = self.random.chance(self.mix.diagonals);
        let shortest = if is_slanted { 1 } else { 2 };
        let down = self.part(foot.row as usize, self.frame.rows, shortest);
        match (down, self.part(foot.column as usize, self.frame.columns, shortest)) {
            (Some(down), Some(right)) if is_slanted => (down, right),
            (Some(down), Some(_)) if self.random.chance(0.5) => (down, 0),
            _ if is_slanted => (0, 0),
            (_, Some(right)) => (0, right),
            (down, None) => (down.unwrap_or(0), 0),
        }
    }

    fn part(&mut self, at: usize, extent: usize, shortest: usize) -> Option<i32> {
        let is_back = self.goes_back && self.random.chance(0.5);
        let room = if is_back { at } else { extent - 1 - at };
        let longest = room.min(self.mix.longest_ladder as usize);
        let length =
            (longest >= shortest).then(|| self.random.between(shortest, longest) as i32)?;
        Some(if is_back { -length } else { length })
    }
}

/// A ring of dead ends around the target, with no ladder across it.
fn wall_off_target(draft: &mut Draft, random: &mut Random) -> Option<()> {
    let Draft { frame, start, target, .. } = *draft;
    let apart = Some(frame.distance(start, target)).filter(|apart| *apart > 1)?;
    let radius = random.between(1, apart as usize / 2) as u64;
    for place in frame.places() {
        let cell = &mut draft[place];
        let landing = frame.beside(place, (cell.down, cell.right))?;
        let distance = frame.distance(place, target);
        if distance == radius {
            *cell = Cell::of(Role::DeadEnd);
        } else if distance > radius && frame.distance(landing, target) < radius {
            *cell = Cell { down: 0, right: 0, ..*cell };
        }
    }
    Some(())
}

/// Makes the classic optimum the four-way optimum too, in one pass.
///
/// A shorter four-way path has a last move left or up, and is classic after it. Each move that
/// could be that one gets a longer wait or a dead end, at an end that is off the classic optimum.
fn close_short_cuts(draft: &mut Draft, mix: &Mix) -> Option<()> {
    let table = draft.table()?;
    let classic = table.maze(Rules::Classic);
    let found = classic.optimum();
    let wide = table.maze(Rules::FourWay).optimum();
    let best = found.length()?;
    let wide_best = wide.length()?;
    if wide_best == best {
        return Some(());
    }
    let path = found.path?;
    let rest = lengths_to_target(&classic);
    let wait = |place: Place| u64::from(table.wait(place));
    for from in table.frame.places().filter(|from| table.cell(*from).role == Role::Plain) {
        let leaving = wide.labels.get(from).unwrap_or(wide_best) + wait(from) + 1;
        for to in AROUND[2..4].iter().filter_map(|way| table.frame.beside(from, *way)) {
            let saving =
                best.saturating_sub((leaving + wait(to)).saturating_add(rest[to as usize]));
            let is_off_the_path = |place: &Place| path.binary_search(place).is_err();
            if saving > 0
                && let Some(victim) = [to, from].into_iter().find(is_off_the_path)
            {
                delay(&mut draft[victim], wait(victim) + saving, mix);
            }
        }
    }
    Some(())
}

fn delay(cell: &mut Cell, wait: u64, mix: &Mix) {
    if mix.waits > 0.0 && wait <= mix.longest_wait.min(MAX_WAIT).into() && cell.role == Role::Plain
    {
        cell.wait = cell.wait.max(wait as u32);
    } else {
        *cell = Cell::of(Role::DeadEnd);
    }
}

/// Under the classic rules every move leads to a later cell.
fn lengths_to_target(classic: &Maze) -> Vec<u64> {
    let mut rest = vec![u64::MAX; classic.size()];
    let mut steps = Vec::new();
    rest[classic.target() as usize] = 0;
    for from in (0..classic.target()).rev() {
        classic.steps(from, &mut steps);
        let onward = steps.iter().map(|step| rest[step.to as usize].saturating_add(step.cost));
        rest[from as usize] = onward.min().unwrap_or(u64::MAX);
    }
    rest
}

/// Adds a block that changes nothing, against the edge, so that `auto` picks the four-way rules.
fn add_harmless_block(draft: &mut Draft) -> Option<()> {
    let frame = draft.frame;
    for place in
        frame.places().filter(|at| *at < frame.columns as Place || frame.spot(*at).column == 0)
    {
        let cell = &mut draft[place];
        if cell.role == Role::Plain && cell.blocks == 0 && !cell.has_ladder_part() {
            let way = if frame.spot(place).row == 0 { Direction::Up } else { Direction::Left };
            cell.blocks = way.bit();
            return Some(());
        }
    }
    None
}
