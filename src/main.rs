//! The `mazejudge` command.

fn main() -> std::process::ExitCode {
    mazejudge::Tournament::new().run()
}
