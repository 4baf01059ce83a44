//! A course folder to run the binary in.

pub(crate) mod browser;
pub(crate) mod harness;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_mazejudge");
pub(crate) const TABLE_1: &str = include_str!("../../../mazes/hare/classic/table-1.txt");
pub(crate) const BEST: &str =
    "(0, 0) -> (0, 1) -> (0, 2) -> (0, 4) -> (3, 4) -> (3, 4) -> (4, 4) -> (5, 4)";
pub(crate) const LONGER: &str = "(0, 0) -> (1, 0) -> (2, 0) -> (3, 0) -> (4, 0) -> (5, 0) -> \
    (5, 1) -> (5, 2) -> (5, 3) -> (5, 4)";
/// The smallest maze, and its answer.
pub(crate) const TINY: &str = "S\tT\n";
pub(crate) const TINY_ANSWER: &str = "Length: 1 (0, 0) (0, 1)";
/// 0 - 1 - 2 - 4 and 0 - 3 - 4, with a one-way door from 1 to the dead end 5, and the exit behind
/// 4.
pub(crate) const PRISON: &str = "7\n0 1 -1 3 -1\n1 0 2 5 -1\n2 1 4 -1 -1\n3 0 4 -1 -1\n\
    4 2 3 6 -1\n5 -1 -1 -1 -1\n6 4 -1 -1 -1\n";

/// Ends the test as ignored if a program is absent. Under `CI=true` that fails it.
#[macro_export]
macro_rules! needs {
    ($($program:expr),+) => {
        if $($crate::support::is_absent($program))||+ {
            return;
        }
    };
}

pub(crate) fn on_path(program: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())
}

/// "root" is being root, and "sandbox" is confinement, which every compiler needs too.
pub(crate) fn is_absent(program: &str) -> bool {
    static CONFINES: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        let doctor = Command::new(BINARY).arg("doctor").env("PATH", "").output().unwrap();
        String::from_utf8_lossy(&doctor.stdout).starts_with("confinement ready")
    });
    let is_compiler =
        ["sandbox", "gcc", "g++", "javac", "python3", "rustc", "perl"].contains(&program);
    let lacking = match program {
        _ if is_compiler && !*CONFINES => "Landlock",
        "root" if !rustix::process::geteuid().is_root() => program,
        "sandbox" | "root" => return false,
        _ if on_path(program).is_none() => program,
        _ => return false,
    };
    harness::lacks(lacking);
    true
}

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub(crate) struct Course(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub(crate) fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!err.contains("panicked"), "{err}");
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// On either stream, however the lines are broken.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        let all =
            format!("{} {}", self.out, self.err).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(all.contains(text), "`{text}` is not in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

impl Course {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with_maze(maze: &str) -> Self {
        let course = Self::new();
        course.write("mazes/m.txt", maze);
        course
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(
            &std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}")),
        )
        .into_owned()
    }

    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<String> = std::fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `arguments` are separated by spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments), b"")
    }

    /// Runs a shell script in which `mazejudge` is ours.
    pub(crate) fn shell(&self, script: &str) -> Ran {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        Ran::of(
            Command::new("sh").args(["-ec", script]).current_dir(self.0.path()).env("PATH", path),
            b"",
        )
    }

    /// The tournament, without strategies.
    #[track_caller]
    pub(crate) fn judge(&self, more: &str) -> Results {
        Results(self.run(&format!("run --strategies none --format json {more}")).exits(0).json())
    }

    pub(crate) fn check(
        &self,
        maze: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
        more: &str,
    ) -> Value {
        self.write("maze.txt", maze)
            .write("answer.txt", answer)
            .run(&format!("check maze.txt answer.txt --format json {more}"))
            .json()
    }
}

pub(crate) struct Results(pub Value);

impl Results {
    #[track_caller]
    fn find(&self, list: &str, key: &str, name: &str) -> &Value {
        self.0[list]
            .as_array()
            .unwrap()
            .iter()
            .find(|item| item[key] == name)
            .unwrap_or_else(|| panic!("no {name} among {:?}", self.names()))
    }

    /// On the first maze.
    pub(crate) fn result(&self, entrant: &str) -> &Value {
        self.find("results", "entrant", entrant)
    }

    pub(crate) fn entrant(&self, name: &str) -> &Value {
        self.find("entrants", "name", name)
    }

