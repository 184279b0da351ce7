//! Plays a script. Every actor can be interrupted by another in the middle of what it does.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use askform_core::{Edit, Ending, Lang, Slot};
use askform_session::{ClosedBy, Closing, Session, Viewer};
use askform_tab::Gesture as OnPage;
use askform_testutils::{Accident, Machine};
use askform_web::{Head, Site};
use serde_json::{Value, json};

use crate::askers::AskerProcess;
use crate::model::{Model, Progress, SLOTS, Unit, in_result, in_sheet};
use crate::script::{Action, Asking, Gesture, Mishap, Network, Script, Step, Window};
use crate::tab::Tab;

/// No step needs more calls to the disk than this.
const STALLED: u64 = 1000;

pub(crate) struct World {
    pub machine: Machine,
    pub asking: Asking,
    pub id: String,
    pub model: RefCell<Model>,
    /// The process that has handed the ending over, until the ledger safely says so.
    pub unrecorded: Cell<Option<u32>>,
    askers: [RefCell<Option<AskerProcess>>; 2],
    terminals: [RefCell<Option<(u32, Viewer)>>; 2],
    /// With the secret in the address that it has shown.
    server: RefCell<Option<(u32, (Site, String))>>,
    tabs: [RefCell<Tab>; 2],
    requests: RefCell<Vec<String>>,
    power_cuts: Cell<u32>,
}

thread_local! {
    static MEANWHILE: RefCell<Option<(Rc<World>, Action)>> = const { RefCell::new(None) };
}

pub(crate) fn run(script: &Script) {
    let machine = Machine::default();
    machine.state().seed = script.seed;
    let (asker, id) = AskerProcess::ask(&machine, script.asking);
    let (model, unrecorded, terminals, server, tabs, requests, power_cuts) = Default::default();
    let (asking, askers) = (script.asking, [Some(asker).into(), None.into()]);
    let world = Rc::new(World {
        machine,
        asking,
        id,
        model,
        unrecorded,
        askers,
        terminals,
        server,
        tabs,
        requests,
        power_cuts,
    });
    for &Step(action, mishap) in &script.steps {
        let accident = |mishap| match mishap {
            Mishap::Failure => Accident::Failure,
            Mishap::Kill => Accident::Kill,
            Mishap::PowerCut => Accident::PowerCut,
            Mishap::Meanwhile(action) => {
                MEANWHILE.set(Some((world.clone(), action)));
                Accident::Interruption(|| MEANWHILE.take().into_iter().for_each(|(world, action)| world.play(action)))
            }
        };
        world.machine.state().accident = mishap.map(|(calls, mishap)| (calls, accident(mishap)));
        if !world.step(action) {
            return;
        }
    }
    world.finish();
}

impl World {
    /// False once the form is rightly gone.
    fn step(&self, action: Action) -> bool {
        let calls = self.machine.state().calls;
        self.play(action);
        assert!(self.machine.state().calls - calls < STALLED, "{action:?} stalls");
        self.machine.state().accident = None;
        MEANWHILE.take();
        self.check()
    }

    /// With no more accidents, all that was typed reaches the inbox, and what was sent reaches the asker.
    fn finish(&self) {
        let windows = [0, 1].into_iter().flat_map(|it| {
            [Action::Save(it), Action::Exchange(it, Network::Works), Action::Exchange(it, Network::Works)]
        });
        let askers = [0, 1, 0, 1].map(Action::Collect);
        if [Action::FillDisk(false)].into_iter().chain(windows).chain(askers).all(|action| self.step(action)) {
            let model = self.model.borrow();
            assert!(!model.has_unsaved_edits(), "a window cannot save");
            assert!(model.sent.is_none() || model.deliveries > 0, "the answer never reached its asker");
        }
    }

    fn is_running(&self, pid: u32) -> bool {
        self.machine.state().is_running(pid)
    }

    fn kill(&self, pid: Option<u32>) {
        self.machine.state().dead.extend(pid);
    }

