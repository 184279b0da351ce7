//! The words of each prompt.

use askform_core::{AnswerState, Close, Ending, Label, Slot, Text, graphemes, shorten};

use super::{Action, ActivePrompts, CLEAR, Prompt, Step};

const OPTION_LENGTH: usize = 200;
const REVIEWED_LENGTH: usize = 4000;

impl ActivePrompts<'_> {
    /// The first prompt starts the time-out, and the moment in which Enter is refused. `now` is in milliseconds.
    pub fn prompt(&mut self, now: u64) -> Prompt {
        if !std::mem::replace(&mut self.state.was_shown, true) {
            self.state.guard.shown(now);
        }
        let mut title =
            self.state.asker.iter().map(|asker| format!("{asker}: ")).chain([self.title()]).collect::<String>();
        if let Some(length) = self.state.timeout_ms.take() {
            self.state.deadline = Some(now + length);
            title.extend(["\n", &self.state.lang.fill("prompts.timeout", &[("n", &(length / 1000))])]);
        }
        let Step::Write(slot) = self.state.step else {
            return Prompt::Select { title, options: self.options().into_iter().map(|(_, label)| label).collect() };
        };
        let placeholder = match slot {
            Slot::Answer(question) => self.draft.sheet.question(question).placeholder.as_deref(),
            _ => None,
        };
        Prompt::Input { title, placeholder: placeholder.unwrap_or("").to_owned() }
    }

    fn title(&self) -> String {
        let lang = self.state.lang;
        let start = if let Step::Read(start) = self.state.step { start } else { 0 };
        let mut lines: Vec<String> = self.page_lines(start);
        if lines.len() > self.state.room.title_lines {
            lines.truncate(self.state.room.title_lines);
            lines.push("…".into());
        }
        let problem =
            self.state.problem.as_ref().filter(|_| self.state.question.is_some()).map(|problem| problem.explain(lang));
        lines.extend(
            [&problem, &self.state.notice, &self.draft.warning]
                .into_iter()
                .flatten()
                .map(|text| format!("! {}", Label::new(text))),
        );
        match self.state.step {
            Step::Row(question, row) => lines = self.row_title(question, row),
            Step::Elsewhere => lines = vec![lang.text("prompts.secretElsewhere").into()],
            Step::NoteSubject(_) => lines = vec![lang.text("prompts.noteSubject").into()],
            Step::Question(question) if self.draft.sheet.question(question).traits().is_ordered => {
                let place = (self.state.ranked + 1).min(self.draft.sheet.question(question).choices().len());
                lines.push(lang.fill("prompts.rankPlace", &[("n", &place)]));
            }
            Step::Write(slot) => {
                match slot {
                    Slot::Answer(question) if self.draft.sheet.question(question).traits().is_typed => {}
                    Slot::Answer(question) => {
                        lines = vec![self.about("row.other", &self.draft.sheet.question(question).header)];
                        lines.extend(self.about_format(question));
                    }
                    Slot::QuestionNote(question) | Slot::Comment(question, ..) => {
                        lines = vec![self.about("row.note", &self.draft.sheet.question(question).header)];
                        lines.extend(
                            self.draft.sheet.document(question).map(|_| lang.text("prompts.comment").to_owned()),
                        );
                    }
                    Slot::ChoiceNote(question, choice) => {
                        lines =
                            vec![self.about("row.note", &self.draft.sheet.question(question).choices()[choice].label)];
                    }
                    Slot::Asks(question) => {
                        lines = vec![self.about("row.asks", &self.draft.sheet.question(question).header)];
                    }
                    Slot::Additional | Slot::Images(_) => lines = vec![lang.text("review.additional").into()],
                }
                let is_missing = slot.question().is_some_and(|question| self.draft.sheet.is_secret_missing(question));
                if is_missing {
                    lines.push(format!("{CLEAR} {}", lang.text("hint.clear")));
                } else if let (Some(text), None) = (self.draft.sheet.written(slot), &self.state.before_typing) {
                    lines.push(lang.fill("prompts.current", &[("text", &brief(text)), ("clear", &CLEAR)]));
                }
            }
            _ => {}
        }
        lines.join("\n")
    }

    fn about_format(&self, question: usize) -> Option<String> {
        let about = self.draft.sheet.about_format(question, self.state.lang)?;
        if self.state.room.can_mask || !self.draft.sheet.is_secret(Slot::Answer(question)) {
            return Some(about);
        }
        Some(format!("! {}\n{about}", self.state.lang.text("status.secretShown")))
    }

    fn about(&self, key: &str, subject: &str) -> String {
        format!("{}: {}", brief(subject), self.state.lang.text(key))
    }

    /// What there is to read on this page from line `start`, in lines that fit the host: one more than it has room for.
    fn page_lines(&self, start: usize) -> Vec<String> {
        let text = match self.state.question {
            Some(question) => self.question_text(question),
            None => Text::new(&self.review_text()).to_string(),
        };
        let lines = text.trim().lines().flat_map(|line| {
            let mut rest = Some(line);
            std::iter::from_fn(move || {
                let line = rest?;
                let end: usize = graphemes(line).take(self.state.room.columns).map(str::len).sum();
                let end = if end < line.len() { line[..end].rfind(' ').map_or(end, |space| space + 1) } else { end };
                rest = Some(&line[end..]).filter(|rest| !rest.is_empty());
                Some(line[..end].trim_end())
            })
        });
        lines.skip(start).take(self.state.room.title_lines + 1).map(str::to_owned).collect()
    }

    fn question_text(&self, index: usize) -> String {
        let (form, lang) = (self.draft.sheet.form(), self.state.lang);
        let question = self.draft.sheet.question(index);
        let total = form.questions.len();
        let progress = (total > 1).then(|| lang.fill("form.progress", &[("n", &(index + 1)), ("total", &total)]));
        let heading: Vec<String> = form.title.iter().map(ToString::to_string).chain(progress).collect();
        let mut parts = vec![format!("{}\n{}", heading.join(" · "), question.prompt)];
        parts.extend(question.context.iter().chain(form.context_at(index)).map(ToString::to_string));
        parts.extend(self.draft.sheet.last_time(index).map(|last| last.with_answer(lang)));
        parts.extend(self.about_format(index));
        parts.extend(self.draft.sheet.numbered_document(index, self.state.lang));
        let listed = self.listed(index);
        let sections = question
            .sections()
            .iter()
            .filter(|section| listed.iter().any(|(_, choice)| section.choices.contains(choice)));
        parts
            .extend(sections.filter_map(|section| Some(format!("{}: {}", section.heading, section.context.as_ref()?))));
        for choice in listed
            .iter()
            .filter(|_| self.draft.sheet.rows_of(index).is_none())
            .map(|&(_, choice)| &question.choices()[choice])
        {
            let is_long = |text: &&Text| text.len() + choice.label.len() > OPTION_LENGTH;
            let more = choice.description.as_ref().filter(is_long).into_iter().chain(&choice.preview);
            parts.extend(more.map(|text| format!("{}:\n{text}", choice.label)));
        }
        parts.extend(form.source.as_ref().map(|source| format!("{}:\n{source}", lang.text("form.source"))));
        parts.join("\n\n")
    }

    fn review_text(&self) -> String {
        let mut lines = vec![self.state.lang.text("review.heading").to_owned()];
        for question in self.draft.sheet.shown() {
            let recap = self.draft.sheet.recap(question);
            let problem =
                self.draft.sheet.problem(question).map(|problem| format!(" ! {}", problem.explain(self.state.lang)));
            lines.push(format!(
                "{}{}{}{}",
                recap.heading,
                recap.colon(),
                shorten(&recap.answer(self.state.lang), REVIEWED_LENGTH),
                problem.unwrap_or_default()
            ));
            lines.extend(
                recap.grouped(self.state.lang).chain(recap.remarks(self.state.lang)).map(|line| format!("  {line}")),
            );
        }
        lines.extend(self.draft.sheet.written(Slot::Additional).map(|text| format!("✎ {text}")));
        lines.join("\n")
    }

    /// The choices on this page, each with its number.
    fn listed(&self, question: usize) -> Vec<(usize, usize)> {
        let order = self.draft.sheet.order(question);
        let rows = (self.state.first_choice..self.draft.sheet.question(question).choices().len())
            .take(self.state.room.choices);
        rows.map(|row| (row + 1, order.get(row).copied().unwrap_or(row))).collect()
    }

    pub(crate) fn options(&self) -> Vec<(Action, String)> {
        let mut options = match self.state.step {
            Step::Write(_) => return Vec::new(),
            Step::Elsewhere => return vec![self.option(Action::AnswerHere, "prompts.answerHere")],
            Step::Question(question) => self.question_options(question),
            Step::NoteSubject(question) => self.subject_options(question),
            Step::Row(question, row) => self.row_options(question, row),
            Step::Leave(question) => {
                let asks = Some(Slot::Asks(question)).filter(|&slot| self.draft.sheet.takes_typing(slot));
                [self.option(Action::Delegate, "key.delegate"), self.option(Action::DelegateRest, "key.delegateRest")]
                    .into_iter()
                    .chain(asks.map(|slot| self.option(Action::Go(Step::Write(slot)), "prompts.askBack")))
                    .collect()
            }
            Step::Review => self.review_options(),
            Step::Read(_) => Vec::new(),
        };
        let next_line = self.state.room.title_lines + if let Step::Read(start) = self.state.step { start } else { 0 };
        if !matches!(self.state.step, Step::NoteSubject(_) | Step::Row(..)) && !self.page_lines(next_line).is_empty() {
            options.push(self.option(Action::Go(Step::Read(next_line)), "prompts.readOn"));
        }
        if self.state.step != self.home() {
            options.push(self.option(Action::Go(self.home()), "prompts.back"));
        }
        options
    }

    fn option(&self, action: Action, key: &str) -> (Action, String) {
        (action, self.state.lang.text(key).to_owned())
    }

    fn question_options(&self, index: usize) -> Vec<(Action, String)> {
        let (question, flow) = (self.draft.sheet.question(index), self.draft.sheet.form().flow);
        let mut options: Vec<_> = self
            .listed(index)
            .into_iter()
            .map(|(number, choice)| (Action::Pick(choice), self.choice_label(index, number, choice)))
            .collect();
        let (slot, write) = (Slot::Answer(index), Action::Go(Step::Write(Slot::Answer(index))));
        if question.takes_text() {
            let name = self.state.lang.text(if question.traits().is_typed { "row.answer" } else { "row.other" });
            let text = self.draft.sheet.written(slot);
            options.push((write, text.map_or_else(|| format!("{name}…"), |text| format!("{name}: {}", brief(text)))));
        }
        let (state, traits) = (self.draft.sheet.state(index), question.traits());
        let has_document = self.draft.sheet.document(index).is_some();
        let note = if flow.choice_notes && !question.choices().is_empty() && !has_document && !self.is_secret() {
            Step::NoteSubject(index)
        } else {
            Step::Write(Slot::QuestionNote(index))
        };
        let previous = self.draft.sheet.shown().rfind(|&earlier| earlier < index);
        let can_clear = traits.picks_one && !question.required && self.draft.sheet.selected(index).next().is_some();
        let rest = [
            (question.choices().len() > self.state.room.choices, Action::MoreChoices, "prompts.moreChoices"),
            (
                traits.picks_many
                    || question.rows().is_some()
                    || traits.is_ordered
                    || self.draft.sheet.is_carried(index)
                    || state != AnswerState::Unanswered,
                Action::Confirm,
                "prompts.done",
            ),
            (state != AnswerState::Answered && self.draft.sheet.problem(index).is_none(), Action::Skip, "prompts.skip"),
            (can_clear, Action::Clear, "prompts.clear"),
            (
                flow.close != Close::Menu && self.draft.sheet.takes_typing(Slot::QuestionNote(index)),
                Action::Go(note),
                if has_document { "prompts.addText" } else { "prompts.addNote" },
            ),
            (flow.chat_row, Action::End(Ending::Chat(Some(index))), "row.chat"),
            (previous.is_some(), Action::Open(previous.unwrap_or(0)), "prompts.back"),
            (
                (self.draft.sheet.form().questions.len() > 1 || self.draft.sheet.rows_of(index).is_some())
                    && self.draft.sheet.can_accept(),
                Action::AcceptRest,
                "key.acceptRest",
            ),
            (self.draft.sheet.form().shortcuts.delegate, Action::Go(Step::Leave(index)), "prompts.leave"),
        ];
        options
            .extend(rest.into_iter().filter(|(offered, ..)| *offered).map(|(_, action, key)| self.option(action, key)));
        options
    }

    fn choice_label(&self, index: usize, number: usize, row: usize) -> String {
        let question = self.draft.sheet.question(index);
        let choice = &question.choices()[row];
        let (traits, is_picked) = (question.traits(), self.draft.sheet.is_picked(index, row));
        let mark = if let Some(asked) = self.draft.sheet.rows_of(index) {
            format!(
                "[{}] ",
                self.draft.sheet.cell(index, row).map_or(" ".into(), |option| brief(&asked.options[option].label))
            )
        } else if is_picked || traits.picks_many {
            format!("{} ", traits.marks[usize::from(is_picked)])
        } else {
            String::new()
        };
        let parts = [
            question.section_of(row).map(|section| format!("{}: ", shorten(&section.heading, 30))),
            self.draft.sheet.form().flow.show_values.then(|| format!("{} ", choice.value)),
            Some(choice.label.to_string()),
            choice.tag.as_ref().map(|tag| format!(" [{tag}]")),
            choice.recommended.then(|| format!(" ({})", self.state.lang.text("row.recommended"))),
            self.draft.sheet.written(Slot::ChoiceNote(index, row)).map(|_| " ✎".to_owned()),
            choice.description.as_ref().map(|description| format!(" — {description}")),
        ];
        format!("{number}. {mark}{}", brief(&parts.into_iter().flatten().collect::<String>()))
    }

    fn subject_options(&self, index: usize) -> Vec<(Action, String)> {
        let write = |slot: Slot| Action::Go(Step::Write(slot));
        let choices = self.listed(index).into_iter().map(|(number, choice)| {
            (
                write(Slot::ChoiceNote(index, choice)),
                format!("{number}. {}", brief(&self.draft.sheet.question(index).choices()[choice].label)),
            )
        });
        [self.option(write(Slot::QuestionNote(index)), "prompts.wholeQuestion")].into_iter().chain(choices).collect()
    }

    fn review_options(&self) -> Vec<(Action, String)> {
        let mut options = vec![self.option(Action::End(Ending::Submitted), "form.submit")];
        options.extend(self.draft.sheet.shown().map(|question| {
            let name = format!("{}. {}", question + 1, brief(&self.draft.sheet.question(question).header));
            (Action::Open(question), self.state.lang.fill("prompts.change", &[("name", &name)]))
        }));
        if self.draft.sheet.form().flow.close.has_review() {
            options.push(self.option(Action::Go(Step::Write(Slot::Additional)), "prompts.addText"));
        }
        options.push(self.option(Action::End(Ending::Cancelled), "review.cancel"));
        if self.draft.sheet.can_reply() {
            options.push(self.option(Action::End(Ending::Chat(None)), "review.reply"));
        }
        if self.state.undo.has_shortcut() {
            options.push(self.option(Action::Undo, "prompts.undo"));
        }
        let [title, put_back] = ["aside.title", "aside.putBack"].map(|key| self.state.lang.text(key));
        for (number, aside) in (1..).zip(self.draft.sheet.set_aside()) {
            options.push((
                Action::PutBack(aside.slot, aside.id),
                format!("{title} ({number}): “{}” · {put_back}", brief(aside.text)),
            ));
        }
        options
    }
}

/// Text on one line, short enough for an option.
pub(crate) fn brief(text: &str) -> String {
    Label::new(&shorten(text, OPTION_LENGTH)).to_string()
}
