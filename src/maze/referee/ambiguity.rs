//! Judges every claim that an output may be making. Where their verdicts differ, it says so.

use crate::maze::answer::Rival;
use crate::maze::answer::clues::Ambiguity;
use crate::maze::{Answer, Judgement, Referee, Style, Verdict};

impl Referee {
    /// The verdict is that of the likeliest claim.
    pub(super) fn judge_all(&self, mut answer: Answer, style: &Style) -> Judgement {
        let rivals = std::mem::take(&mut answer.rivals);
        let mut first = self.judge_one(answer, style);
        let mut others = Vec::new();
        for Rival { cause, answer, is_only_for_the_better } in rivals {
            let other = self.judge_one(answer, style);
            let matters = if other.verdict < first.verdict {
                other.verdict.is_solved()
            } else {
                other.verdict > first.verdict
                    && first.verdict.is_solved()
                    && !is_only_for_the_better
            };
            if matters {
                others.push((cause, other));
            }
        }
        let Some((cause, other)) = others.into_iter().min_by_key(|(_, other)| other.verdict) else {
            return first;
        };
        let readings = [&first, &other].map(|one| self.in_one_line(one));
        let [likeliest, second] = &readings;
        let note = format!("the answer is ambiguous: {cause}. Either {likeliest}; or {second}");
        first.answer.notes.push(note);
        let ambiguity = Ambiguity { cause, other: other.verdict, readings };
        first.answer.clues.ambiguity = Some(Box::new(ambiguity));
        first
    }

    fn judge_one(&self, answer: Answer, style: &Style) -> Judgement {
        match self.standard(answer.is_widened()) {
            Ok(proven) => Judgement::of(answer, proven, style),
            Err(error) => self.fail(Verdict::JudgeError, error.to_string()),
        }
    }

    fn in_one_line(&self, judged: &Judgement) -> String {
        let stops = judged.answer.path().map_or(&[][..], |path| &path.stops);
        let mut path: String =
            stops.iter().take(4).map(|stop| self.maze().name(stop.spot) + " ").collect();
        path += if stops.len() > 4 { "... " } else { "" };
        let subject = if path.is_empty() { "the verdict " } else { &path };
        format!("{subject}is {}: {}", judged.verdict, judged.message)
    }
}
