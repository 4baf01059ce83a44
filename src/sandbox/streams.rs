//! The program's standard streams.

use std::io;
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags};
use rustix::termios::{LocalModes, OptionalActions, OutputModes};
use rustix::{pty, termios};

/// Our ends, and the program's.
pub(super) struct Streams {
    pub(super) keyboard: OwnedFd,
    pub(super) outputs: [Capture; 2],
    /// The program's standard input, output and error.
    pub(super) theirs: [OwnedFd; 3],
}

impl Streams {
    pub(super) fn open(terminal: bool) -> io::Result<Self> {
        let (keyboard, stdin, screen, stdout) = if terminal {
            let (ours, theirs) = open_terminal()?;
            (ours.try_clone()?, theirs.try_clone()?, ours, theirs)
        } else {
            let (stdin, keyboard) = io::pipe()?;
            let (screen, stdout) = io::pipe()?;
            (keyboard.into(), stdin.into(), screen.into(), stdout.into())
        };
        let (errors, stderr) = io::pipe()?;
        rustix::io::ioctl_fionbio(&keyboard, true)?;
        Ok(Self {
            keyboard,
            outputs: [Capture::new(screen)?, Capture::new(errors.into())?],
            theirs: [stdin, stdout, stderr.into()],
        })
    }
}

/// A terminal that neither echoes nor rewrites line ends.
fn open_terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC)?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let theirs = rustix::fs::open(
        pty::ptsname(&ours, Vec::new())?,
        OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
        Mode::empty(),
    )?;
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.local_modes.remove(LocalModes::ECHO);
    settings.output_modes.remove(OutputModes::OPOST);
    termios::tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    Ok((ours, theirs))
}

pub(super) struct Capture {
    /// `None` once the stream has ended.
    pub(super) source: Option<OwnedFd>,
    pub(super) bytes: Vec<u8>,
}

impl Capture {
    fn new(source: OwnedFd) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&source, true)?;
        Ok(Self { source: Some(source), bytes: Vec::new() })
    }

    /// Takes what is there, without waiting, and stops soon after `most` bytes.
    pub(super) fn drain(&mut self, most: u64) {
        while let Some(source) = &self.source
            && self.bytes.len() as u64 <= most
        {
            self.bytes.reserve(4096);
            match rustix::io::read(source, rustix::buffer::spare_capacity(&mut self.bytes)) {
                Ok(1..) | Err(rustix::io::Errno::INTR) => {}
                Err(rustix::io::Errno::AGAIN) => return,
                Ok(0) | Err(_) => self.source = None,
            }
        }
    }
}
