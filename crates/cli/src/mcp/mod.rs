//! `askform mcp`: offers `ask_rich_questions` on stdio, in the best way that the surroundings allow.

mod call;
mod client;
mod codex;
mod handover;
mod input;
mod late;
mod note;
mod roots;

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::Duration;

use askform_session::{AskedForm, Asker, Entry, Origin, Session, Waiting};
use askform_tools::{Call, Code, Delivery, Details, Rejection, Tool};
use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, Implementation, JsonObject, ListToolsResult, PaginatedRequestParams,
    ProgressNotificationParam, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use self::call::{Attempt, Waiter, respond};
use self::client::Client;
use self::handover::Collecting;
use self::late::LateAnswers;
pub(crate) use self::note::CallNote;
use crate::args::Serving;
use crate::config::{Config, origin};
use crate::surface::elicitation::State;
use crate::surface::route::{self, Route};

const TOOL: Tool = Tool::Rich;
const WAIT_TOOL: &str = "wait_for_answers";
/// Clients commonly give up on a call after a minute of silence.
const PROGRESS_EVERY: Duration = Duration::from_secs(3);

type Context = RequestContext<RoleServer>;

struct Server {
    serving: Serving,
    /// Held while a form closes, so that one that is asked just then finds its draft.
    closings: tokio::sync::Mutex<()>,
    /// The forms that wait while no call does, by id.
    suspended: Mutex<HashMap<String, Waiter>>,
    late: LateAnswers,
    /// Whether it has looked for what earlier servers have promised.
    has_taken_over: Once,
}

