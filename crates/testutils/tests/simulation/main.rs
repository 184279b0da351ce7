//! Askers, terminals and pages act at random on one form, with the real session, store and `Site`, while processes die,
//! the power fails, the disk fills or fails, requests are lost, repeated and reordered, and days pass. After each step the
//! three promises are checked against a plain model of what the user did.
//!
//! `SIMULATION_SEEDS=0..100000` runs more seeds, and `SIMULATION_SEEDS=17..18` one again.

mod askers;
mod model;
mod script;
mod tab;
mod world;

use std::ops::Range;
use std::panic::catch_unwind;

use script::Script;

fn seeds() -> Range<u64> {
    let Ok(seeds) = std::env::var("SIMULATION_SEEDS") else { return 0..3000 };
    let (from, to) = seeds.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}

fn failure(script: &Script) -> Option<String> {
    let panic = catch_unwind(|| world::run(script)).err()?;
    Some(panic.downcast_ref::<String>().cloned().unwrap_or_else(|| format!("{:?}", panic.downcast_ref::<&str>())))
}

/// Leaves out every step, and every accident, without which it still fails.
fn shrunk(mut script: Script) -> Script {
    while let Some(simpler) = script.simpler().find(|simpler| failure(simpler).is_some()) {
        script = simpler;
    }
    script
}

#[test]
fn the_promises_hold() {
    let threads = std::thread::available_parallelism().unwrap().get();
    let run = |first: usize| {
        let mut seeds = seeds().skip(first).step_by(threads);
        seeds.find(|&seed| failure(&Script::of(seed)).is_some())
    };
    std::panic::set_hook(Box::new(|_| {}));
    let failed = std::thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|first| scope.spawn(move || run(first))).collect();
        running.into_iter().filter_map(|thread| thread.join().unwrap()).min()
    });
    let report = failed.map(|seed| {
        let script = shrunk(Script::of(seed));
        format!("seed {seed} fails: {}\n{script}", failure(&script).unwrap())
    });
    drop(std::panic::take_hook());
    assert!(report.is_none(), "{}", report.unwrap());
}
