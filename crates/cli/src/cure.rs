//! Problems in the command line's words.

use oascope_problem::{Cure, Problem};

/// One line, unless there is a command to copy, which is easier to find on a line of its own.
pub fn describe(Problem { cause, cure, .. }: &Problem) -> String {
    let cures: Vec<_> = cure.iter().map(wording).collect();
    if cures.is_empty() {
        cause.clone()
    } else if cure.iter().any(|cure| matches!(cure, Cure::Run { .. })) {
        format!("{cause}\n{}", cures.join("\n"))
    } else {
        format!("{cause}. {}", cures.join(" "))
    }
}

pub fn wording(cure: &Cure) -> String {
    match cure {
        Cure::Advice { .. } | Cure::Run { .. } => cure.common_wording().unwrap_or_default(),
        Cure::GrantPerfmon => {
            let program = std::env::current_exe().unwrap_or_else(|_| "oascope".into());
            let program = program.to_string_lossy();
            let program = shlex::try_quote(&program).unwrap_or_default();
            format!("Or grant CAP_PERFMON with `sudo setcap cap_perfmon=ep {program}`.")
        }
        Cure::InstallSets { file } => format!(
            "To get more sets, run `oascope metrics install`, or pass --metrics with a folder that holds {file}."
        ),
        Cure::InstallFromFile => "Give the file to `oascope metrics install --from`.".into(),
        Cure::NamePlatform => "Name the chip's family with --platform.".into(),
        Cure::UseSimulator => {
            "For the simulator, pass --device sim:PLATFORM, such as sim:ptl.".into()
        }
        Cure::Overwrite => "To replace it, pass --force.".into(),
        Cure::RemoveLeftovers => "`oascope doctor --clean` removes them.".into(),
        Cure::ListDevices => "`oascope devices` describes them.".into(),
        Cure::ListPlatforms => "`oascope sets` lists the platforms.".into(),
        Cure::ListSets { platform } => {
            format!("`oascope sets --platform {platform}` lists this chip's.")
        }
        Cure::ListParameters => "`oascope analyze FILE --list-params` lists them.".into(),
    }
}
