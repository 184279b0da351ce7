//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use askform_core::Lang;
use askform_tools::Tool;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum};
use clap_complete::Shell;

use crate::output::Format;
use crate::surface::route::Surface;

const AFTER_HELP: &str = r#"Examples:
  askform demo
  askform setup claude
  askform form.json > answers.json
  echo '{"questions":[{"question":"Deploy?","options":["Yes","No"]}]}' | askform --output text
  echo '{"store":"pg"}' | askform form.json --answers -
  askform review plan.md
  askform check form.json
  askform ask form.json --no-wait

Exit codes:
  0 submitted, 1 failure or interruption, 2 bad input, 3 chat, 4 changes requested,
75 still pending, 124 timed out, 130 cancelled"#;

/// Ask for decisions in a terminal form. The form is drawn on the terminal; only the result goes to stdout.
#[derive(Parser)]
#[command(name = "askform", version, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
pub(crate) struct Args {
    /// The form, as JSON. With - or no file, it is read from stdin
    pub file: Option<PathBuf>,
    /// The tool whose arguments the file holds [default: detected from its shape]
    #[arg(long, value_name = "TOOL", value_parser = tool_names())]
    pub contract: Option<Tool>,
    #[command(flatten)]
    pub asking: Asking,
    #[command(subcommand)]
    pub command: Option<Subcommand>,
}

#[derive(clap::Args)]
pub(crate) struct Asking {
    /// Answer from a JSON object by question id, with no terminal. - is stdin
    #[arg(long, value_name = "FILE")]
    pub answers: Option<PathBuf>,
    /// Ask one plain prompt at a time, for screen readers
    #[arg(long)]
    pub accessible: bool,
    #[command(flatten)]
    pub printing: Printing,
    #[arg(long, value_name = "CODE", help = locale_help())]
    pub locale: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct Surfaces {
    /// Where to show a form. The first that can, does
    #[arg(
        long = "surfaces",
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "inbox,popup,elicitation,browser"
    )]
    pub list: Vec<Surface>,
}

#[derive(clap::Args)]
pub(crate) struct Printing {
    /// Print the result's details as JSON, the text that a model would read, or only the values that were decided
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    pub output: Format,
}

#[derive(clap::Args)]
pub(crate) struct AskOptions {
    /// The form, as JSON. - is stdin
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// The tool whose arguments the file holds [default: detected from its shape]
    #[arg(long, value_name = "TOOL", value_parser = tool_names())]
    pub contract: Option<Tool>,
    #[command(flatten)]
    pub sending: Sending,
    #[command(flatten)]
    pub printing: Printing,
}

/// How a form goes to the inbox.
#[derive(clap::Args)]
pub(crate) struct Sending {
    /// Print a pending result with the form's id, and exit
    #[arg(long)]
    pub no_wait: bool,
    /// The name under which the inbox lists the asker
    #[arg(long, value_name = "NAME", default_value = "askform")]
    pub agent: String,
    #[command(flatten)]
    pub surfaces: Surfaces,
}

#[derive(clap::Args)]
pub(crate) struct ReviewOptions {
    /// A file, - for stdin, or a git revision or range [default: all uncommitted changes, with untracked files]
    pub target: Option<String>,
    /// Review only what is in git's index
    #[arg(long, conflicts_with = "target")]
    pub staged: bool,
    /// Ask one plain prompt at a time, for screen readers
    #[arg(long)]
    pub accessible: bool,
    #[arg(long, value_name = "CODE", help = locale_help())]
    pub locale: Option<String>,
    #[command(flatten)]
    pub sending: Sending,
    /// Print the text that a model would read, the result's details as JSON, or only the verdict
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub output: Format,
}

#[derive(clap::Args)]
pub(crate) struct Serving {
    #[command(flatten)]
    pub surfaces: Surfaces,
    /// Return `pending` from a call that has waited this long; 0 never does [default: just before the client's limit]
    #[arg(long, value_name = "SECONDS")]
    pub pending_after: Option<u64>,
}

#[derive(clap::Args)]
pub(crate) struct Browsing {
    /// Serve this form alone, until it has ended
    pub id: Option<String>,
    /// Only print the address
    #[arg(long)]
    pub no_open: bool,
    /// The port on 127.0.0.1 [default: the same as last time, and at first 27531]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The https address from which your own tunnel or proxy forwards to that port
    #[arg(long, value_name = "URL")]
    pub public_url: Option<askform_web::PublicUrl>,
    /// Replace the address's secret, which signs every browser out
    #[arg(long)]
    pub new_address: bool,
    #[arg(long, value_name = "CODE", help = locale_help())]
    pub locale: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Agent {
    Claude,
    Codex,
    Opencode,
    Gemini,
    Copilot,
    Qwen,
    Cursor,
}

/// The agents that have hooks or plugins.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Hooked {
    Claude,
    Codex,
    Opencode,
}

