//! `check` on many files and students.
