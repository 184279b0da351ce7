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

use std::panic::catch_unwind;

use script::Script;

/// These have found faults that the first 3,000 do not.
const RARE: [u64; 2] = [18221, 40276];

fn seeds() -> Vec<u64> {
    let Ok(seeds) = std::env::var("SIMULATION_SEEDS") else { return (0..3000).chain(RARE).collect() };
    let (from, to) = seeds.split_once("..").unwrap();
    (from.parse().unwrap()..to.parse().unwrap()).collect()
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
        let seeds = seeds().into_iter().skip(first).step_by(threads);
        seeds.filter(|&seed| failure(&Script::of(seed)).is_some()).take(5).collect::<Vec<_>>()
    };
    std::panic::set_hook(Box::new(|_| {}));
    let failed: Vec<u64> = std::thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|first| scope.spawn(move || run(first))).collect();
        running.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let report = failed.iter().min().map(|&seed| {
        let script = shrunk(Script::of(seed));
        format!("seeds {failed:?} fail. {seed}: {}\n{script}", failure(&script).unwrap())
    });
    drop(std::panic::take_hook());
    assert!(report.is_none(), "{}", report.unwrap());
}
