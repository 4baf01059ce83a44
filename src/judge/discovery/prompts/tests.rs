//! A table of prompts, and what a person would type at them.

use super::Conversation;

#[test]
fn each_prompt_gets_what_a_person_would_type() {
    let menu = "1. Print the path\n2. Load a maze\n3. Solve\n4. Exit\nYour choice: ";
    for (prompts, wants_extra_credit, typed, is_a_menu) in [
        (&["1) Solve  2) Quit\n> ", "File name: "][..], false, &["1", "{maze}"][..], true),
        (&["[q] Quit\n[s] Find the exit\n"], false, &["s"], true),
        (&[menu, "Maze file: ", menu, menu, menu], false, &["2", "{maze}", "3", "1", "4"], true),
        (
            &["Prison file: ", "1 = random walk, 2 = breadth-first: ", "Output file: "],
            false,
            &["{maze}", "2", "{output}"],
            true,
        ),
        (&["Strategy (random/bfs): "], false, &["bfs"], true),
        (&["Mode: 1) basic 2) extra credit"], false, &["1"], true),
        (&["Mode: 1) basic 2) extra credit"], true, &["2"], true),
        (&["Allow all four directions? (y/n)"], false, &["n"], true),
        (&["Allow all four directions? [yes/no]"], true, &["yes"], true),
        (&["Save the result as: file? ", "Input file: "], false, &["{output}", "{maze}"], false),
        (
            &["Rules:\n1. Move right\n2. Move down\nEnter the file name: "],
            false,
            &["{maze}"],
            false,
        ),
        (&["Press Enter to begin", ""], false, &["", "{maze}"], false),
        (&["File: ", "Output: ", "Again? (y/n)"], false, &["{maze}", "{output}", "n"], false),
        (&["File: ", "Output: ", "Type q to quit"], false, &["{maze}", "{output}", "q"], false),
    ] {
        let mut talk =
            Conversation::new(&["{maze}".to_owned(), "{output}".to_owned()], wants_extra_credit);
        for prompt in prompts {
            talk.reply(prompt);
        }
        assert_eq!(
            (talk.typed.iter().map(String::as_str).collect::<Vec<_>>(), talk.has_made_a_choice()),
            (typed.to_vec(), is_a_menu),
            "{prompts:?}"
        );
    }
}
