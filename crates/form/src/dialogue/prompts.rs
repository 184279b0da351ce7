//! The words of each prompt.

use super::{Action, CLEAR, Dialogue, Prompt, Step};
use crate::base::{Label, Text, graphemes, shorten};
use crate::state::{AnswerState, Close, Ending, Slot};

const OPTION_LENGTH: usize = 200;
const REVIEWED_LENGTH: usize = 4000;

impl Dialogue {
    pub fn prompt(&self) -> Prompt {
        let title = self.title();
        let Step::Write(slot) = self.step else {
            return Prompt::Select { title, options: self.options().into_iter().map(|(_, label)| label).collect() };
        };
        let placeholder = match slot {
            Slot::Answer(question) => self.sheet.question(question).placeholder.as_deref(),
            _ => None,
        };
        Prompt::Input { title, placeholder: placeholder.unwrap_or("").to_owned() }
    }

    fn title(&self) -> String {
        let lang = self.lang;
        let start = if let Step::Read(start) = self.step { start } else { 0 };
        let mut lines: Vec<String> = self.page_lines(start);
        if lines.len() > self.room.title_lines {
            lines.truncate(self.room.title_lines);
            lines.push("…".into());
        }
        let problem = self.question.zip(self.problem).map(|(index, problem)| self.sheet.explain(index, problem, lang));
        lines.extend(
            [&problem, &self.notice, &self.warning].into_iter().flatten().map(|text| format!("! {}", Label::new(text))),
        );
        match self.step {
            Step::Row(question, row) => lines = self.row_title(question, row),
            Step::Elsewhere => lines = vec![lang.text("dialogue.secretElsewhere").into()],
            Step::NoteSubject(_) => lines = vec![lang.text("dialogue.noteSubject").into()],
            Step::Question(question) if self.sheet.question(question).kind.traits().is_ordered => {
                let place = (self.ranked + 1).min(self.sheet.question(question).choices.len());
                lines.push(lang.fill("dialogue.rankPlace", &[("n", &place)]));
            }
            Step::Write(slot) => {
                match slot {
                    Slot::Answer(question) if self.sheet.question(question).kind.traits().is_typed => {}
                    Slot::Answer(question) => {
                        lines = vec![self.about("row.other", &self.sheet.question(question).header)];
                        lines.extend(self.about_format(question));
                    }
                    Slot::QuestionNote(question) | Slot::Comment(question, ..) => {
                        lines = vec![self.about("row.note", &self.sheet.question(question).header)];
                        lines.extend(self.sheet.paper(question).map(|_| lang.text("dialogue.comment").to_owned()));
                    }
                    Slot::ChoiceNote(question, choice) => {
                        lines = vec![self.about("row.note", &self.sheet.question(question).choices[choice].label)];
                    }
                    Slot::Asks(question) => lines = vec![self.about("row.asks", &self.sheet.question(question).header)],
                    Slot::Additional | Slot::Images(_) => lines = vec![lang.text("review.additional").into()],
                }
                let is_missing = slot.question().is_some_and(|question| self.sheet.is_secret_missing(question));
                if is_missing {
                    lines.push(format!("{CLEAR} {}", lang.text("hint.clear")));
                } else if let (Some(text), None) = (self.sheet.written(slot), &self.before_typing) {
                    lines.push(lang.fill("dialogue.current", &[("text", &brief(text)), ("clear", &CLEAR)]));
                }
            }
            _ => {}
        }
        lines.join("\n")
    }

    fn about_format(&self, question: usize) -> Option<String> {
        let about = self.sheet.about_format(question, self.lang)?;
        if self.room.can_mask || !self.sheet.is_secret(Slot::Answer(question)) {
            return Some(about);
        }
        Some(format!("! {}\n{about}", self.lang.text("status.secretShown")))
    }

    fn about(&self, key: &str, subject: &str) -> String {
        format!("{}: {}", brief(subject), self.lang.text(key))
    }

    /// What there is to read on this page from line `start`, in lines that fit the host: one more than it has room for.
    fn page_lines(&self, start: usize) -> Vec<String> {
        let text = match self.question {
            Some(question) => self.question_text(question),
            None => Text::new(&self.review_text()).to_string(),
        };
        let lines = text.trim().lines().flat_map(|line| {
            let mut rest = Some(line);
            std::iter::from_fn(move || {
                let line = rest?;
                let end: usize = graphemes(line).take(self.room.columns).map(str::len).sum();
                let end = if end < line.len() { line[..end].rfind(' ').map_or(end, |space| space + 1) } else { end };
                rest = Some(&line[end..]).filter(|rest| !rest.is_empty());
                Some(line[..end].trim_end())
            })
        });
        lines.skip(start).take(self.room.title_lines + 1).map(str::to_owned).collect()
    }

