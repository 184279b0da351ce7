//! `askform mcp`: offers `ask_rich_questions` on stdio, in the best way that the surroundings allow.

mod elicitation;
mod fields;
mod interview;
mod popup;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use askform_contracts::{Details, Rejection, Reply, Tool};
use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject,
    ListToolsResult, PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
    ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use self::popup::Popups;
pub(crate) use self::popup::run_in_popup;
use crate::config::Config;

const TOOL: Tool = Tool::Rich;
/// Clients commonly give up on a call after a minute of silence.
const PROGRESS_EVERY: Duration = Duration::from_secs(3);

type Call = RequestContext<RoleServer>;

#[derive(Default)]
struct Server {
    popups: Popups,
}

pub(crate) fn serve() -> io::Result<()> {
    Config::load(None).report_faults();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let service = Server::default().serve(rmcp::transport::stdio()).await.map_err(io::Error::other)?;
        service.waiting().await.map(drop).map_err(io::Error::other)
    });
    // A read of stdin cannot be interrupted, so the runtime must not wait for it.
    runtime.shutdown_background();
    served
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("askform", env!("CARGO_PKG_VERSION")))
            .with_instructions(TOOL.spec().guidelines.join("\n"))
    }

    async fn list_tools(&self, _: Option<PaginatedRequestParams>, _: Call) -> Result<ListToolsResult, ErrorData> {
        let spec = TOOL.spec();
        // Not every client follows `$ref`, or knows the newest dialect by name.
        let schemas = SchemaSettings::default().with(|settings| {
            settings.inline_subschemas = true;
            settings.meta_schema = None;
        });
        let mut details = schemas.into_generator().into_root_schema_for::<Details>().to_value();
        details["properties"]["message"] = json!({ "type": "string" });
        let tool = model::Tool::new(spec.name, spec.description, object(spec.parameters))
            .with_title(spec.snippet)
            .with_raw_output_schema(object(details))
            .with_annotations(ToolAnnotations::new().read_only(true).open_world(false));
        Ok(ListToolsResult::with_all_items(vec![tool]))
    }

    async fn call_tool(&self, request: CallToolRequestParams, call: Call) -> Result<CallToolResponse, ErrorData> {
        if request.name != TOOL.name() {
            return Err(ErrorData::invalid_params(format!("The only tool is {}.", TOOL.name()), None));
        }
        tokio::select! {
            biased;
            response = self.ask(request, &call) => Ok(response),
            never = report_progress(&call) => match never {},
        }
    }
}

impl Server {
    async fn ask(&self, mut request: CallToolRequestParams, call: &Call) -> CallToolResponse {
        let arguments = Value::Object(request.arguments.take().unwrap_or_default()).to_string();
        let form = match TOOL.read(&arguments) {
            Ok(form) => form,
            Err(rejection) => return respond(TOOL.fail(&rejection, None)),
        };
        let continues_elicitation = request.input_responses.is_some();
        if !continues_elicitation && let Some(response) = self.popups.ask(arguments, &form, call).await {
            return response;
        }
        if elicitation::is_offered(call) {
            elicitation::ask(form, request, call).await
        } else {
            respond(TOOL.fail(&Rejection::no_ui(), None))
        }
    }
}

async fn report_progress(call: &Call) -> std::convert::Infallible {
    if let Some(token) = call.meta.get_progress_token() {
        for count in 1..=u32::MAX {
            let progress = ProgressNotificationParam::new(token.clone(), count.into());
            let _ = call.peer.notify_progress(progress.with_message("Waiting for the user")).await;
            tokio::time::sleep(PROGRESS_EVERY).await;
        }
    }
    std::future::pending().await
}

fn respond(reply: Reply) -> CallToolResponse {
    respond_with(reply.text, reply.details)
}

fn respond_with(text: String, mut details: Value) -> CallToolResponse {
    // Some clients give the model only the structured content, where a draft could pass for answers.
    if details["status"] != "submitted" {
        details["message"] = text.clone().into();
    }
    let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
    result.is_error = Some(details.get("error").is_some());
    result.structured_content = Some(details);
    result.into()
}

fn object(schema: Value) -> Arc<JsonObject> {
    Arc::new(if let Value::Object(fields) = schema { fields } else { JsonObject::new() })
}
