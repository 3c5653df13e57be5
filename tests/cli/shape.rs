//! The shape of the code: imports run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// A module's path from the crate's root, and its code without comments and tests.
fn modules(folder: &Path, path: &[String], found: &mut BTreeMap<Vec<String>, String>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let file: PathBuf = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = if name == "mod" { path.to_vec() } else { [path, &[name]].concat() };
        if file.is_dir() {
            modules(&file, &own, found);
        } else if file.extension().is_some_and(|end| end == "rs") && !file.ends_with("tests.rs") {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            found.insert(own, code.filter(|line| !line.trim().starts_with("//")).collect());
        }
    }
}

/// Every path in a tree such as `a::{b, c::{d, e}}`.
fn paths(prefix: Vec<String>, tree: &str) -> Vec<Vec<String>> {
    let (mut found, mut open, mut path) = (vec![], vec![], prefix);
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let words = piece.trim_end_matches(['{', '}', ',']).split("::").map(str::trim);
        path.extend(words.filter(|word| !word.is_empty()).map(String::from));
        if piece.ends_with('{') {
            open.push(path.clone());
            continue;
        }
        found.push(path.clone());
        if piece.ends_with('}') {
            open.pop();
        }
        path = open.last().cloned().unwrap_or_default();
    }
    found
}

/// Between modules with one parent: which uses which, itself or through its children.
fn uses() -> BTreeSet<(String, String)> {
    let mut all = BTreeMap::new();
    modules(Path::new(SOURCE), &[], &mut all);
    let mut uses = BTreeSet::new();
    for (module, code) in &all {
        for statement in code.split("use ").skip(1).filter_map(|rest| rest.split(';').next()) {
            let imported = match statement.split_once("::") {
                Some(("crate", tree)) => paths(vec![], tree),
                Some(("super", tree)) => paths(module[..module.len() - 1].to_vec(), tree),
                _ => vec![],
            };
            for path in imported {
                let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
                if let Some((from, to)) = module.get(..=shared).zip(path.get(..=shared))
                    && all.contains_key(to)
                {
                    uses.insert((from.join("::"), to.join("::")));
                }
            }
        }
    }
    uses
}

#[test]
fn no_imports_run_in_a_circle() {
    let mut uses = uses();
    assert!(uses.len() > 100, "the imports were not found");
    // What uses nothing is in no circle. Without it, more may use nothing.
    loop {
        let users: BTreeSet<String> = uses.iter().map(|(from, _)| from.clone()).collect();
        let before = uses.len();
        uses.retain(|(_, to)| users.contains(to));
        if uses.len() == before {
            break;
        }
    }
    assert!(uses.is_empty(), "{uses:?}");
}

#[test]
fn no_folder_has_more_than_twenty_source_files() {
    let mut folders = vec![PathBuf::from(SOURCE), Path::new(SOURCE).join("../tests")];
    while let Some(folder) = folders.pop() {
        let paths = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let (inner, files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
        let is_source = |file: &&PathBuf| file.extension().is_some_and(|end| end == "rs");
        assert!(files.iter().filter(is_source).count() <= 20, "{}", folder.display());
        folders.extend(inner);
    }
}

#[test]
fn modules_import_only_from_below_them_in_the_map() {
    let map = std::fs::read_to_string(format!("{SOURCE}/lib.rs")).unwrap();
    let row = |module: &str| map.find(&format!("//! | `{module}` |")).expect(module);
    for (from, to) in uses().iter().filter(|(from, _)| !from.contains("::")) {
        assert!(row(from) < row(to), "{from} uses {to}");
    }
}