    /// An actor that is in the middle of something else does nothing.
    fn play(&self, action: Action) {
        self.machine.state().now += 1000;
        self.count_losses();
        match action {
            Action::User(Window::Terminal(it), gesture) => {
                self.in_terminal(it, |pid, viewer| self.use_terminal(it, pid, viewer, gesture))
            }
            Action::User(Window::Tab(it), gesture) => self.in_tab(it, |tab| self.use_tab(it, tab, gesture)),
            Action::Save(it) => {
                self.in_terminal(it, |pid, viewer| self.saving(it, pid, viewer, |viewer| drop(viewer.save())))
            }
            Action::Look(it) => self.in_terminal(it, |_, viewer| _ = viewer.form_mut().refresh()),
            Action::KillTerminal(it) => {
                self.kill(self.terminals[it].try_borrow().ok().and_then(|it| Some(it.as_ref()?.0)))
            }
            Action::Exchange(it, network) => self.in_tab(it, |tab| self.exchange(it, tab, network)),
            Action::LateRequest(age) => {
                let request = self.requests.borrow().iter().rev().nth(age).cloned();
                request.and_then(|request| self.request("POST", "exchange", &request));
            }
            Action::Reload(it) => self.in_tab(it, |tab| self.load(it, tab)),
            Action::KillServer => self.kill(self.server.try_borrow().ok().and_then(|it| Some(it.as_ref()?.0))),
            Action::Collect(it) => self.in_asker(it, |asker| asker.collect(self)),
            Action::GiveUp => self.in_asker(0, |asker| asker.give_up(self)),
            Action::KillAsker(it) => self.in_asker(it, |asker| self.kill(Some(asker.pid))),
            Action::List => self.list(),
            Action::Sync => {
                self.machine.state().run_syncs();
                self.advance(|it| matches!(it, Progress::Saved(Some(pid)) if self.is_running(pid)), Progress::Synced);
            }
            Action::FillDisk(is_full) => self.machine.state().disk.is_full = is_full,
            Action::CutPower => self.machine.state().cut_power(),
            Action::PassDays(days) => self.machine.state().now += days * 86_400_000,
            Action::Sweep(keep_days) => self.new_inbox().sweep_now_and_then(keep_days),
        }
        self.count_losses();
    }

    fn new_inbox(&self) -> askform_session::Inbox {
        let pid = self.machine.state().new_pid();
        self.machine.inbox(pid)
    }

    fn advance(&self, has_got: impl Fn(Progress) -> bool, to: Progress) {
        let mut model = self.model.borrow_mut();
        let count = model.count();
        model.advance(count, has_got, to);
    }

    /// Tells the model what a kill or a power cut may rightly have taken.
    fn count_losses(&self) {
        let power_cuts = self.machine.state().power_cuts;
        if self.power_cuts.replace(power_cuts) != power_cuts {
            self.advance(|it| matches!(it, Progress::Saved(_)), Progress::Unsure);
            self.model.borrow_mut().may_repeat |= self.unrecorded.get().is_some();
        }
        for (index, terminal) in self.terminals.iter().enumerate() {
            if terminal.try_borrow_mut().is_ok_and(|mut it| it.take_if(|(pid, _)| !self.is_running(*pid)).is_some()) {
                self.advance(|it| it == Progress::Made(Window::Terminal(index)), Progress::Unsure);
            }
        }
        let is_recorded =
            || self.machine.state().disk.read(&format!("/state/forms/{}/collected.json", self.id)).is_ok();
        self.model.borrow_mut().may_repeat |=
            self.unrecorded.get().is_some_and(|pid| !self.is_running(pid) && !is_recorded());
    }

    fn in_asker(&self, index: usize, act: impl FnOnce(&mut AskerProcess)) {
        let Ok(mut asker) = self.askers[index].try_borrow_mut() else { return };
        asker.take_if(|asker| !self.is_running(asker.pid));
        act(asker.get_or_insert_with(|| AskerProcess::start(self)));
    }

    fn in_terminal(&self, index: usize, act: impl FnOnce(u32, &mut Viewer)) {
        let Ok(mut terminal) = self.terminals[index].try_borrow_mut() else { return };
        if terminal.is_none() {
            let inbox = self.new_inbox();
            let viewer =
                inbox.entry(&self.id).ok().flatten().and_then(|entry| Viewer::open(entry, Lang::default(), None).ok());
            *terminal = viewer.map(|viewer| (inbox.system().pid(), viewer));
        }
        if let Some((pid, viewer)) = terminal.as_mut().filter(|(pid, _)| self.is_running(*pid)) {
            act(*pid, viewer);
        }
    }

    /// Runs something that saves, and notes what the terminal has then been told.
    fn saving<T>(&self, index: usize, pid: u32, viewer: &mut Viewer, save: impl FnOnce(&mut Viewer) -> T) -> T {
        let result = save(viewer);
        self.count_losses();
        if viewer.form().warning().is_none() && self.is_running(pid) {
            let syncs = (self.machine.state().syncs_asked_by(pid) > 0).then_some(pid);
            self.advance(|it| it == Progress::Made(Window::Terminal(index)), Progress::Saved(syncs));
        }
        result
    }

