//! Finds the score that a benchmark prints, and passes its output on.

use std::io::{self, ErrorKind, Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use oascope_capture::Score;
use oascope_problem::Problem;
use regex::bytes::Regex;

/// A longer line is searched in pieces.
const MAX_LINE_BYTES: usize = 64 << 10;
/// A process that the command left behind can hold its output open for ever.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct ScoreRule {
    pattern: Regex,
    lower_is_better: bool,
}

/// Reads a running command's output.
pub(crate) struct ScoreWatch {
    /// The last match on standard output, and on standard error.
    matches: [Arc<Mutex<Option<String>>>; 2],
    /// Disconnects when both are at their end.
    reading: Receiver<()>,
    lower_is_better: bool,
}

impl ScoreRule {
    /// The number is the pattern's first group, or with no group all that it matches.
    pub fn new(pattern: &str, lower_is_better: bool) -> Result<ScoreRule, Problem> {
        let pattern = Regex::new(pattern).map_err(|error| {
            Problem::failed(format!("cannot read the score's pattern: {error}")).advise(
                "Write a regular expression with the number in brackets, like 'FPS: ([0-9.]+)'.",
            )
        })?;
        Ok(ScoreRule { pattern, lower_is_better })
    }

    /// The child's output must be piped.
    pub(crate) fn watch(&self, child: &mut Child, all_to_stderr: bool) -> ScoreWatch {
        let (going_on, reading) = channel();
        let follow = |from: Box<dyn Read + Send>, to_stderr: bool| {
            let last = Arc::new(Mutex::new(None));
            let (rule, found, going_on) = (self.clone(), last.clone(), going_on.clone());
            thread::spawn(move || {
                let _going_on = going_on;
                let to: &mut dyn Write =
                    if to_stderr { &mut io::stderr() } else { &mut io::stdout() };
                rule.scan(from, to, |text| {
                    *found.lock().unwrap_or_else(PoisonError::into_inner) = Some(text)
                });
            });
            last
        };
        let matches = [
            follow(Box::new(child.stdout.take().expect("it is piped")), all_to_stderr),
            follow(Box::new(child.stderr.take().expect("it is piped")), true),
        ];
        ScoreWatch { matches, reading, lower_is_better: self.lower_is_better }
    }

    fn scan(&self, mut from: impl Read, to: &mut dyn Write, mut found: impl FnMut(String)) {
        let mut search = |line: &[u8]| {
            let last = self.pattern.captures_iter(line).last();
            if let Some(text) =
                last.and_then(|groups| groups.iter().skip(1).flatten().next().or(groups.get(0)))
            {
                found(String::from_utf8_lossy(text.as_bytes()).into_owned());
            }
        };
        let (mut chunk, mut line) = ([0; 8192], Vec::new());
        loop {
            let bytes = match from.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return search(&line),
                Ok(count) => &chunk[..count],
            };
            // The score is still wanted when nobody reads our output.
            let _ = to.write_all(bytes).and_then(|()| to.flush());
            for &byte in bytes {
                let ends_line = matches!(byte, b'\n' | b'\r');
                line.extend((!ends_line).then_some(byte));
                if ends_line || line.len() == MAX_LINE_BYTES {
                    search(&line);
                    line.clear();
                }
            }
        }
    }
}

impl ScoreWatch {
    /// Once the command has ended. The error is a warning for the user.
    pub fn finish(self) -> Result<Score, String> {
        let _ = self.reading.recv_timeout(PATIENCE);
        let mut matches = self.matches.iter();
        let text =
            matches.find_map(|last| last.lock().unwrap_or_else(PoisonError::into_inner).take());
        let text = text
            .ok_or("the run has no score: no line of the command's output matches the pattern")?;
        match text.trim().parse::<f64>() {
            Ok(value) if value.is_finite() => {
                Ok(Score { value, lower_is_better: self.lower_is_better })
            }
            _ => Err(format!(
                "the run has no score: the pattern gave \"{text}\", which is not a number like 1234.5. Put brackets \
                 around the number alone"
            )),
        }
    }
}
