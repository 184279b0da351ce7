//! The line of keys under a form.

use askform_core::{Close, Command, Format, Row, Slot, pretty};

use super::footer::SEPARATOR;
use super::measures::{Hint, Hints};
use super::painter::Painter;
use crate::layout::{Line, Role};
use crate::scene::{Layer, Target};

const PAN: &[Command] = &[Command::PanLeft, Command::PanRight];
/// Lists this long get a hint for the filter.
const LONG_LIST: usize = 12;

impl Painter<'_> {
    /// Whole hints are dropped, last first, but never the way out or the key guide.
    pub(crate) fn hints(&mut self) {
        let hints = self.hint_list();
        // Elsewhere, which key a hint names depends on what has been typed.
        let is_steady = self.scene.slot_of_row().is_none();
        let line = match self.viewport.hints.take() {
            Some((drawn, line)) if drawn == hints && is_steady => line,
            _ => self.hint_line(hints.clone()),
        };
        self.push_inset([line.clone()]);
        self.viewport.hints = is_steady.then_some((hints, line));
    }

    fn hint_line(&self, (wanted, kept): Hints) -> Line {
        let draw = |hints: Vec<Hint>, labelled: bool| -> Vec<Line> {
            let line = |(commands, label): Hint| {
                let offered = commands
                    .iter()
                    .filter(|&&command| self.scene.state.layer != Layer::Form || self.scene.offers(command));
                let keymap = &self.scene.state.keymap;
                // Tab flips too, but the arrows say it better.
                let key = |&command: &Command| {
                    if matches!(label, "hint.pan" | "hint.flip") {
                        keymap.keys(command).last().map(pretty)
                    } else {
                        self.scene.key_of(command)
                    }
                };
                let keys: Vec<String> = match label {
                    "hint.yesOrNo" => {
                        let pair = self.scene.question().and_then(|it| self.scene.sheet.question(it).yes_and_no());
                        pair.map(|[(_, yes), (_, no)]| format!("{yes}/{no}")).into_iter().collect()
                    }
                    "hint.clear" => vec!["backspace".into()],
                    "hint.nextMatch" if commands.is_empty() => vec!["n/N".into()],
                    "hint.answer" => {
                        vec![format!("1-{}", self.scene.asked_rows().map_or(1, |asked| asked.options.len().min(9)))]
                    }
                    _ => offered.filter_map(key).collect(),
                };
                let label = if labelled { format!(" {}", self.lang.text(label)) } else { String::new() };
                let separator = if keys.iter().all(|key| key.is_ascii()) { "/" } else { "" };
                let keys = keys.join(separator).replace("←shift+→", "←→");
                (!keys.is_empty()).then(|| self.text(&keys, Role::Muted).with(self.host, &label, Role::Dim))
            };
            hints.into_iter().filter_map(line).collect()
        };
        let mut tail = self.separated(draw(kept.clone(), true));
        if tail.width() > self.inner_width() {
            tail = self.separated(draw(kept, false));
        }
        let fitting = |hints: &[Hint]| -> Vec<Line> {
            let mut used = tail.width();
            let fits = |hint: &Line| {
                used += hint.width() + SEPARATOR.chars().count();
                used <= self.inner_width()
            };
            draw(hints.to_vec(), true).into_iter().take_while(fits).collect()
        };
        let mut shown = fitting(&wanted);
        // Anyone can guess that Enter chooses, and nobody that a key delegates.
        if let [(_, "hint.choose"), rest @ ..] = &wanted[..]
            && let Some(at) = rest.iter().position(|(_, label)| *label == "hint.delegate")
            && rest[..at].iter().all(|(_, label)| matches!(*label, "hint.acceptRest" | "hint.note" | "hint.yesOrNo"))
            && let needed = draw(rest[..=at].to_vec(), true).len()
            && shown.len() <= needed
            && fitting(rest).len() >= needed
        {
            shown = fitting(rest);
        }
        self.separated(shown.into_iter().chain([tail]))
    }

    fn hint_list(&self) -> Hints {
        if self.scene.state.layer != Layer::Form {
            let mut wanted: Vec<Hint> = Vec::new();
            if self.viewport.pager.overflows() {
                wanted.push((&[Command::Up, Command::Down], "hint.scroll"));
            }
            let flips = self.scene.state.layer == Layer::Reader && self.scene.flipped(1).is_some();
            if flips {
                wanted.push((&[Command::Previous, Command::Next], "hint.flip"));
            }
            if self.viewport.pan.overflows() {
                wanted.push((if flips { PAN } else { &[Command::Previous, Command::Next] }, "hint.pan"));
            }
            match &self.scene.state.search {
                None => wanted.push((&[Command::Filter], "hint.search")),
                Some(search) if search.is_entered => wanted.push((&[], "hint.nextMatch")),
                Some(_) => wanted = vec![(&[Command::Confirm], "hint.search")],
            }
            return (wanted, vec![(&[Command::Back], "hint.back")]);
        }
        if let Some(target) = self.scene.state.editing {
            let kept: Vec<Hint> =
                vec![(&[Command::EditorLeave], "hint.leave"), (&[Command::EditorDiscard], "hint.discard")];
            return (self.editor_hints(target), kept);
        }
        if self.scene.state.is_in_document {
            return self.document_hints();
        }
        let back = match (&self.scene.state.filter, self.scene.state.stays_waiting) {
            (Some(_), _) => "hint.clearFilter",
            (None, true) => "hint.later",
            (None, false) => "hint.cancel",
        };
        (self.row_hints(), vec![(&[Command::Back], back), (&[Command::Help], "hint.help")])
    }

    fn editor_hints(&self, target: Target) -> Vec<Hint> {
        let is_last = self.scene.row() == Some(Row::Additional);
        let save = match target {
            Target::Filter => return vec![(&[Command::EditorSave], "hint.keepFilter")],
            Target::Slot(Slot::Answer(_) | Slot::Asks(_)) => self.advance_hint(),
            Target::Slot(_) if is_last => self.submit_hint(),
            Target::Slot(_) => "hint.save",
        };
        let mut hints: Vec<Hint> = vec![(&[Command::EditorSave], save)];
        if matches!(target, Target::Slot(Slot::Answer(question)) if matches!(self.scene.sheet.question(question).format(), Some(Format::Path)))
        {
            hints.push((&[Command::EditorNext], "hint.complete"));
        }
        if matches!(target, Target::Slot(Slot::Answer(question)) if self.scene.sheet.is_secret_missing(question)) {
            hints.push((&[], "hint.clear"));
        }
        if is_last {
            hints.push((&[Command::Up], "hint.change"));
        }
        if is_last || self.scene.row() == Some(Row::Text) {
            hints.extend(self.picture_hints());
            hints.extend(self.shortcut_hints());
        }
        if !is_last && self.scene.offers(Command::Previous) {
            hints.push((&[Command::EditorPrevious], "hint.previous"));
        }
        if self.viewport.has_folds {
            hints.push((&[Command::Read], "hint.read"));
        }
        hints.push((&[Command::EditorExternal], "hint.external"));
        hints
    }

    fn row_hints(&self) -> Vec<Hint> {
        let scene = self.scene;
        let (ticks, ranks) = scene.traits().map_or((false, false), |traits| (traits.picks_many, traits.is_ordered));
        let enter = |label: &'static str| -> Hint { (&[Command::Confirm], label) };
        let mut hints: Vec<Hint> = match scene.row() {
            Some(Row::Choice(_)) if scene.asked_rows().is_some() => {
                vec![
                    (&[], "hint.answer"),
                    (&[Command::ToggleSection, Command::ToggleAll], "hint.repeat"),
                    enter(self.advance_hint()),
                ]
            }
            Some(Row::Choice(_)) if ticks && scene.sheet.form().flow.next_row => {
                vec![(&[Command::Mark, Command::Confirm], "hint.tick")]
            }
            Some(Row::Choice(_)) if ticks => {
                vec![(&[Command::Mark], "hint.tick"), enter(self.advance_hint())]
            }
            Some(Row::Choice(_)) if ranks => {
                vec![(&[Command::MoveUp, Command::MoveDown], "hint.move"), enter(self.advance_hint())]
            }
            Some(Row::Chat) if scene.question().is_some_and(|question| scene.sheet.asks_back(question)) => {
                vec![enter(self.advance_hint())]
            }
            Some(Row::Submit) if scene.sheet.form().flow.close == Close::Review => {
                vec![enter(self.submit_hint()), (&[Command::Up], "hint.change")]
            }
            Some(Row::Choice(_) | Row::Chat | Row::Submit | Row::Cancel) => vec![enter("hint.choose")],
            Some(Row::Other) => vec![enter("hint.type")],
            Some(Row::Text) => vec![(&[Command::Mark], "hint.type"), enter(self.advance_hint())],
            Some(Row::Next) => vec![enter(self.advance_hint())],
            Some(Row::Recap(_)) => vec![enter("hint.change")],
            Some(Row::Additional) => vec![enter(self.submit_hint())],
            None => Vec::new(),
        };
        // Accepting the rest saves the most, so it is among the last to go.
        let (accept, shortcuts): (Vec<Hint>, Vec<Hint>) =
            self.shortcut_hints().into_iter().partition(|hint| hint.1 == "hint.acceptRest");
        hints.splice(1.min(hints.len())..1.min(hints.len()), accept);
        hints.extend(self.picture_hints());
        if scene.document().is_some() && scene.state.cursor == 0 {
            hints.push((&[Command::Up], "hint.document"));
        }
        if scene.row_of_letter("n").is_some() && !scene.invites_text() {
            let has_letter = scene.key_of(Command::Note).is_some_and(|key| key.len() == 1);
            let note: &[Command] = if has_letter { &[Command::Note] } else { &[Command::QuestionNote] };
            hints.extend([(&[][..], "hint.yesOrNo"), (note, "hint.note")]);
        } else {
            hints.push((&[Command::Note], "hint.note"));
        }
        if self.viewport.has_folds {
            hints.push((&[Command::Read], "hint.read"));
        }
        if scene.row_list().choice_count() >= LONG_LIST {
            hints.push((&[Command::Filter], "hint.filter"));
        }
        hints.extend(shortcuts);
        if self.viewport.preview_pan.overflows() {
            hints.push((PAN, "hint.pan"));
        }
        hints.push((&[Command::Next], "hint.switch"));
        if scene.asked_rows().is_none() {
            hints.push((&[Command::ToggleSection, Command::ToggleAll, Command::SelectAll], "hint.sectionOrAll"));
        }
        hints
    }

    fn document_hints(&self) -> Hints {
        let scene = self.scene;
        let is_diff = scene.document().is_some_and(|document| !document.files().is_empty());
        let marks = if scene.state.search.is_some() {
            "hint.nextMatch"
        } else if is_diff {
            "hint.nextHunk"
        } else {
            "hint.nextMark"
        };
        let mut wanted: Vec<Hint> = vec![
            (&[Command::Note], "hint.comment"),
            (&[Command::Confirm], "hint.decide"),
            (&[Command::Outline], if is_diff { "hint.files" } else { "hint.outline" }),
            (&[Command::NextMark, Command::PreviousMark], marks),
            (&[Command::NextFile, Command::PreviousFile], if is_diff { "hint.nextFile" } else { "hint.nextHeading" }),
            (&[Command::Filter], "hint.search"),
            (&[Command::SelectLines], "hint.selectLines"),
        ];
        let body = scene.document().and_then(|it| it.file_at(scene.state.line)).map(|file| file.body);
        if body.is_some_and(|body| scene.state.shown.fold_at(body).is_some()) {
            wanted.insert(0, (&[Command::FoldLines], "hint.unfold"));
        } else if scene.state.shown.has_folds() {
            wanted.insert(2, (&[Command::WholeText], "hint.wholeText"));
        }
        if scene.to_send_again().is_some() {
            wanted.insert(0, (&[Command::SendAgain], "hint.sendAgain"));
        }
        wanted.extend(self.picture_hints());
        match (&scene.state.search, scene.state.anchor) {
            (Some(search), _) if !search.is_entered => wanted = vec![(&[Command::Confirm], "hint.search")],
            _ if scene.state.is_in_outline => {
                wanted = vec![(&[Command::Up, Command::Down], "hint.move"), (&[Command::Confirm], "hint.open")];
            }
            (_, Some(_)) => wanted = vec![(&[Command::Note], "hint.comment")],
            _ => {}
        }
        let is_inside = scene.state.anchor.is_some() || scene.state.search.is_some() || scene.state.is_in_outline;
        let back = if is_inside {
            "hint.back"
        } else if scene.state.stays_waiting {
            "hint.later"
        } else {
            "hint.cancel"
        };
        (wanted, vec![(&[Command::Back], back), (&[Command::Help], "hint.help")])
    }

    fn picture_hints(&self) -> impl Iterator<Item = Hint> {
        let hints: [(Hint, bool); 2] = [
            ((&[Command::RemoveImage], "hint.removeImage"), self.scene.offers(Command::RemoveImage)),
            ((&[Command::Browser], "hint.browser"), self.scene.state.has_pictures),
        ];
        hints.into_iter().filter_map(|(hint, applies)| applies.then_some(hint))
    }

    fn shortcut_hints(&self) -> Vec<Hint> {
        let sheet = self.scene.sheet;
        let mut hints: Vec<Hint> = Vec::new();
        if (sheet.form().questions.len() > 1 || self.scene.asked_rows().is_some()) && sheet.can_accept() {
            hints.push((&[Command::AcceptRest], "hint.acceptRest"));
        }
        if self.scene.question().is_some() {
            hints.push((&[Command::Delegate], "hint.delegate"));
        } else if sheet.first_problem().is_some() {
            hints.push((&[Command::DelegateRest], "hint.delegate"));
        }
        hints
    }

    /// What confirming this question leads to.
    fn advance_hint(&self) -> &'static str {
        let sheet = self.scene.sheet;
        let is_last = match self.scene.question() {
            Some(question) => !sheet.form().flow.close.has_review() && sheet.shown().next_back() == Some(question),
            None => true,
        };
        if is_last { "hint.submit" } else { "hint.next" }
    }

    fn submit_hint(&self) -> &'static str {
        if self.scene.sheet.first_problem().is_some() { "hint.goToMissing" } else { "hint.submit" }
    }
}