    fn use_terminal(&self, index: usize, pid: u32, viewer: &mut Viewer, gesture: Gesture) {
        let (window, shown) = (Window::Terminal(index), in_sheet(viewer.form().sheet()));
        let change = |unit, erases| edit_of(unit, &self.model.borrow_mut().change(window, unit, &shown[&unit], erases));
        let edit = match gesture {
            Gesture::Change(unit) => change(unit, false),
            Gesture::Retype(slot) => change(Unit::Text(slot), true),
            Gesture::PutBack => {
                let Some(aside) = viewer.form().sheet().set_aside().next() else { return };
                self.model.borrow_mut().put_back(unit_of(aside.slot), aside.text);
                aside.put_back()
            }
            Gesture::Submit => {
                self.model.borrow_mut().submitted.push(shown.clone());
                let closed = self.saving(index, pid, viewer, |viewer| viewer.finish(Closing::Ended(Ending::Submitted)));
                if closed.is_ok_and(|closed| closed.by == ClosedBy::ThisSurface) && self.is_running(pid) {
                    self.model.borrow_mut().tell_sent(shown);
                }
                return;
            }
            Gesture::Decline => {
                self.model.borrow_mut().has_declined = true;
                return drop(viewer.finish(Closing::Ended(Ending::Cancelled)));
            }
        };
        viewer.draft().edit(&edit).unwrap();
        viewer.wake_at(0);
    }

    fn in_tab(&self, index: usize, act: impl FnOnce(&mut Tab)) {
        let Ok(mut tab) = self.tabs[index].try_borrow_mut() else { return };
        if tab.engine.is_none() {
            self.load(index, &mut tab);
        }
        if tab.engine.is_some() {
            act(&mut tab);
        }
    }

    fn load(&self, index: usize, tab: &mut Tab) {
        tab.close(self.model.borrow().count());
        self.send_kept(index, tab);
        if let Some((_, opened)) = self.request("GET", "form", "") {
            assert!(!opened["outline"]["questions"][0]["prompt"].as_str().unwrap().contains("<script"));
            assert!(!opened["outline"].to_string().contains("u001b"));
            let writer = self.machine.state().new_pid();
            tab.open(&opened, writer);
        }
    }

    fn send_kept(&self, index: usize, tab: &mut Tab) {
        while let Some((kept, count)) = tab.kept.first()
            && let Some((syncs, Value::Bool(true))) = self.request("POST", "kept?0", kept)
        {
            self.count_losses();
            self.model.borrow_mut().advance(
                *count,
                |it| it == Progress::Made(Window::Tab(index)),
                Progress::Saved(syncs),
            );
            tab.kept.remove(0);
        }
    }

    fn now(&self) -> u64 {
        self.machine.state().time()
    }

    fn use_tab(&self, index: usize, tab: &mut Tab, gesture: Gesture) {
        let (shown, mut model) = (in_sheet(tab.sheet()), self.model.borrow_mut());
        let mut change =
            |unit, erases| match edit_of(unit, &model.change(Window::Tab(index), unit, &shown[&unit], erases)) {
                Edit::Write { slot, text } => OnPage::Type(slot, text),
                edit => OnPage::Edit(edit),
            };
        let is_sending = tab.is_sending();
        let gesture = match (gesture, tab.sheet().set_aside().next()) {
            _ if tab.has_ended => return,
            (Gesture::Change(unit), _) => change(unit, false),
            (Gesture::Retype(slot), _) => change(Unit::Text(slot), true),
            (Gesture::PutBack, Some(aside)) => {
                model.put_back(unit_of(aside.slot), aside.text);
                OnPage::Edit(aside.put_back())
            }
            (Gesture::Submit, _) if !is_sending => {
                model.submitted.push(shown.clone());
                OnPage::Submit
            }
            (Gesture::Decline, _) if !is_sending => {
                model.has_declined = true;
                OnPage::Decline
            }
            _ => return,
        };
        tab.submitted.extend(matches!(gesture, OnPage::Submit).then_some(shown));
        tab.act(gesture, self.now());
    }

    fn exchange(&self, index: usize, tab: &mut Tab, network: Network) {
        if network == Network::Works {
            self.send_kept(index, tab);
        }
        let (request, count) = (json!(tab.engine().request()).to_string(), self.model.borrow().count());
        if network != Network::LosesRequest {
            self.requests.borrow_mut().push(request.clone());
        }
        let arrives = matches!(network, Network::Works | Network::LosesReply);
        let reply = arrives.then(|| self.request("POST", "exchange", &request)).flatten();
        let Some((syncs, outcome)) = reply.filter(|_| network == Network::Works) else { return tab.engine().fail(0) };
        tab.take(&outcome);
        let mut model = self.model.borrow_mut();
        if tab.engine().kept().is_none() {
            // What earlier tabs have left is sent apart from this one's.
            model.advance_between(
                tab.kept.last().map_or(0, |&(_, count)| count)..count,
                |it| it == Progress::Made(Window::Tab(index)),
                Progress::Saved(syncs),
            );
        }
        if outcome["ending"]["message"]
            .as_str()
            .is_some_and(|it| it.starts_with("Your answers were sent") || it.contains("are kept for"))
        {
            let stored: Value =
                serde_json::from_str(&self.machine.text(&format!("/state/forms/{}/ending.json", self.id))).unwrap();
            let shown = in_result(&stored["details"]);
            assert!(tab.submitted.contains(&shown), "a tab was told that another's answers were its own");
            model.tell_sent(shown);
        }
    }

