use oascope_testkit::Home;

use crate::run::{RECORD, run};

#[test]
fn what_a_launcher_has_started_ends_with_the_recording() {
    let home = Home::new();
    // The game is a grandchild, in a session of its own.
    home.write("game", "echo $$ >pid; kill -INT $1; exec sleep 600");
    home.write("launcher", "(setsid sh game $PPID & wait) >/dev/null 2>&1 & wait");
    let state =
        run(&home, &format!("{RECORD} -- sh launcher; cut -d' ' -f3 /proc/$(cat pid)/stat; true"));
    assert!(["", "Z\n"].contains(&&*state.stdout), "{}", state.stdout);
}

#[test]
fn a_command_keeps_our_input_and_the_group_that_a_terminal_interrupts() {
    let home = Home::new();
    home.write("tell", "cat; cut -d' ' -f5 /proc/$$/stat /proc/$PPID/stat | uniq | wc -l");
    assert_eq!(run(&home, &format!("echo typed | {RECORD} -- sh tell")).stdout, "typed\n1\n");
}
