//! Commands as text: bot lines, the chat box's slash commands and plugins' functions.

mod arguments;
mod lookup;
mod magic;
mod readers;
mod table;

pub use arguments::ParseError;
pub use table::Verb;

use crate::chat_log::{Channel, ChatKind};
use crate::command::Command;
use crate::failure::CommandId;
use crate::movement::MoveCommand;
use crate::names::same_words;
use crate::session::Session;
use arguments::Arguments;
use arwic_wire::ObjectId;
use lookup::Prefer;

impl Session {
    /// The command that a line such as `take Healing Potion 2` means. Names are looked up now.
    pub fn parse(&self, line: &str) -> Result<Command, ParseError> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut arguments = Arguments::of_line(self, rest);
        if let Some(verb) = Verb::named(word) {
            verb.read(arguments)
        } else if let Some(channel) = Channel::named(word) {
            Ok(Command::Broadcast { channel, text: arguments.text("The text")? })
        } else if let Some(motion) = readers::gesture(word) {
            arguments.finish().map(|()| Command::Move(MoveCommand::Perform(motion)))
        } else {
            Err(ParseError::UnknownVerb(word.to_owned()))
        }
    }

    /// As [`Self::parse`], but a verb that the client does not know, such as `tp`, is a command to the server.
    pub fn parse_slash(&self, line: &str) -> Result<Command, ParseError> {
        match self.parse(line) {
            Err(ParseError::UnknownVerb(_)) => Ok(Command::Say { text: format!("@{}", line.trim()) }),
            parsed => parsed,
        }
    }

    /// Acts on a line from a chat box: speech, or a [`Verb`] after `/`.
    ///
    /// Help and mistakes are answered in the chat, and start no command. If the command fails or times out, the
    /// chat shows why.
    pub fn type_line(&mut self, line: &str) -> Option<CommandId> {
        let line = Some(line.trim()).filter(|line| !line.is_empty())?;
        let parsed = match line.strip_prefix('/') {
            None => Ok(Command::Say { text: line.to_owned() }),
            Some(rest) if rest.split(' ').next().is_some_and(|word| same_words(word, "help")) => {
                self.note(ChatKind::System, &help(rest.split_once(' ').map(|(_, topic)| topic.trim())));
                return None;
            }
            Some(rest) => self.parse_slash(rest),
        };
        match parsed {
            Ok(command) => Some(self.typed_command(command)),
            Err(error) => {
                self.note(ChatKind::Refusal, &error.to_string());
                None
            }
        }
    }

    /// The object with that name or id. Of several, one in the world and nearest; `me` is the player.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        lookup::find(self, name, Prefer::World)
    }
}

fn help(topic: Option<&str>) -> String {
    match topic.and_then(Verb::named) {
        Some(verb) => format!("/{} {}: {}.", verb.name, verb.usage, verb.about).replace(" :", ":"),
        None => {
            let names: Vec<_> = Verb::ALL.iter().map(|verb| verb.name).collect();
            format!("Commands: {}. Try /help give. Any other goes to the server.", names.join(", "))
        }
    }
}
