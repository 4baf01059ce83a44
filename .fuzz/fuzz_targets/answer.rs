#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazejudge::invariants::answer_file(bytes));
