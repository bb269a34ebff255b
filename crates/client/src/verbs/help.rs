//! The chat box's help: the topics, one topic's commands, or one command.

use super::answers::list;
use super::arguments::ParseError;
use super::slash::{SlashCommand, TOPICS};
use super::table::Verb;

pub(super) fn help(subject: &str) -> Result<String, ParseError> {
    let subject = subject.trim().trim_start_matches(['/', '@']);
    if subject.is_empty() {
        Ok(overview())
    } else if subject.eq_ignore_ascii_case("commands") {
        let own = Verb::ALL.iter().filter(|verb| SlashCommand::named(verb.name).is_none());
        let topics =
            TOPICS.iter().map(|it| list(it.name, it.commands.iter().map(|it| format!("/{}", it.names[0]))));
        let lines = topics.chain([list("playing", own.map(|verb| format!("/{}", verb.name)))]);
        Ok(Vec::from_iter(lines).join("\n"))
    } else if let Some(topic) = TOPICS.iter().find(|topic| topic.name.eq_ignore_ascii_case(subject)) {
        Ok(Vec::from_iter(topic.commands.iter().map(summary)).join("\n"))
    } else if let Some(command) = SlashCommand::named(subject) {
        Ok(details(command))
    } else if let Some(verb) = Verb::named(subject) {
        Ok(line(verb.name, verb.usage, verb.about))
    } else {
        Err(ParseError::Usage(format!("There is no help on \"{subject}\". /help lists the topics.")))
    }
}

fn overview() -> String {
    let mut text =
        "Commands start with / or @. See /help commands, /help NAME, the server's /acehelp, or:".to_owned();
    for topic in TOPICS {
        text += &format!("\n/help {}: {}", topic.name, topic.about);
    }
    text
}

fn line(name: &str, usage: &str, about: &str) -> String {
    format!("{}: {about}.", format!("/{name} {usage}").trim_end())
}

fn summary(command: &SlashCommand) -> String {
    line(command.names[0], if command.usage.contains('\n') { "…" } else { command.usage }, command.about)
}

fn details(command: &SlashCommand) -> String {
    let mut lines = vec![summary(command)];
    if command.usage.contains('\n') {
        lines.extend(command.usage.lines().map(|form| format!("/{} {form}", command.names[0])));
    }
    if let [_, others @ ..] = command.names
        && !others.is_empty()
    {
        lines.push(list("Also", others.iter().map(|name| format!("/{name}"))));
    }
    lines.join("\n")
}