    pub(crate) fn standing(&self, entrant: &str) -> &Value {
        self.find("standings", "entrant", entrant)
    }

    pub(crate) fn grade(&self, entrant: &str) -> &Value {
        self.find("grades", "entrant", entrant)
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.0["entrants"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entrant| entrant["name"].as_str().unwrap())
            .collect()
    }

    pub(crate) fn verdicts(&self, entrant: &str) -> Vec<&str> {
        self.0["results"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|result| result["entrant"] == entrant)
            .map(|result| result["verdict"].as_str().unwrap())
            .collect()
    }

    #[track_caller]
    pub(crate) fn expect(&self, entrant: &str, verdict: &str, message: &str) {
        let result = self.result(entrant);
        assert!(
            result["verdict"] == verdict && has(&result["message"], message),
            "{result:#}\n{:#}",
            self.entrant(entrant)
        );
    }

    /// The grade is held for this cause, or it is given.
    #[track_caller]
    pub(crate) fn expect_held(&self, entrant: &str, cause: Option<&str>) {
        let grade = self.grade(entrant);
        let is_right = cause.map_or(grade["points"].is_number(), |cause| {
            grade["points"].is_null() && has(&grade["pending"], cause)
        });
        assert!(is_right, "{grade:#}\n{:#}\n{:#}", self.result(entrant), self.entrant(entrant));
    }

    pub(crate) fn habits(&self, entrant: &str) -> Vec<&str> {
        self.entrant(entrant)["habits"]
            .as_array()
            .unwrap()
            .iter()
            .map(|habit| habit.as_str().unwrap())
            .collect()
    }

    #[track_caller]
    pub(crate) fn expect_all_optimal(&self, count: usize) {
        self.names().iter().for_each(|name| self.expect(name, "optimal", ""));
        assert_eq!(self.names().len(), count, "{:?}", self.names());
    }
}

pub(crate) fn has(value: &Value, text: &str) -> bool {
    value.to_string().contains(text)
}

/// Without what differs from one run to the next.
pub(crate) fn timeless(mut value: Value) -> Value {
    for list in ["results", "standings"] {
        for item in value[list].as_array_mut().unwrap() {
            item["time_us"] = 0.into();
            item.as_object_mut()
                .unwrap()
                .retain(|key, _| key != "peak_memory" && key != "shared_jvm");
        }
    }
    value
}

pub(crate) fn zip<T: AsRef<[u8]>>(entries: &[(&str, T)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The text of each file of a zip.
pub(crate) fn unzip(path: &Path) -> std::collections::BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let names: Vec<String> = zip.file_names().map(|name| name.unwrap().to_string()).collect();
    names
        .into_iter()
        .map(|name| (name.clone(), std::io::read_to_string(zip.by_name(&name).unwrap()).unwrap()))
        .collect()
}

/// The separately written solver of a game, with these faults.
pub(crate) fn solver(game: &str, faults: &[&str], ties: u32) -> String {
    let source = if game == "hare" {
        include_str!("../../programs/hare.py")
    } else {
        include_str!("../../programs/prison.py")
    };
    source
        .replace("FAULTS = []", &format!("FAULTS = {faults:?}"))
        .replace("TIES = 0", &format!("TIES = {ties}"))
}

/// A C program that answers [`TINY`] after doing something.
pub(crate) fn c_program(body: &str) -> String {
    let headers = ["stdio", "stdlib", "string", "time", "unistd", "signal", "poll"]
        .map(|header| format!("#include <{header}.h>\n"))
        .concat();
    format!(
        "{headers}int main(int argc, char **argv) {{ {body}; puts(\"{TINY_ANSWER}\"); \
         return 0; }}\n"
    )
}

/// The same in Java, as the class `Main`.
pub(crate) fn java_program(body: &str) -> String {
    format!(
        "public class Main {{ public static void main(String[] a) throws Exception {{ \
         {body} System.out.println(\"{TINY_ANSWER}\"); }} }}\n"
    )
}

pub(crate) fn python_program(body: &str) -> String {
    format!("{body}\nprint('{TINY_ANSWER}')\n")
}

/// Waits for something that must happen, without measuring how long it takes.
#[track_caller]
pub(crate) fn eventually(mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !has_happened() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub(crate) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
