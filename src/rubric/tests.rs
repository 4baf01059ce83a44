use super::Rubric;
use crate::build::{Overrides, Program};
use crate::intake::Bundle;
use crate::intake::bundle::Content;
use crate::language::Languages;
use crate::maze::Check;

/// Each check that a source with its documents fails, and the line.
fn findings(name: &str, source: &str) -> Vec<(Check, usize)> {
    let files = [(name, source), ("ReadMe.txt", "Done."), ("design.txt", "A queue.")]
        .map(|(name, text)| (name.to_owned(), Content::Bytes(text.as_bytes().into())));
    let bundle = Bundle { files: files.into(), ..Bundle::default() };
    let languages = Languages::with(&Default::default()).unwrap();
    let program = Program::find(&bundle, &languages, &Overrides::default()).unwrap().unwrap();
    let (findings, _) = Rubric::new(None, None).review(&program, &bundle);
    findings.iter().map(|finding| (finding.check, finding.line)).collect()
}

#[test]
fn each_language_is_read() {
    let java = "class A { private int a; static final int MOST = 1; }
        class B { FIELD\nvoid f() {\nBODY}\n}";
    let cpp = "class A { int a; public: int get(); };\nclass B { FIELD };\nint *f() {\nBODY}";
    let c = "struct A { int a; };\ntypedef struct { int b; } B;\nvoid f(struct A *a) {\nBODY}";
    let call = "g(); // why\n\n/* a\n b */\n";
    let python_call = "    g()\n\n    '''a\n    b'''\n";
    for (name, source, field, line) in [
        ("a.java", java, "int b;", call),
        ("a.cpp", cpp, "public: int b;", call),
        ("a.rs", "struct A { a: u8 }\nstruct B { FIELD }\nfn f() {\nBODY}", "pub b: u8", call),
        ("a.c", c, "", call),
        ("a.py", "class A: pass\nclass B: pass\ndef f():\nBODY", "", python_call),
    ] {
        let with =
            |field, lines| source.replace("FIELD", field).replace("BODY", &line.repeat(lines));
        assert_eq!(findings(name, &with("", 20)), [], "{name}");
        let mut expected = vec![(Check::ShortFunctions, 3)];
        if !field.is_empty() {
            expected.push((Check::PrivateFields, 2));
        }
        assert_eq!(findings(name, &with(field, 21)), expected, "{name}");
    }
}

#[test]
fn what_is_missing_points_to_the_first_line() {
    let expected = [(Check::TwoClasses, 1), (Check::Comments, 1)];
    assert_eq!(findings("a.py", "print('# no comment')"), expected);
}