    fn question_text(&self, index: usize) -> String {
        let (form, lang) = (self.sheet.form(), self.lang);
        let question = self.sheet.question(index);
        let total = form.questions.len();
        let progress = (total > 1).then(|| lang.fill("form.progress", &[("n", &(index + 1)), ("total", &total)]));
        let heading: Vec<String> = form.title.iter().map(ToString::to_string).chain(progress).collect();
        let mut parts = vec![format!("{}\n{}", heading.join(" · "), question.prompt)];
        parts.extend(question.context.iter().chain(form.context_at(index)).map(ToString::to_string));
        parts.extend(self.about_format(index));
        parts.extend(self.sheet.numbered_paper(index));
        let listed = self.listed(index);
        let sections = question
            .sections
            .iter()
            .filter(|section| listed.iter().any(|(_, choice)| section.choices.contains(choice)));
        parts
            .extend(sections.filter_map(|section| Some(format!("{}: {}", section.heading, section.context.as_ref()?))));
        for choice in
            listed.iter().filter(|_| self.sheet.grid(index).is_none()).map(|&(_, choice)| &question.choices[choice])
        {
            let is_long = |text: &&Text| text.len() + choice.label.len() > OPTION_LENGTH;
            let more = choice.description.as_ref().filter(is_long).into_iter().chain(&choice.preview);
            parts.extend(more.map(|text| format!("{}:\n{text}", choice.label)));
        }
        parts.extend(form.source.as_ref().map(|source| format!("{}:\n{source}", lang.text("form.source"))));
        parts.join("\n\n")
    }

    fn review_text(&self) -> String {
        let mut lines = vec![self.lang.text("review.heading").to_owned()];
        for question in self.sheet.shown() {
            let (recap, manner) = (self.sheet.recap(question), self.sheet.manner(question));
            let problem = self
                .sheet
                .problem(question)
                .map(|problem| format!(" ! {}", self.sheet.explain(question, problem, self.lang)));
            lines.push(format!(
                "{}{}{}{}",
                recap.heading,
                recap.colon(),
                shorten(&recap.answer(&manner, self.lang), REVIEWED_LENGTH),
                problem.unwrap_or_default()
            ));
            lines.extend(manner.grouped(self.lang).chain(manner.asked(self.lang)).map(|line| format!("  {line}")));
            lines.extend(recap.notes.iter().map(|note| format!("  {}", note.text(self.lang))));
        }
        lines.extend(self.sheet.written(Slot::Additional).map(|text| format!("✎ {text}")));
        lines.join("\n")
    }

    /// The choices on this page, each with its number.
    fn listed(&self, question: usize) -> Vec<(usize, usize)> {
        let order = self.sheet.order(question);
        let rows = (self.first_choice..self.sheet.question(question).choices.len()).take(self.room.choices);
        rows.map(|row| (row + 1, order.get(row).copied().unwrap_or(row))).collect()
    }

    pub(super) fn options(&self) -> Vec<(Action, String)> {
        let mut options = match self.step {
            Step::Write(_) => return Vec::new(),
            Step::Elsewhere => return vec![self.option(Action::AnswerHere, "dialogue.answerHere")],
            Step::Question(question) => self.question_options(question),
            Step::NoteSubject(question) => self.subject_options(question),
            Step::Row(question, row) => self.row_options(question, row),
            Step::Leave(question) => {
                let asks = Some(Slot::Asks(question)).filter(|&slot| self.sheet.takes_typing(slot));
                [self.option(Action::Delegate, "key.delegate"), self.option(Action::DelegateRest, "key.delegateRest")]
                    .into_iter()
                    .chain(asks.map(|slot| self.option(Action::Go(Step::Write(slot)), "dialogue.askBack")))
                    .collect()
            }
            Step::Review => self.review_options(),
            Step::Read(_) => Vec::new(),
        };
        let next_line = self.room.title_lines + if let Step::Read(start) = self.step { start } else { 0 };
        if !matches!(self.step, Step::NoteSubject(_) | Step::Row(..)) && !self.page_lines(next_line).is_empty() {
            options.push(self.option(Action::Go(Step::Read(next_line)), "dialogue.readOn"));
        }
        if self.step != self.home() {
            options.push(self.option(Action::Go(self.home()), "dialogue.back"));
        }
        options
    }

    fn option(&self, action: Action, key: &str) -> (Action, String) {
        (action, self.lang.text(key).to_owned())
    }