/// Which of Claude Code's hooks for one call this is. With none, it does all that its event allows.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Role {
    /// Asks, and leaves a refusal or a new mode to `decide`
    Ask,
    /// Gives Claude Code what `ask` has left
    Decide,
    /// Gives the notification
    Announce,
}

#[derive(clap::Args)]
pub(crate) struct Hooking {
    pub agent: Hooked,
    /// Which of Claude Code's hooks for one call this is
    #[arg(long)]
    pub role: Option<Role>,
    #[command(flatten)]
    pub surfaces: Surfaces,
}

#[derive(clap::Subcommand)]
pub(crate) enum Subcommand {
    /// Say what is wrong with a form, or list its ids and values
    Check {
        /// The form, as JSON. - is stdin
        #[arg(default_value = "-")]
        file: PathBuf,
        /// The tool whose arguments the file holds [default: detected from its shape]
        #[arg(long, value_name = "TOOL", value_parser = tool_names())]
        contract: Option<Tool>,
    },
    /// Print the JSON Schema of a tool's arguments
    Schema {
        #[arg(value_parser = tool_names(), default_value = Tool::Rich.name())]
        tool: Tool,
    },
    /// Try every kind of question
    Demo(Asking),
    /// Print a completion script for a shell
    Completions { shell: Shell },
    /// Put a form in the inbox, and print its result when it has been answered
    Ask(AskOptions),
    /// Review a file or a change, with comments on its lines. Only an approval exits 0
    Review(ReviewOptions),
    /// Print the result of a form in the inbox, waiting for it if need be
    Wait {
        id: String,
        /// Give up after this long, with exit code 75
        #[arg(long, value_name = "SECONDS", value_parser = seconds)]
        timeout: Option<Duration>,
        #[command(flatten)]
        printing: Printing,
    },
    /// Print a form in the inbox with its state and its result, as JSON. It collects nothing
    Show { id: String },
    /// Answer a form in the inbox from a program. Its asker is told so
    Answer {
        id: String,
        /// A JSON object by question id. - is stdin
        #[arg(long, value_name = "FILE")]
        answers: PathBuf,
        #[command(flatten)]
        printing: Printing,
    },
    /// List and answer the waiting forms of every agent
    Inbox {
        /// Print the waiting forms, oldest first, and exit
        #[arg(long)]
        json: bool,
        /// With --json: the forms that have ended too
        #[arg(long, requires = "json")]
        all: bool,
        /// Ask one plain prompt at a time, for screen readers
        #[arg(long)]
        accessible: bool,
        #[arg(long, value_name = "CODE", help = locale_help())]
        locale: Option<String>,
    },
    /// Serve the inbox, or one form, to a browser. The first line printed is the address
    Web(Browsing),
    /// Offer the form to an agent, as an MCP server on stdio
    Mcp(Serving),
    /// Print the form that a message in prose asks for, as arguments of `ask_rich_questions`. No model is used
    Extract {
        /// The message, as markdown. - is stdin
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Put askform in an agent: its MCP server, and a hook or a plugin where the agent takes one
    Setup {
        agent: Agent,
        /// Only say what would change
        #[arg(long)]
        dry_run: bool,
        /// Take askform out again
        #[arg(long)]
        remove: bool,
    },
    /// Say where a form would appear here and why, and what each agent's set-up lacks
    Doctor,
    /// What an agent's hooks and plugins run, with an event on stdin
    Hook(Hooking),
    /// What Claude Code's mod runs in its terminal
    #[command(hide = true)]
    Open { id: String },
    /// What the MCP server runs inside its floating pane
    #[command(hide = true)]
    Popup { socket: PathBuf },
}

fn tool_names() -> impl TypedValueParser<Value = Tool> {
    PossibleValuesParser::new(Tool::ALL.map(Tool::name)).try_map(|name| Tool::from_name(&name).ok_or("no such tool"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number, 0 or more")
}

fn locale_help() -> String {
    format!("The form's language: {}", Lang::all().map(Lang::code).collect::<Vec<_>>().join(", "))
}
