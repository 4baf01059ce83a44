#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    mazejudge::invariants::maze_file(bytes);
    mazejudge::invariants::variant_file(bytes.len(), bytes);
});
