use std::fs;

use super::{Name, Worksheet, decode, files, safe, tidy};

#[test]
fn a_readme_is_known_by_whole_words() {
    for name in
        ["README", "readme.txt", "docs/ReadMe.md", "read_me.txt", "READ ME.pdf", "pa6README.txt"]
    {
        assert!(files::is_readme(name), "{name}");
    }
    for name in
        ["spread-medium.txt", "thread_me.c", "reader.py", "readme/maze.txt", "me-read.txt", ""]
    {
        assert!(!files::is_readme(name), "{name}");
    }
}

#[test]
fn windows_1252_is_read_in_short_texts() {
    let texts = [
        "Café maze\nS\tT\n",
        "S\u{A0}R1\u{A0}N\nN\u{A0}N\u{A0}T\n",
        "0\u{A0}3\u{A0}4\u{A0}6\n",
        "(0,0)\u{A0}(0,1)\u{A0}\n",
        "title = \"Prüfung\"\n",
        "title\u{A0}=\u{A0}\"é\"\n",
        "time = “3s” – or so\n",
        "// José Muñoz\nclass Main {}\n",
        "(0,0) –> (0,1) –> (1,1)\n",
    ];
    let read =
        texts.map(|text| decode(&encoding_rs::WINDOWS_1252.encode(text).0).unwrap().into_owned());
    assert_eq!(read, texts);
}

#[test]
fn names_agree_but_for_accents_order_and_a_middle_name() {
    // Whether they agree under one id, and whether the name alone is enough.
    let cases = [
        ("Example One", "ÓNE, Éxample", true, true),
        ("Example One", "oneexample", true, true),
        ("Example One", "Example Middle One", true, true),
        ("Example M. One", "One, Example Middle", true, true),
        ("Example d'One-Two", "Example dOne Two", true, true),
        ("Example Weißø", "Example Weisso", true, true),
        ("例 子", "子例", true, true),
        ("Example One", "oneexamplemiddle", true, false),
        ("Example One", "Example", true, false),
        ("solver-fast", "solver-fast-again", true, false),
        ("Example One", "Example One (2)", true, false),
        ("Example One", "Example Two", false, false),
        ("Example One", "Examples One", false, false),
        ("Example One", "oneexamples", false, false),
        ("Example First One", "Example Second One", false, false),
        ("Team A", "Team Alpha", false, false),
        ("Example 1", "Example 12", false, false),
        ("?", "!", false, false),
    ];
    for (a, b, agree, alike) in cases {
        for [a, b] in [[a, b], [b, a]].map(|pair| pair.map(Name::new)) {
            assert_eq!((a.agrees_with(&b), a.is_like(&b)), (agree, alike), "{}", b.as_str());
        }
    }
}

#[test]
fn a_worksheet_changes_only_where_it_is_told_to() {
    let cases = [
        ("id,a,b\n1,\"x\",y\n", "id,a,b\n1,\"p;q\",r\n2,s\n"),
        ("A title\r\n\r\nID;a;b\r\n1", "A title\r\n\r\nID;a;b\r\n1;\"p;q\";r\r\n2;s\r\n"),
        ("sep=\t\nid\ta\tb\n\t\t\n1\t\n", "sep=\t\nid\ta\tb\n\t\t\n1\t\"p;q\"\tr\n2\ts\n"),
    ];
    for (before, after) in cases {
        let mut sheet = Worksheet::read(before.as_bytes(), &["id"]).unwrap();
        assert_eq!(sheet.under(1, &["id"]), "1");
        sheet.set(1, 1, "p;q".to_owned());
        sheet.set(1, 2, "r".to_owned());
        sheet.add_row(vec!["2".to_owned(), "s".to_owned()]);
        assert_eq!(sheet.to_bytes(), after.as_bytes());
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    let cases: [(&[u8], &str); 9] = [
        (b"PK\x03\x04workbook", "zip archive"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\0\0", "old Excel"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"{\\rtf1\\ansi", "rich text"),
        (b"\x89PNG\r\n\x1A\n", "a picture"),
        (b"\xFF\xD8\xFF\xE0", "a picture"),
        (b"\x1F\x8B\x08\0", "gzip"),
        (b"\xFF\xFE\0\0S\0\0\0", "UTF-32"),
        (&[0; 100], "binary"),
    ];
    for (bytes, kind) in cases {
        assert!(decode(bytes).unwrap_err().cause.contains(kind), "{kind}");
    }
    for text in ["", "BM maze", "MZ", "copied from a %PDF-file"] {
        assert_eq!(decode(text.as_bytes()).unwrap(), text);
    }
}

#[test]
fn tidying_removes_escapes_and_nothing_beside_them() {
    let cases = [
        ("\x1B[1;32mS\tT\x1B[0m\té\n", "S\tT\té\n"),
        ("a\x1B\nb\x1B[\nc\x1B]0;title\nd", "a\nb\nc\nd"),
        ("\x1B]0;title\x07a\x07\x0Bb", "a\nb"),
        ("S\0\r\0\n\0T\0", "S\nT"),
        ("a\x01b", "a\x01b"),
    ];
    for (text, tidied) in cases {
        assert_eq!(tidy(text), tidied, "{text:?}");
    }
}

#[test]
fn shell_words_are_quoted_only_where_needed() {
    for word in ["mazes/a-1.txt", "--time=3s", "bfs,dfs", "me@host:+"] {
        assert_eq!(safe::shell_word(word), word);
    }
    assert_eq!(safe::shell_word("my mazes"), "'my mazes'");
    for word in ["", "it's", "$(a) = b", "{a,b}", "é*"] {
        assert_ne!(safe::shell_word(word), word);
        assert_eq!(shlex::split(&safe::shell_word(word)).unwrap(), [word]);
    }
}

#[test]
fn a_written_file_has_the_old_mode_or_else_the_usual_one() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, usual] = ["ours", "usual"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions();
    fs::write(&usual, "").unwrap();
    files::write(&ours, "first").unwrap();
    assert_eq!(mode(&ours), mode(&usual));
    let mut read_only = mode(&ours);
    read_only.set_readonly(true);
    fs::set_permissions(&ours, read_only.clone()).unwrap();
    files::write(&ours, "second").unwrap();
    assert!(files::write_with(&ours, |_| Err(std::io::ErrorKind::StorageFull.into())).is_err());
    assert_eq!((mode(&ours), fs::read_to_string(&ours).unwrap().as_str()), (read_only, "second"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
