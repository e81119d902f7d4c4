//! What a file that is made for sending tells of the machine that recorded it.

use crate::format::Provenance;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Disclosure {
    /// The profiled program's name: no arguments, environment, folders, host or other processes.
    #[default]
    ProgramOnly,
    Everything,
}

impl Disclosure {
    pub fn including_private(asked: bool) -> Disclosure {
        if asked { Disclosure::Everything } else { Disclosure::ProgramOnly }
    }
}

impl Provenance {
    /// The name of the profiled program, without its folder. `env A=1 ./game` runs `game`.
    pub fn program(&self) -> Option<&str> {
        fn name(path: &str) -> &str {
            path.rsplit('/').next().unwrap_or(path)
        }
        let (first, rest) = self.command.split_first()?;
        let prepares = |word: &&String| word.contains('=') || ["-", "-i", "--"].contains(&&***word);
        // After any other option of `env`, a word could be that option's value.
        let started = rest.iter().find(|word| !prepares(word));
        let started = started.filter(|word| name(first) == "env" && !word.starts_with('-'));
        Some(name(started.unwrap_or(first)))
    }

    pub fn disclosed(&self, disclosure: Disclosure) -> Provenance {
        match disclosure {
            Disclosure::Everything => self.clone(),
            Disclosure::ProgramOnly => Provenance {
                command: self.program().map(str::to_owned).into_iter().collect(),
                host: None,
                ..self.clone()
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_known_by_its_program_alone() {
        for (command, program) in [
            ("/home/ada/game --key secret", "game"),
            ("/usr/bin/env -i KEY=secret OTHER=/a/b ./game level=1", "game"),
            ("env -C /home/ada ./game", "env"),
            ("env KEY=secret", "env"),
            ("sh -c secret", "sh"),
        ] {
            let command = command.split(' ').map(str::to_owned).collect();
            let made = Provenance { command, ..Provenance::default() };
            assert_eq!(made.disclosed(Disclosure::ProgramOnly).command, [program]);
        }
    }
}
