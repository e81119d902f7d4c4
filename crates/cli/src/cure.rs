//! Problems in the command line's words.

use oascope_problem::{Cure, Problem};

/// The cause, then each cure on a line of its own.
pub fn describe(problem: &Problem) -> String {
    let cures = problem.cure.iter().map(wording);
    std::iter::once(problem.cause.clone()).chain(cures).collect::<Vec<_>>().join("\n")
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
