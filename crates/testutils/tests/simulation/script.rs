//! What happens in one run.

use std::fmt;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::model::Unit;

/// How the asker gets its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Asking {
    /// `askform ask --no-wait`, and later `askform wait`.
    Script,
    /// A call that blocks, and is taken up again by id if its process is lost.
    Call,
    /// Pi, whose session shows what it has been given.
    Session,
    /// Codex, which is sent a message.
    Message,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Window {
    Terminal(usize),
    Tab(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// Picks another option, or types on.
    Change(Unit),
    /// Erases a text, and types another.
    Retype(usize),
    PutBack,
    Submit,
    Decline,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Network {
    Works,
    LosesRequest,
    LosesReply,
    /// The tab gives up on it, and it arrives when [`Action::LateRequest`] says.
    Delays,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    User(Window, Gesture),
    Save(usize),
    Look(usize),
    KillTerminal(usize),
    Exchange(usize, Network),
    /// A request that was sent before arrives, for the first time or once more.
    LateRequest(usize),
    Reload(usize),
    KillServer,
    Collect(usize),
    GiveUp,
    KillAsker(usize),
    List,
    Sync,
    FillDisk(bool),
    CutPower,
    PassDays(u64),
    Sweep(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mishap {
    Failure,
    Kill,
    PowerCut,
    Meanwhile(Action),
}

/// An action, and what befalls it after so many calls to the disk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step(pub Action, pub Option<(u32, Mishap)>);

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub seed: u64,
    pub asking: Asking,
    pub steps: Vec<Step>,
}

fn action() -> impl Strategy<Value = Action> + Clone {
    let two = || 0..2usize;
    let window = prop_oneof![two().prop_map(Window::Terminal), two().prop_map(Window::Tab)];
    let gesture = prop_oneof![
        30 => prop::sample::select(&Unit::ALL[..]).prop_map(Gesture::Change),
        25 => Just(Gesture::Change(Unit::Text(0))),
        8 => two().prop_map(Gesture::Retype),
        8 => Just(Gesture::PutBack),
        7 => Just(Gesture::Submit),
        1 => Just(Gesture::Decline),
    ];
    let network = prop_oneof![5 => Just(Network::Works), 1 => Just(Network::LosesRequest), 2 => Just(Network::LosesReply), 1 => Just(Network::Delays)];
    prop_oneof![
        80 => (window, gesture).prop_map(|(window, gesture)| Action::User(window, gesture)),
        25 => two().prop_map(Action::Save),
        12 => two().prop_map(Action::Look),
        35 => (two(), network).prop_map(|(tab, network)| Action::Exchange(tab, network)),
        6 => (0..8usize).prop_map(Action::LateRequest),
        3 => two().prop_map(Action::Reload),
        2 => two().prop_map(Action::KillTerminal),
        3 => Just(Action::KillServer),
        10 => two().prop_map(Action::Collect),
        1 => Just(Action::GiveUp),
        3 => two().prop_map(Action::KillAsker),
        3 => Just(Action::List),
        8 => Just(Action::Sync),
        5 => prop::bool::weighted(0.3).prop_map(Action::FillDisk),
        3 => Just(Action::CutPower),
        3 => (1..50u64).prop_map(Action::PassDays),
        5 => prop::sample::select(&[0, 30][..]).prop_map(Action::Sweep),
    ]
}

impl Script {
    pub(crate) fn of(seed: u64) -> Self {
        let mishap = prop_oneof![4 => Just(Mishap::Failure), 2 => Just(Mishap::Kill), 1 => Just(Mishap::PowerCut), 6 => action().prop_map(Mishap::Meanwhile)];
        let step = (action(), prop::option::weighted(0.3, (prop_oneof![0..8u32, 0..35u32], mishap)))
            .prop_map(|(it, mishap)| Step(it, mishap));
        let asking = prop::sample::select(&[Asking::Script, Asking::Call, Asking::Session, Asking::Message][..]);
        let mut runner =
            TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..askform_testutils::config(1) });
        let (asking, steps) = (asking, prop::collection::vec(step, 10..60)).new_tree(&mut runner).unwrap().current();
        Self { seed, asking, steps }
    }

    pub(crate) fn simpler(&self) -> impl Iterator<Item = Self> + use<> {
        let (whole, count) = (self.clone(), self.steps.len());
        (0..2 * count).rev().filter_map(move |index| {
            let mut script = whole.clone();
            match index.checked_sub(count) {
                Some(index) => drop(script.steps.remove(index)),
                None => drop(script.steps[index].1.take()?),
            }
            Some(script)
        })
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "asked by: {:?}", self.asking)?;
        self.steps.iter().try_for_each(|Step(action, mishap)| match mishap {
            Some((calls, mishap)) => writeln!(out, "  {action:?}, and after {calls} calls: {mishap:?}"),
            None => writeln!(out, "  {action:?}"),
        })
    }
}
