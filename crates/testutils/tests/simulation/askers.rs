//! Each kind of asker, as its host drives the session.

use askform_core::{Ending, Lang};
use askform_session::{AskedForm, Asker, Closing, Origin, Receipt, Session, Waiting};
use askform_tools::{Call, Tool};

use crate::model::form;
use crate::script::Asking;
use crate::world::World;

pub(crate) struct AskerProcess {
    pub pid: u32,
    /// The call that waits in it.
    call: Option<Asker>,
    /// Whether its copy of the session shows the ending.
    has_receipt: bool,
}

fn origin(asking: Asking) -> Origin {
    Origin {
        session: (asking == Asking::Session).then(|| "session".into()),
        conversation: (asking == Asking::Message).then(|| "thread".into()),
        ..Origin::new("Agent", "/project", if asking == Asking::Call { Waiting::Blocking } else { Waiting::Deferred })
    }
}

impl AskerProcess {
    /// The process that has posted the form, and the form's id.
    pub(crate) fn ask(machine: &askform_testutils::Machine, asking: Asking) -> (Self, String) {
        let (pid, call) = (machine.state().new_pid(), Call::new(Tool::Rich, form().to_string()));
        let (asked, _) = AskedForm::read(&call, true, machine.inbox(pid).system(), ".").unwrap();
        let mut asker = machine.within(pid, |it| Asker::ask(asked, origin(asking), None, it).unwrap());
        asker.save();
        let id = asker.id().unwrap().to_owned();
        (Self { pid, call: Some(asker).filter(|_| asking == Asking::Call), has_receipt: false }, id)
    }

    pub(crate) fn start(world: &World) -> Self {
        Self { pid: world.machine.state().new_pid(), call: None, has_receipt: world.model.borrow().deliveries > 0 }
    }

    pub(crate) fn collect(&mut self, world: &World) {
        let (inbox, lang) = (world.machine.inbox(self.pid), Lang::default());
        let is_alive = || world.machine.state().is_running(self.pid);
        let send_message = |details: &serde_json::Value| {
            let mut model = world.model.borrow_mut();
            assert!(model.deliveries == 0 || model.may_repeat, "the model was sent the ending twice");
            model.deliver(details);
        };
        match world.asking {
            Asking::Script => {
                let Ok(Some(entry)) = inbox.entry(&world.id) else { return };
                if let (Ok(Some(ended)), true) = (entry.ending(), is_alive()) {
                    world.model.borrow_mut().deliver(&entry.reply(ended).details);
                    if entry.is_collected_by_printing() {
                        entry.collect();
                    }
                }
            }
            Asking::Call => {
                self.call = self.call.take().or_else(|| Asker::reclaim(inbox.entry(&world.id).ok()??, lang).ok()?);
                if let Some(mut call) = self.call.take_if(|call| call.form().entry().unwrap().has_ended()) {
                    let closed = call.close(Closing::Elsewhere);
                    if is_alive() {
                        world.model.borrow_mut().deliver(&closed.reply.details);
                        closed.collect();
                    }
                }
            }
            Asking::Session => {
                let receipts: Vec<_> =
                    self.has_receipt.then(|| Receipt::Message(world.id.clone())).into_iter().collect();
                let mail = inbox.mail(&origin(world.asking), &receipts, (lang, "alt+a"));
                if let (Some(letter), true) = (mail.due.first(), is_alive()) {
                    assert!(!self.has_receipt, "a session was sent what it shows already");
                    send_message(&letter.details);
                    self.has_receipt = true;
                    world.unrecorded.set(Some(self.pid));
                }
            }
            Asking::Message => {
                for entry in inbox.promised_to("Agent", 0).into_iter().filter(askform_session::Entry::is_due_from_here)
                {
                    if is_alive() {
                        send_message(&entry.reply(entry.ending().unwrap().unwrap()).details);
                        world.unrecorded.set(Some(self.pid));
                        entry.collect();
                        // The server that has sent it does not look at that form again.
                        world.machine.state().dead.insert(self.pid);
                    }
                }
            }
        }
    }

    /// Its client has cancelled the call, and reads no response.
    pub(crate) fn give_up(&mut self, world: &World) {
        if let Some(mut call) = self.call.take() {
            world.model.borrow_mut().asker_has_given_up = true;
            call.close(Closing::Ended(Ending::Aborted));
        }
    }
}
