//! Who stays in a playoff, given times that no real run could be relied on to take.

use super::*;

fn stays(results: &[(Verdict, u64)]) -> Vec<bool> {
    let result = |&(verdict, ms): &(Verdict, u64)| RoundResult {
        entrant: "".into(),
        verdict,
        message: String::new(),
        time_us: ms * 1000,
    };
    who_stays(&results.iter().map(result).collect::<Vec<_>>())
}

#[test]
fn a_failure_counts_only_beside_a_clearly_better_run() {
    use Verdict::*;
    assert_eq!(
        stays(&[(Optimal, 1900), (Timeout, 2100), (Timeout, 4000), (Longer, 5)]),
        [true, true, false, false]
    );
    assert_eq!(stays(&[(Optimal, 900), (Optimal, 1990), (Timeout, 2100)]), [true, true, false]);
    assert_eq!(stays(&[(Timeout, 2100), (OutOfMemory, 900), (Illegal, 5)]), [true, true, true]);
}
