//! Every example in the README, the manual and the help runs in a real shell.
//!
//! A `console` block is `$ ` commands, continued by backslashes, each followed by its whole
//! output. A `sh` block only has to succeed. A page's examples share one folder, which starts as a copy
//! of `tests/examples`.

#[cfg(unix)]
use std::path::Path;

use unicode_width::UnicodeWidthStr;

#[cfg(unix)]
use crate::support::program::{HYPER, Ran, clean, finish};
use crate::support::program::{assert_says, out};

#[cfg(unix)]
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const COMMANDS: [&str; 16] = [
    "at-least",
    "single",
    "multivariate",
    "table",
    "at-most",
    "deck",
    "mana",
    "solve",
    "best",
    "keep",
    "wait",
    "cards",
    "choose",
    "run",
    "manual",
    "generate",
];

#[cfg(unix)]
fn shell(script: &str, folder: &Path) -> Ran {
    let path = format!(
        "{}:{}",
        Path::new(HYPER).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let ran = finish(clean("sh", folder).env("PATH", path).args(["-ec", script]), b"");
    assert_eq!(ran.code, Some(0), "{script}\n{ran:?}");
    ran
}

/// Returns how many examples it ran.
#[cfg(unix)]
fn run_examples(page: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    for list in std::fs::read_dir(format!("{ROOT}/tests/examples")).unwrap().flatten() {
        std::fs::copy(list.path(), folder.path().join(list.file_name())).unwrap();
    }
    let mut count = 0;
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            // Building and installing are the tests' own preconditions.
            ("sh", script) if !script.contains("cargo ") => {
                shell(script, folder.path());
                count += 1;
            }
            ("console", session) => {
                for example in format!("\n{session}").split("\n$ ").skip(1) {
                    let lines: Vec<&str> = example.lines().collect();
                    let last = lines.iter().position(|line| !line.ends_with('\\')).unwrap();
                    let ran = shell(&lines[..=last].join("\n"), folder.path());
                    assert_eq!(
                        ran.out.trim_end(),
                        lines[last + 1..].join("\n").trim_end(),
                        "{}",
                        lines[0]
                    );
                    count += 1;
                }
            }
            _ => {}
        }
    }
    count
}

#[cfg(unix)]
#[test]
fn the_readme_runs_and_lists_every_page() {
    let readme = std::fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    assert!(run_examples(&readme) >= 5);
    for page in std::fs::read_dir(format!("{ROOT}/src/manual")).unwrap() {
        assert!(readme.contains(&format!("(src/manual/{})", page.unwrap().file_name().display())));
    }
}

#[cfg(unix)]
#[test]
fn every_page_is_built_in_and_runs() {
    let mut count = 0;
    for page in std::fs::read_dir(format!("{ROOT}/src/manual")).unwrap() {
        let path = page.unwrap().path();
        let topic = path.file_stem().unwrap().to_str().unwrap();
        let text = out(&format!("manual {topic}"));
        assert_eq!(text, std::fs::read_to_string(&path).unwrap());
        assert_says(&out("manual"), &[topic]);
        count += run_examples(&text);
    }
    assert!(count >= 30, "{count}");
}

#[cfg(unix)]
#[test]
fn each_help_fits_a_screen_and_opens_with_examples_that_run() {
    for command in COMMANDS {
        let help = out(&format!("{command} -h"));
        assert!(
            help.lines().count() <= 24 && help.lines().all(|line| line.width() <= 80),
            "{help}"
        );
        let examples = help.split("\n\n").nth(1).unwrap();
        assert!(
            examples.contains(&format!("hyper {command}"))
                && out(&format!("{command} --help")).contains(examples)
        );
        let whole = out(&format!("{command} --help"));
        assert!(
            whole.lines().count() <= 120 && whole == out(&format!("help {command}")),
            "{whole}"
        );
        shell(examples, tempfile::tempdir().unwrap().path());
    }
}

#[test]
fn the_overview_leads_with_the_main_commands() {
    let help = out("--help");
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.width() <= 80), "{help}");
    let listed = help
        .split("\n\n")
        .nth(2)
        .unwrap()
        .lines()
        .filter_map(|line| line[7..].split_whitespace().next());
    assert_eq!(listed.take(COMMANDS.len()).collect::<Vec<_>>(), COMMANDS);
}

#[test]
fn completions_and_the_man_page_cover_every_command() {
    for kind in ["bash", "zsh", "fish", "powershell", "man"] {
        let text = out(&format!("generate {kind}")).replace("\\-", "-");
        assert_says(&text, &COMMANDS);
        assert_says(&text, &["bottom-over", "slots", "largest"]);
    }
    assert_says(&out("generate zsh"), &["run estimates"]);
}

#[test]
fn the_man_page_has_a_date_and_a_text_for_every_flag() {
    let page = out("generate man");
    let title = page.lines().find(|line| line.starts_with(".TH")).unwrap();
    let fields = shlex::split(title).unwrap();
    assert!(fields[3].starts_with("20") && fields[4].starts_with("hyper "), "{title}");
    let flags: Vec<&str> = page.split("\n.TP\n").skip(1).collect();
    assert!(flags.len() > 300);
    for flag in flags {
        assert!(
            flag.lines().nth(1).is_some_and(|text| text.starts_with(char::is_alphanumeric)),
            "{flag}"
        );
    }
}
