//! `identify`, `census` and `predecessor`.

use serde_json::json;

use crate::support::{Folder, GOSPER_GUN, R_PENTOMINO, assert_has, assert_noted};

#[test]
fn identify_gives_the_keys_that_apply() {
    let folder = Folder::new();
    let glider = folder.json("identify glider.rle");
    assert_has(&glider, json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1}));
    assert_has(&glider, json!({"apgcode": "xq4_153", "name": "glider", "speed": "c/4 diagonal"}));
    assert_eq!(glider.get("lifespan"), None);

    folder.write("gun.rle", GOSPER_GUN);
    let gun = folder.json("identify gun.rle");
    assert_has(&gun, json!({"kind": "gun", "period": 30, "name": "Gosper glider gun"}));
    assert_has(&gun["products"][0], json!({"apgcode": "xq4_153", "count": 1}));
    assert!(folder.printed("identify gun.rle").contains("A gun of period 30."));

    folder.write("r.rle", R_PENTOMINO);
    let r = folder.json("identify r.rle");
    assert_has(&r, json!({"kind": "settles", "lifespan": 1103, "final_population": 116}));
    assert_eq!(r.get("period"), None);
}

#[test]
fn identify_takes_a_rule_and_a_budget() {
    let folder = Folder::new();
    folder.write("r.rle", R_PENTOMINO);
    assert_has(&folder.json("identify r.rle --rule B/S"), json!({"lifespan": 1}));
    assert_has(&folder.json("identify r.rle --generations 1000"), json!({"kind": "unknown"}));
    assert_has(&folder.json("identify r.rle --timeout 0"), json!({"kind": "unknown"}));
    folder.assert_fails("identify r.rle --rule B03/S23", 1, "B0");
    folder.assert_fails("identify r.rle --timeout soon", 2, "seconds");
}

#[test]
fn a_glider_saved_across_a_corner_is_still_a_glider() {
    let folder = Folder::new();
    folder.printed("run glider.rle --size 40x40 --generations 78 --output corner.rle");
    assert_has(&folder.json("info corner.rle"), json!({"width": 40, "height": 40}));
    let found = folder.json("identify corner.rle");
    assert_has(&found, json!({"name": "glider", "dx": 1, "dy": 1}));
    assert_noted(&found, "unbounded plane");
    let census = folder.json("census corner.rle");
    assert_has(&census["objects"][0], json!({"name": "glider", "count": 1}));
}

#[test]
fn census_runs_first_and_counts_every_cell() {
    let folder = Folder::new();
    folder.write("r.rle", R_PENTOMINO);
    let ash = folder.json("census r.rle --generations 1103");
    assert_has(&ash, json!({"population": 116, "reached_edge": false}));
    assert_has(&ash["objects"][0], json!({"apgcode": "xs4_33", "name": "block", "count": 8}));
    assert_has(&ash["objects"][1], json!({"apgcode": "xq4_153", "name": "glider", "count": 6}));

    let soup = folder.json("census --soup 0.4 --size 128x128 --generations 200");
    let sorts = soup["objects"].as_array().unwrap();
    let counted: u64 = sorts.iter().map(|sort| sort["population"].as_u64().unwrap()).sum();
    assert_eq!(soup["population"], counted);
    assert_has(sorts.last().unwrap(), json!({"kind": "unknown", "apgcode": null}));
    folder.assert_fails("census --soup 0.5 --size 8192x8192", 1, "the limit is 10000000");
}

#[test]
fn a_saved_parent_steps_to_the_pattern_in_the_same_place() {
    let folder = Folder::new();
    folder.write("r.rle", R_PENTOMINO);
    for grid in ["", "--size 6x5 --edges reflective", "--rule B36/S23:K8*,6"] {
        let found = folder.json(&format!("predecessor r.rle {grid} --output parent.rle"));
        assert_has(&found, json!({"verdict": "has-predecessor"}));
        let stepped = folder.printed("run parent.rle --generations 1 --output - --format lif");
        assert_eq!(stepped, folder.printed(&format!("run r.rle {grid} --output - --format lif")));
    }
}

#[test]
fn no_parent_writes_no_file() {
    let folder = Folder::new();
    // In one row between dead edges, only a cell between two others lives on.
    folder.write("row.rle", "x = 3, y = 1, rule = B3/S23:P9,1\nobo!");
    let garden = folder.json("predecessor row.rle --output parent.rle");
    assert_has(&garden, json!({"verdict": "garden-of-eden"}));
    assert_noted(&garden, "Nothing was written");
    folder.write("r.rle", R_PENTOMINO);
    let hurried = folder.json("predecessor r.rle --timeout 0 --output parent.rle");
    assert_has(&hurried, json!({"verdict": "unknown"}));
    assert!(!folder.path("parent.rle").exists());
}

#[test]
fn predecessor_refuses_what_has_no_exact_answer() {
    let folder = Folder::new();
    folder.assert_fails("predecessor", 2, "FILE");
    folder.assert_fails("predecessor glider.rle --rule B03/S23", 1, "B0");
    folder.assert_fails("predecessor glider.rle --rule B2/S/3", 1, "two states");
    folder.assert_fails("predecessor glider.rle --edges alive", 1, "--size");
    folder.assert_fails("predecessor --soup 0.5 --size 1024", 1, "the limit is 20000");
    assert_ne!(folder.json("predecessor glider.rle --rule B03/S23:T5,5")["verdict"], "unknown");
}