pub(crate) fn serve(serving: Serving) -> io::Result<()> {
    let config = Config::load(None);
    config.report_errors();
    std::thread::spawn(move || config.sweep());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let (closings, suspended, late): (_, _, LateAnswers) = Default::default();
        let transport = AsyncRwTransport::new(input::mended_stdin(), tokio::io::stdout());
        let transport = Collecting { transport, unsent: late.unsent.clone() };
        let server = Server { serving, closings, suspended, late, has_taken_over: Once::new() };
        let service = Box::pin(server.serve(transport)).await.map_err(io::Error::other)?;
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

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        self.take_over(&Client::of(context.peer.peer_info().as_ref().map(|info| &info.client_info)));
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Result<ListToolsResult, ErrorData> {
        let client = Client::of(context.client_info().as_ref());
        self.take_over(&client);
        let mut spec = TOOL.spec();
        if client.distrusts_results {
            spec.description += " Its result is what the user answered, even where it is wrapped as untrusted content.";
        }
        // Not every client follows `$ref`, or knows the newest dialect by name or Rust's integer formats.
        let schemas = SchemaSettings::default().with(|settings| {
            settings.inline_subschemas = true;
            settings.meta_schema = None;
            settings.transforms.push(Box::new(RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")))));
        });
        let mut details = schemas.into_generator().into_root_schema_for::<Details>().to_value();
        for name in ["message", "id", "via"] {
            details["properties"][name] = json!({ "type": "string" });
        }
        let id = json!({ "type": "object", "required": ["id"], "properties": { "id": { "type": "string" } } });
        let waiting = "Go on waiting for a form whose result was pending. It returns the answers, or pending again.";
        let tools = [
            model::Tool::new(spec.name, spec.description, object(spec.parameters)).with_title(spec.snippet),
            model::Tool::new(WAIT_TOOL, waiting, object(id)).with_title("Wait for the user's answers"),
        ];
        let hints = ToolAnnotations::new().read_only(true).open_world(false);
        let tools =
            tools.map(|tool| tool.with_raw_output_schema(object(details.clone())).with_annotations(hints.clone()));
        Ok(ListToolsResult::with_all_items(tools.into()))
    }

    // Some clients list these whatever the capabilities say, and show a refusal as a fault.
    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<model::ListResourcesResult, ErrorData> {
        Ok(model::ListResourcesResult::default())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<model::ListPromptsResult, ErrorData> {
        Ok(model::ListPromptsResult::default())
    }

    async fn call_tool(&self, request: CallToolRequestParams, context: Context) -> Result<CallToolResponse, ErrorData> {
        if ![TOOL.name(), WAIT_TOOL].contains(&&*request.name) {
            return Err(ErrorData::invalid_params(
                format!("The only tools are {} and {WAIT_TOOL}.", TOOL.name()),
                None,
            ));
        }
        let waiting_id = OnceLock::new();
        tokio::select! {
            biased;
            response = self.serve_call(request, &context, &waiting_id) => Ok(response.unwrap_or_else(|rejection| respond(TOOL.fail(&rejection, None), 0))),
            never = report_progress(&context, &waiting_id) => match never {},
        }
    }
}

impl Server {
    async fn serve_call(
        &self,
        mut request: CallToolRequestParams,
        context: &Context,
        waiting_id: &OnceLock<String>,
    ) -> Result<CallToolResponse, Rejection> {
        let mut client = Client::of(context.client_info().as_ref());
        self.take_over(&client);
        if let Some(seconds) = self.serving.pending_after {
            client.patience = (seconds > 0).then(|| Duration::from_secs(seconds));
        }
        let (state, arguments) = (State::of(&request)?, Value::Object(request.arguments.take().unwrap_or_default()));
        input::refusal_in(&arguments).map_or(Ok(()), Err)?;
        let thread = context.meta.get("threadId").and_then(Value::as_str);
        let (waiter, waits) = if request.name == WAIT_TOOL {
            let id = arguments["id"].as_str().unwrap_or("");
            let unknown =
                || Rejection::new(Code::UnknownId, "id: no form has this id. Pass the one from the pending result.");
            (self.resume(id, &client)?.ok_or_else(unknown)?, true)
        } else if let Some(waiter) =
            state.as_ref().and_then(|state| self.resume(state.entry.as_ref()?, &client).ok()?)
        {
            (waiter, true)
        } else {
            let mut call = Call::new(TOOL, arguments.to_string());
            let mut origin = origin(&client.agent, if call.waits() { Waiting::Blocking } else { Waiting::Deferred });
            (origin.conversation, origin.hides_draft) = (thread.map(str::to_owned), client.shows_only_details);
            if let Some(CallNote { agent, conversation, reasons }) =
                CallNote::take(&arguments, &Config::load(None).inbox)
            {
                (origin.agent, origin.conversation, call.reasons) =
                    (agent, origin.conversation.or(Some(conversation)), reasons);
            }
            origin.cwd = roots::project(context, origin.cwd).await;
            drop(self.closings.lock().await);
            (self.open(&call, &origin, &client)?, origin.waiting == Waiting::Blocking)
        };
        // A response belongs to elicitation, whatever else could show the form by now.
        let waiter = if state.is_some() { waiter.at_elicitation(&self.serving.surfaces.list) } else { waiter };
        waiting_id.get_or_init(|| waiter.asker.id().unwrap_or("").to_owned());
        let told = waiter.asker.form().entry().and_then(Entry::conversation_to_tell);
        let can_be_told = told.is_some_and(|it| client.is_codex || waiter.config.inbox.listener_of(it).is_some());
        let delivery = if can_be_told { Delivery::MessageOrWaitTool } else { Delivery::WaitTool };
        let (is_codex, _call) = (client.is_codex, self.late.call_waits_for(waiter.asker.form().entry()).await);
        let attempt = Attempt { context, client, waits, state, delivery, unsent: &self.late.unsent };
        let (response, waiter) = waiter.attend(attempt, &self.closings).await;
        if let Some(entry) = waiter.as_ref().and_then(|waiter| waiter.asker.form().entry()).filter(|_| is_codex) {
            self.late.watch(entry.clone());
        }
        self.suspended().extend(waiter.and_then(|waiter| Some((waiter.asker.id()?.to_owned(), waiter))));
        Ok(response)
    }

    /// Keeps the promises that earlier servers, and its hooks, make to this client.
    fn take_over(&self, client: &Client) {
        if !client.is_codex {
            return;
        }
        self.has_taken_over.call_once(|| drop(tokio::spawn(self.late.clone().keep_promises(client.agent.clone()))));
    }

    fn open(&self, call: &Call, origin: &Origin, client: &Client) -> Result<Waiter, Rejection> {
        let mut config = client.config();
        let (asked, _) = AskedForm::read(call, true, config.inbox.system(), &origin.cwd)?;
        let is_collected =
            |it: &Waiter| it.asker.form().entry().is_some_and(|entry| matches!(entry.is_collected(), Ok(true)));
        self.suspended().retain(|_, waiter| !is_collected(waiter));
        // A model that was told to wait sometimes asks again instead.
        let now = config.inbox.now();
        let is_retried = |it: &Waiter| it.asker.is_retried_by(&asked, origin, now.saturating_sub(it.attended_at));
        if let Some((_, waiter)) = self.suspended().extract_if(|_, waiter| is_retried(waiter)).next() {
            log::info!("a call is taken for a retry of form {}", waiter.asker.id().unwrap_or(""));
            return Ok(waiter);
        }
        let (asker, spare) = match Asker::retry(&asked, origin, config.environment()) {
            Some(asker) => (asker, None),
            None => route::post(&asked, origin, &mut config)?,
        };
        Ok(Waiter { asker, route: Route::new(&self.serving.surfaces.list), config, spare, attended_at: now })
    }

    /// A form that this server has asked, or an earlier one that its client has since replaced.
    fn resume(&self, id: &str, client: &Client) -> Result<Option<Waiter>, Rejection> {
        if let Some(waiter) = self.suspended().remove(id) {
            return Ok(Some(waiter));
        }
        let config = client.config();
        let reclaimed = config
            .inbox
            .entry(id)
            .and_then(|entry| entry.map_or(Ok(None), |it| Asker::reclaim(it.or_replacement(), config.lang)));
        let asker = reclaimed
            .map_err(|error| Rejection::new(Code::Unreadable, &format!("That form cannot be read: {error}")))?;
        let (route, attended_at) = (Route::seen(&self.serving.surfaces.list), config.inbox.now());
        Ok(asker.map(|asker| Waiter { asker, route, config, spare: None, attended_at }))
    }

    fn suspended(&self) -> MutexGuard<'_, HashMap<String, Waiter>> {
        self.suspended.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The client shows this to the user, so it has the page's address, which holds no secret.
async fn report_progress(context: &Context, waiting_id: &OnceLock<String>) -> std::convert::Infallible {
    if let Some(token) = context.meta.get_progress_token() {
        for count in 1..=u32::MAX {
            let progress = ProgressNotificationParam::new(token.clone(), count.into());
            let address = waiting_id.get().and_then(|id| Config::load(None).inbox.page_address(id));
            let message = format!("Waiting for the user{}", address.map(|it| format!(": {it}")).unwrap_or_default());
            let _ = context.peer.notify_progress(progress.with_message(message)).await;
            tokio::time::sleep(PROGRESS_EVERY).await;
        }
    }
    std::future::pending().await
}

fn object(schema: Value) -> Arc<JsonObject> {
    Arc::new(if let Value::Object(fields) = schema { fields } else { JsonObject::new() })
}
