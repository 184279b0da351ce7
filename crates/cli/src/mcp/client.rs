//! What is known of each client, by the name that it gives.

use std::time::Duration;

use rmcp::model::Implementation;

use super::codex;
use crate::config::{Config, variable};
use crate::surface::elicitation::Dialect;

pub(super) struct Client {
    /// As the user knows it.
    pub agent: String,
    /// How long a call may take: a little less than the client allows before it cancels or discounts it.
    pub patience: Option<Duration>,
    /// An open elicitation stops that clock.
    pub waits_for_elicitation: bool,
    /// The bytes of a result that its model is sure to get.
    pub result_limit: Option<usize>,
    pub dialect: Option<Dialect>,
    /// Its model is shown the structured content alone.
    pub shows_only_details: bool,
    /// It wraps every result in a warning that its content is not to be trusted.
    pub distrusts_results: bool,
    /// How much of images a result may hold. In base64 they grow by a third, and Gemini CLI drops a message of 10 MiB.
    pub image_bytes: usize,
    pub is_codex: bool,
}

impl Client {
    pub(super) fn config(&self) -> Config {
        let mut config = Config::load(None);
        config.knows_terminal = !self.is_codex || codex::knows_terminal();
        config
    }

    pub(super) fn of(info: Option<&Implementation>) -> Self {
        let name = info.map_or("MCP", |info| &info.name);
        let seconds = |seconds| Some(Duration::from_secs(seconds));
        let known = |agent: &str| Self {
            agent: agent.to_owned(),
            patience: None,
            waits_for_elicitation: false,
            result_limit: None,
            dialect: None,
            shows_only_details: false,
            distrusts_results: false,
            image_bytes: 6_000_000,
            is_codex: false,
        };
        match name {
            "claude-code" => {
                let background_after = variable("CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS").and_then(|ms| ms.parse().ok());
                let limit = Duration::from_millis(background_after.unwrap_or(120_000));
                let patience = (!limit.is_zero()).then(|| limit * 11 / 12);
                Self {
                    patience,
                    waits_for_elicitation: true,
                    shows_only_details: true,
                    result_limit: Some(10_000),
                    ..known("Claude Code")
                }
            }
            "codex-mcp-client" => Self {
                patience: seconds(285),
                result_limit: Some(10_000),
                dialect: Some(Dialect::Menus),
                shows_only_details: true,
                image_bytes: 0,
                is_codex: true,
                ..known(askform_session::Origin::CODEX)
            },
            "gemini-cli-mcp-client" => Self { patience: seconds(580), distrusts_results: true, ..known("Gemini CLI") },
            "copilot-cli" => Self { patience: seconds(170), ..known("Copilot CLI") },
            _ if name.starts_with("qwen-cli-mcp-client") => Self { patience: seconds(285), ..known("Qwen Code") },
            // Progress resets its minute.
            "pi" => Self { result_limit: Some(18_000), ..known("Pi") },
            _ if name.to_lowercase().starts_with("cursor") => Self { patience: seconds(55), ..known("Cursor") },
            _ => known(name),
        }
    }
}