    /// The reply, and the server's process if that is to sync what it has just saved.
    fn request(&self, method: &str, path: &str, body: &str) -> Option<(Option<u32>, Value)> {
        let mut server = self.server.try_borrow_mut().ok()?;
        server.take_if(|(pid, _)| !self.is_running(*pid));
        let (pid, (site, secret)) = server.get_or_insert_with(|| {
            let inbox = self.new_inbox();
            let (pid, mut site) = (inbox.system().pid(), Site::new(inbox, true));
            let secret = secret_of(&mut site);
            (pid, (site, secret))
        });
        let (host, origin) = (Some("127.0.0.1".into()), Some("http://127.0.0.1".into()));
        let authorization = Some(format!("Bearer {secret}"));
        let head = Head {
            method: method.into(),
            target: format!("/{}/{path}", self.id),
            host,
            origin,
            authorization,
            ..Head::default()
        };
        let syncs = self.machine.state().syncs_asked_by(*pid);
        let response = site.respond(&head, body.as_bytes());
        if response.status == 403 {
            // It had one of its own while the stored one could not be read.
            server.take();
            return None;
        }
        assert!([200, 410, 422].contains(&response.status), "{}", String::from_utf8_lossy(&response.body));
        let syncs = (self.machine.state().syncs_asked_by(*pid) > syncs).then_some(*pid);
        (response.status == 200 && self.is_running(*pid))
            .then(|| (syncs, serde_json::from_slice(&response.body).unwrap()))
    }

    /// A list that reports no failure has the form.
    fn list(&self) {
        let Ok(listing) = self.new_inbox().listing() else { return };
        let is_there = self.machine.state().disk.read(&format!("/state/forms/{}/form.json", self.id)).is_ok();
        assert!(
            !is_there || listing.waiting.len() + listing.ended.len() + listing.errors.len() > 0,
            "the form is not listed"
        );
    }

    fn check(&self) -> bool {
        let model = self.model.borrow();
        let entry = self.new_inbox().entry(&self.id).ok().flatten();
        let Some((asked, entry)) = entry.and_then(|entry| Some((entry.asked().ok()?, entry))) else {
            let was_never_synced = self.power_cuts.get() > 0 && model.sent.is_none() && !model.has_synced_edits();
            let is_no_answer = model.sent.is_none()
                && (model.asker_has_given_up || (model.has_declined && self.asking == Asking::Call));
            assert!(
                model.deliveries > 0 || is_no_answer || was_never_synced,
                "the form is gone, and its asker never had its ending"
            );
            return false;
        };
        for (index, terminal) in self.terminals.iter().enumerate() {
            terminal
                .borrow()
                .iter()
                .for_each(|(_, viewer)| model.check_window(Window::Terminal(index), viewer.form().sheet()));
        }
        let ending = entry.ending().expect("an ending is never damaged");
        let details = ending.map(|ended| entry.reply(ended).details);
        details.iter().for_each(|details| model.check_ending(details));
        if let Some(sent) = &model.sent {
            assert_eq!(details.as_ref().map(in_result).as_ref(), Some(sent), "what was sent is not what is stored");
        }
        let sent = ending.map(|ended| entry.answers(ended, asked.sheet(), false));
        model.check_stored(Viewer::open(entry.clone(), Lang::default(), None).unwrap().form().sheet(), sent.as_ref());
        true
    }
}

fn secret_of(site: &mut Site) -> String {
    site.invite(0, "", false, |_| None).lines[0].rsplit('#').next().unwrap().to_owned()
}

fn unit_of(slot: Slot) -> Unit {
    Unit::Text(SLOTS.iter().position(|&it| it == slot).unwrap())
}

fn edit_of(unit: Unit, value: &str) -> Edit {
    let option = value.parse::<usize>().ok();
    match unit {
        Unit::Pick => Edit::Choose { question: 0, choices: option.into_iter().collect() },
        Unit::Row(row) => Edit::Assign { question: 1, rows: vec![row], option },
        Unit::Tick(choice) => Edit::Tick { question: 2, choices: vec![choice], on: !value.is_empty() },
        Unit::Text(slot) => Edit::write(SLOTS[slot], value),
    }
}