    fn question_options(&self, index: usize) -> Vec<(Action, String)> {
        let (question, flow) = (self.sheet.question(index), self.sheet.form().flow);
        let mut options: Vec<_> = self
            .listed(index)
            .into_iter()
            .map(|(number, choice)| (Action::Pick(choice), self.choice_label(index, number, choice)))
            .collect();
        let (slot, write) = (Slot::Answer(index), Action::Go(Step::Write(Slot::Answer(index))));
        if question.takes_text() {
            let name = self.lang.text(if question.kind.traits().is_typed { "row.answer" } else { "row.other" });
            let text = self.sheet.written(slot);
            options.push((write, text.map_or_else(|| format!("{name}…"), |text| format!("{name}: {}", brief(text)))));
        }
        let (state, traits) = (self.sheet.state(index), question.kind.traits());
        let has_paper = self.sheet.paper(index).is_some();
        let note = if flow.choice_notes && !question.choices.is_empty() && !has_paper && !self.is_secret() {
            Step::NoteSubject(index)
        } else {
            Step::Write(Slot::QuestionNote(index))
        };
        let previous = self.sheet.shown().rfind(|&earlier| earlier < index);
        let can_clear = traits.picks_one && !question.required && self.sheet.selected(index).next().is_some();
        let rest = [
            (question.choices.len() > self.room.choices, Action::MoreChoices, "dialogue.moreChoices"),
            (
                traits.picks_many
                    || traits.is_ordered
                    || self.sheet.is_carried(index)
                    || state != AnswerState::Unanswered,
                Action::Confirm,
                "dialogue.done",
            ),
            (state != AnswerState::Answered && self.sheet.problem(index).is_none(), Action::Skip, "dialogue.skip"),
            (can_clear, Action::Clear, "dialogue.clear"),
            (
                flow.close != Close::Menu && self.sheet.takes_typing(Slot::QuestionNote(index)),
                Action::Go(note),
                if has_paper { "dialogue.addText" } else { "dialogue.addNote" },
            ),
            (flow.chat_row, Action::End(Ending::Chat(index)), "row.chat"),
            (previous.is_some(), Action::Open(previous.unwrap_or(0)), "dialogue.back"),
            (
                (self.sheet.form().questions.len() > 1 || self.sheet.grid(index).is_some()) && self.sheet.can_accept(),
                Action::AcceptRest,
                "key.acceptRest",
            ),
            (self.sheet.shortcuts.delegate, Action::Go(Step::Leave(index)), "dialogue.leave"),
        ];
        options
            .extend(rest.into_iter().filter(|(offered, ..)| *offered).map(|(_, action, key)| self.option(action, key)));
        options
    }

    fn choice_label(&self, index: usize, number: usize, row: usize) -> String {
        let question = self.sheet.question(index);
        let choice = &question.choices[row];
        let (traits, is_picked) = (question.kind.traits(), self.sheet.is_picked(index, row));
        let mark = if let Some(grid) = self.sheet.grid(index) {
            format!(
                "[{}] ",
                self.sheet.cell(index, row).map_or(" ".into(), |option| brief(&grid.options[option].label))
            )
        } else if is_picked || traits.picks_many {
            format!("{} ", traits.marks[usize::from(is_picked)])
        } else {
            String::new()
        };
        let parts = [
            question.section_of(row).map(|section| format!("{}: ", shorten(&section.heading, 30))),
            self.sheet.form().flow.show_values.then(|| format!("{} ", choice.value)),
            Some(choice.label.to_string()),
            choice.tag.as_ref().map(|tag| format!(" [{tag}]")),
            choice.recommended.then(|| format!(" ({})", self.lang.text("row.recommended"))),
            self.sheet.written(Slot::ChoiceNote(index, row)).map(|_| " ✎".to_owned()),
            choice.description.as_ref().map(|description| format!(" — {description}")),
        ];
        format!("{number}. {mark}{}", brief(&parts.into_iter().flatten().collect::<String>()))
    }

    fn subject_options(&self, index: usize) -> Vec<(Action, String)> {
        let write = |slot: Slot| Action::Go(Step::Write(slot));
        let choices = self.listed(index).into_iter().map(|(number, choice)| {
            (
                write(Slot::ChoiceNote(index, choice)),
                format!("{number}. {}", brief(&self.sheet.question(index).choices[choice].label)),
            )
        });
        [self.option(write(Slot::QuestionNote(index)), "dialogue.wholeQuestion")].into_iter().chain(choices).collect()
    }

    fn review_options(&self) -> Vec<(Action, String)> {
        let mut options = vec![self.option(Action::End(Ending::Submitted), "form.submit")];
        options.extend(self.sheet.shown().map(|question| {
            let name = format!("{}. {}", question + 1, brief(&self.sheet.question(question).header));
            (Action::Open(question), self.lang.fill("dialogue.change", &[("name", &name)]))
        }));
        if self.sheet.form().flow.close.has_review() {
            options.push(self.option(Action::Go(Step::Write(Slot::Additional)), "dialogue.addText"));
        }
        options.push(self.option(Action::End(Ending::Cancelled), "review.cancel"));
        if self.undo.is_some() {
            options.push(self.option(Action::Undo, "dialogue.undo"));
        }
        options
    }
}

/// Text on one line, short enough for an option.
pub(super) fn brief(text: &str) -> String {
    Label::new(&shorten(text, OPTION_LENGTH)).to_string()
}
