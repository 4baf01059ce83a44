//! Why a submission cannot be judged.

/// Whose fault it is that a submission cannot be judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// `build-failed`.
    Theirs(String),
    /// `judge-error`.
    Ours(String),
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Ours(format!("the machine failed: {error}"))
    }
}

impl Failure {
    pub(crate) fn message(&self) -> &str {
        let (Self::Theirs(message) | Self::Ours(message)) = self;
        message
    }
}
