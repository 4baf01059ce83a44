//! What the referee found.

use crate::maze::{
    Answer, Claim, Habit, Habits, LegalReading, Length, Proven, Style, Verdict, WalkedPath,
};

/// The verdict on one answer, with its reason.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    pub(crate) verdict: Verdict,
    /// Counted by the referee. Only a legal path has one.
    pub(crate) length: Option<Length>,
    pub(crate) optimum: Option<Length>,
    pub(crate) message: String,
    pub(crate) answer: Answer,
}

impl Default for Judgement {
    fn default() -> Self {
        Self::new(Verdict::default(), None, String::new())
    }
}

impl Judgement {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The length as the referee counts it. Only a legal path has one.
    pub fn length(&self) -> Option<f64> {
        self.length.map(Length::value)
    }

    /// The reason in one line. For an illegal path it names the step and the rule.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A verdict that rests on no answer.
    pub(crate) fn new(verdict: Verdict, optimum: Option<Length>, message: String) -> Self {
        Self { verdict, length: None, optimum, message, answer: Answer::unreadable("") }
    }

    pub(super) fn of(mut answer: Answer, proven: &Proven, style: &Style) -> Self {
        let optimum = proven.length();
        let mut length = None;
        let (verdict, message) = match &answer.claim {
            Claim::Nothing(cause) => (Verdict::Unreadable, cause.clone()),
            Claim::NoPath(_) => of_no_path(proven.best_known()),
            Claim::Yes if proven.ticks.is_none() => {
                (Verdict::Illegal, "says that there is a path, but there is none".to_owned())
            }
            Claim::Yes => {
                length = optimum;
                answer.clues.readings.push(LegalReading::default());
                (Verdict::Optimal, "rightly says that there is a path".to_owned())
            }
            Claim::Path(path) => {
                length = path.walk.as_ref().ok().map(|ticks| proven.maze.length(*ticks));
                of_path(path, proven)
            }
            Claim::Length(..) if proven.lower_bound.is_some() => (
                Verdict::Unreadable,
                "the shortest length is not known here, so only a path can be judged".to_owned(),
            ),
            &Claim::Length(stated, digits) => {
                let surplus = f64::from(style.has(Habit::CountsCells));
                length = optimum.filter(|best| best.plus(surplus).rounds_to(stated, digits));
                answer.stated = length.or(Some(stated.beyond(surplus.into())));
                let habits = style.habits.clone();
                let reading =
                    LegalReading { stated: answer.stated, habits, length: Length::default() };
                answer.clues.readings =
                    Vec::from_iter(optimum.map(|length| LegalReading { length, ..reading }));
                of_length(stated.value(), optimum, length.is_some())
            }
        };
        answer.notes.extend(note_on_habits(&answer, verdict, style));
        Self { verdict, length, optimum, message, answer }
    }
}

fn of_no_path(optimum: Option<Length>) -> (Verdict, String) {
    match optimum {
        None => (Verdict::Optimal, "rightly says that there is no path".to_owned()),
        Some(best) => (
            Verdict::GaveUp,
            format!("says that there is no path, but there is one of length {best}"),
        ),
    }
}

fn of_length(stated: f64, optimum: Option<Length>, is_right: bool) -> (Verdict, String) {
    let truth = match optimum {
        Some(best) if is_right => {
            return (Verdict::Optimal, format!("states the shortest length, {best}"));
        }
        Some(best) => format!("the shortest is {best}"),
        None => "there is no path".to_owned(),
    };
    (Verdict::WrongLength, format!("states the length {stated}, but {truth}"))
}

/// Lengths are compared in ticks, which are exact.
fn of_path(path: &WalkedPath, proven: &Proven) -> (Verdict, String) {
    let ticks = match &path.walk {
        Ok(ticks) => *ticks,
        Err(fault) => return (Verdict::Illegal, fault.message.clone()),
    };
    let Some(best) = proven.lower_bound.or(proven.ticks).filter(|best| *best <= ticks) else {
        let message = "a legal path beats the proven optimum; this is a fault in mazejudge";
        return (Verdict::JudgeError, message.to_owned());
    };
    let [length, shortest] = [ticks, best].map(|ticks| proven.maze.length(ticks));
    match &path.wrong_length {
        Some(message) => (Verdict::WrongLength, message.clone()),
        None if proven.lower_bound.is_some() => (
            Verdict::Legal,
            format!("a legal path of length {length}; none is shorter than {shortest}"),
        ),
        None if ticks == best => (Verdict::Optimal, format!("a shortest path, of length {length}")),
        None => (
            Verdict::Longer,
            format!("a legal path of length {length}, but the shortest is {shortest}"),
        ),
    }
}

/// Says which habits the path was read with, or else which would explain it, unless the entrant's
/// other answers speak against that.
fn note_on_habits(answer: &Answer, verdict: Verdict, style: &Style) -> Option<String> {
    let told = |habits: &Habits| {
        let clauses = habits.iter().map(|habit| format!("{} ({habit})", habit.clause()));
        clauses.collect::<Vec<_>>().join(", and ")
    };
    if !style.habits.is_empty() && !answer.stops().is_empty() {
        return Some(format!("read as its other answers are: {}", told(&style.habits)));
    } else if verdict.is_solved() || style.is_known {
        return None;
    }
    let habits = told(&answer.clues.explaining_habits()?);
    Some(format!("perhaps {habits}; that is accepted only where it shows on two or more mazes"))
}
