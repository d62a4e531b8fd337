//! A child process and its two pipes. A thread does the writing and the reading, so that nothing
//! that the child does, or fails to do, can block the run beyond a deadline.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

const LONGEST_LINE_BYTES: usize = 16_384;
/// A process that has closed its output is usually about to exit, and its status says why.
const LAST_BREATH: Duration = Duration::from_millis(250);
const EXIT_POLL: Duration = Duration::from_millis(5);

/// Dropping it kills the process, and on Unix whatever that has started.
pub struct Process {
    child: Child,
    letters: Option<Sender<Letter>>,
    lines: Receiver<Vec<u8>>,
}

struct Letter {
    text: String,
    wants_answer: bool,
}

impl Process {
    /// Its standard error is ours.
    pub fn start(words: &[String]) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        let mut child = super::group::spawn(&mut command)?;
        #[cfg(not(unix))]
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((letters, to_send), (read, lines)) = (channel(), channel());
        let process = Self { child, letters: Some(letters), lines };
        thread::Builder::new().spawn(move || carry(&to_send, input, output, &read))?;
        Ok(process)
    }

    pub fn tell(&self, text: String) {
        self.post(Letter { text, wants_answer: false });
    }

    pub fn ask(&self, text: String) {
        self.post(Letter { text, wants_answer: true });
    }

    /// `None` if it has not come by then. An error follows the words "the program".
    pub fn answer(&mut self, until: Instant) -> Result<Option<Vec<u8>>, String> {
        match self.lines.recv_timeout(until.saturating_duration_since(Instant::now())) {
            Ok(line) if line.len() > LONGEST_LINE_BYTES => {
                Err(format!("sent a line of more than {LONGEST_LINE_BYTES} bytes"))
            }
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err(match self.exit_by(Instant::now() + LAST_BREATH) {
                    Some(status) => format!("ended ({status})"),
                    None => "closed its standard output".into(),
                })
            }
        }
    }

    /// Its input ends once all that was sent has been written.
    pub fn close(&mut self) {
        self.letters = None;
    }

    pub fn exit_by(&mut self, until: Instant) -> Option<ExitStatus> {
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < until => thread::sleep(EXIT_POLL),
                status => return status.ok().flatten(),
            }
        }
    }

    /// If the thread has gone, `answer` says why.
    fn post(&self, letter: Letter) {
        if let Some(letters) = &self.letters {
            let _ = letters.send(letter);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        super::group::kill(&self.child);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// It reads only when an answer is wanted, so a flood fills the pipe and not our memory.
fn carry(
    letters: &Receiver<Letter>,
    mut input: ChildStdin,
    output: ChildStdout,
    lines: &Sender<Vec<u8>>,
) {
    let mut output = BufReader::new(output);
    for Letter { text, wants_answer } in letters {
        // If it has gone, what it wrote last says more than a broken pipe would.
        let _ = input.write_all(text.as_bytes());
        if wants_answer {
            let mut line = Vec::new();
            let read =
                (&mut output).take(LONGEST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
            if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
                return;
            }
        }
    }
    drop(input);
    // What it prints on its way out must not block it.
    let _ = io::copy(&mut output, &mut io::sink());
}
