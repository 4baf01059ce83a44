//! `mazejudge init slurm`: a job array, and a merge job that depends on it.

use std::path::{Path, PathBuf};

use super::Options;
use super::options::{create, refuse_to_overwrite, this_program};
use crate::cli::console;
use crate::config::Config;
use crate::sandbox::make_executable;
use crate::text::safe::shell_word;
use crate::text::{Fallible, Problem};

const SCRIPTS: [(&str, &str); 3] = [
    ("shard.sbatch", include_str!("slurm/shard.sbatch")),
    ("merge.sbatch", include_str!("slurm/merge.sbatch")),
    ("submit.sh", include_str!("slurm/submit.sh")),
];

pub(super) fn write(options: &Options, config: &Config) -> Fallible<()> {
    let folder = options.output.clone().unwrap_or_else(|| PathBuf::from("slurm"));
    for (name, _) in SCRIPTS {
        refuse_to_overwrite(&folder.join(name))?;
    }
    let whole =
        |path: &Path| shell_word(&std::path::absolute(path).unwrap_or_default().to_string_lossy());
    let shards = options.shards.unwrap_or(4);
    let mut command = whole(&this_program()?);
    if let Some(path) = &config.path {
        command += &format!(" --config {}", whole(path));
    }
    let values = [
        ("@SHARDS@", shards.to_string()),
        ("@COURSE@", whole(Path::new("."))),
        ("@SCRIPTS@", whole(&folder)),
        ("@OUT@", whole(&config.out(None))),
        ("@MAZEJUDGE@", command),
        ("@ARGUMENTS@", options.run_arguments(options.game)),
    ];
    for (path, template) in SCRIPTS.map(|(name, template)| (folder.join(name), template)) {
        let script = values
            .iter()
            .fold(template.to_owned(), |script, (name, value)| script.replace(name, value));
        create(&path, script.as_bytes())?;
        make_executable(&path).map_err(|error| Problem::io("make it executable", &path, &error))?;
    }
    console::print(&format!(
        "Wrote an array of {shards} tasks and its merge job to {}\nNext: {}\n",
        folder.display(),
        folder.join("submit.sh").display()
    ))
}
