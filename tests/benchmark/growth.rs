//! The same work at ten times the size.

use std::path::Path;

use crate::measure::{Program, in_turn, shown};

pub const NAME: &str = "ten times";

fn rows(scale: usize) -> String {
    format!("at-least --deck 120 --copies 1..100 --hand 1..100 --want 1..{} --csv", 10 * scale)
}

fn list(scale: usize, folder: &Path) -> String {
    let path = folder.join(format!("list-{scale}.txt"));
    let lines = (0..10_000 * scale)
        .map(|card| format!("1 Card {card} of the Set (ABC) 12 #tag{}\n", card % 7));
    std::fs::write(&path, lines.collect::<String>()).expect("a scratch file");
    format!("at-least --list '{}' --card tag1 --hand 7", path.display())
}

fn questions(scale: usize, folder: &Path) -> String {
    let path = folder.join(format!("questions-{scale}.hyper"));
    let lines =
        (0..10_000 * scale).map(|at| format!("at-least --deck {} --copies 4 --hand 7\n", 60 + at));
    std::fs::write(&path, lines.collect::<String>()).expect("a scratch file");
    format!("run '{}' --format value", path.display())
}

fn clauses(scale: usize) -> String {
    let pairs = 0..100 * scale;
    let groups: String =
        pairs.clone().map(|pair| format!("--group a{pair}=1 --group b{pair}=1 ")).collect();
    let need: Vec<String> = pairs.map(|pair| format!("(a{pair} and b{pair})")).collect();
    format!(
        "multivariate --deck 5000 --hand 7 {groups} --need '{}' --format value",
        need.join(" or ")
    )
}

fn population(scale: usize) -> String {
    let [deck, copies, hand, want] = [100_000, 30_000, 10_000, 3010].map(|count| count * scale);
    format!("at-least --deck {deck} --copies {copies} --hand {hand} --want {want} --format value")
}

fn games(scale: usize) -> String {
    let question = "multivariate --list decks/ramp/sultai.txt --turn 4 --need 'cast(commander)'";
    format!("{question} --simulate --samples {}", 40_000 * scale)
}

pub fn print(folder: &Path) {
    println!("\n{:28}{:>9}{:>8}{:>12}{:>8}{:>8}", NAME, "ms", "MB", "10x: ms", "MB", "ratio");
    let jobs: [(&str, &dyn Fn(usize) -> String); 6] = [
        ("100,000 rows of a sweep", &rows),
        ("10,000 lines of a list", &|scale| list(scale, folder)),
        ("10,000 questions", &|scale| questions(scale, folder)),
        ("100 clauses", &clauses),
        ("a population of 100,000", &population),
        ("40,000 games", &games),
    ];
    for (work, command) in jobs {
        let [usual, large] = [1, 10].map(|scale| Program::hyper(&command(scale)));
        let [usual_time, large_time] = in_turn([&usual, &large]);
        let [usual_peak, large_peak] =
            [usual, large].map(|program| shown(program.peak_megabytes()));
        println!(
            "{work:28}{usual_time:9.1}{usual_peak:>8}{large_time:12.1}{large_peak:>8}{:8.1}",
            large_time / usual_time
        );
    }
}
