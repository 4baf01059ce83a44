use super::check;
use crate::maze::RuleOptions;

#[test]
fn the_options_reach_the_referee() {
    let prison = b"2\n0 -1 -1 -1 -1\n1 0 -1 -1 -1\n";
    for (two_way, verdict) in [(false, "illegal"), (true, "optimal")] {
        let options = RuleOptions { two_way, ..RuleOptions::default() };
        let options = serde_json::to_vec(&options).unwrap();
        assert_eq!(check(&options, prison, b"0 1 1")["verdict"], verdict);
        assert!(check(&options, b"", b"")["problems"].as_str().unwrap().contains("empty"));
    }
}
