//! Help, completions and man pages.

use crate::support::Home;

#[test]
fn every_command_has_help_with_an_example() {
    let home = Home::new();
    let help = home.stdout(&["--help"]);
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(names.contains(&"serve"), "{help}");
    for name in names.into_iter().filter(|name| !["", "help"].contains(name)) {
        let help = home.stdout(&[name, "--help"]);
        assert!(help.contains("Example") && help.contains(&format!("arwic {name}")), "{help}");
        assert!(!help.contains(crate::support::PASSWORD), "{help}");
    }
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let home = Home::new();
    let completions = home.stdout(&["completions", "bash"]);
    assert!(completions.contains("--max-step-z") && !completions.contains("gpu-failure"));
    assert!(home.stdout(&["man"]).contains(".TH arwic 1"));
    home.stdout(&["man", "--out", "pages"]);
    assert!(home.path().join("pages/arwic-serve.1").exists());
}

#[test]
fn wrong_usage_exits_with_2() {
    assert_eq!(Home::new().run(&["no-such-command"]).status.code(), Some(2));
}
