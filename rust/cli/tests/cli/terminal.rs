//! What only a terminal sees. util-linux's `script` provides one.

use crate::support::{Folder, PROGRAM};

#[test]
fn a_run_shows_a_bar_and_then_clears_it() {
    let folder = Folder::new();
    if !folder.has_tool("script") {
        return;
    }
    let mut script = folder.command("script", "--quiet --return /dev/null --command");
    script.arg(r#""$PROGRAM" run --soup 0.5 --generations 2000"#);
    let output = script.env("PROGRAM", PROGRAM).env("TERM", "xterm").output().unwrap();
    let screen = String::from_utf8(output.stdout).unwrap();
    let (bar, result) = screen.rsplit_once("\x1b[2K").expect("the line is erased");
    assert!(bar.contains(" of 2,000 ") && result.starts_with("Grid"), "{screen:?}");
}
