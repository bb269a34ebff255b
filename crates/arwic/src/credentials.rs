//! The account and password, from flags, the environment or a prompt.

use crate::failure::Failure;
use arwic_wire::Password;
use std::io::{IsTerminal, Write};

#[derive(clap::Args, Default)]
pub(crate) struct Credentials {
    /// The account's name. With no other password, NAME:PASSWORD gives both
    #[arg(long, env = "ARWIC_ACCOUNT", hide_env_values = true)]
    pub(crate) account: Option<String>,
    /// Its password. Other users of this machine can see flags: prefer the environment or the prompt
    #[arg(long, env = "ARWIC_PASSWORD", hide_env_values = true, allow_hyphen_values = true)]
    pub(crate) password: Option<Password>,
}

impl Credentials {
    /// Takes the password out of an account that is given as `NAME:PASSWORD`.
    pub(crate) fn separated(self) -> Self {
        let given = self.password.clone().unwrap_or_default();
        let Some((name, rest)) = self.account.as_deref().and_then(|account| given.split_account(account))
        else {
            return self;
        };
        Self {
            account: (!name.is_empty()).then(|| name.into()),
            password: (!rest.is_empty()).then(|| rest.into()),
        }
    }

    /// Both values, asking the terminal for what is missing.
    pub(crate) fn resolve(self) -> anyhow::Result<(String, Password)> {
        let Self { account, password } = self.separated();
        let account = account.map_or_else(ask_account, Ok)?;
        let password = password.map_or_else(|| ask_password(&account), Ok)?;
        Ok((account, password))
    }
}

fn ask_account() -> anyhow::Result<String> {
    if !std::io::stdin().is_terminal() {
        return Err(Failure::Usage("no account: give --account or set ARWIC_ACCOUNT".into()).into());
    }
    write!(std::io::stderr(), "Account: ")?;
    let mut line = String::new();
    std::io::stdin().read_line(&mut line)?;
    Ok(line.trim().to_owned())
}

/// Standard input may be a bot's script, so the prompt goes to the terminal itself.
fn ask_password(account: &str) -> anyhow::Result<Password> {
    let ask = || rpassword::prompt_password(format!("Password for {account}: ")).ok();
    let typed = std::io::stderr().is_terminal().then(ask).flatten();
    let missing =
        || Failure::Usage("no password: set ARWIC_PASSWORD, or run in a terminal to be asked".into());
    Ok(typed.ok_or_else(missing)?.into())
}
