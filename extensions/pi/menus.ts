/** Walks the settings menus, which the engine lays out, and saves what they change. */
import { getSupportedThinkingLevels } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Runtime } from "../engine/runtime.ts";
import { editFile } from "../engine/settings-file.ts";
import { reasonOf } from "../engine/system.ts";
import type { Asker } from "../form/asker.ts";
import type { Change, Menu, Models, Status } from "../wire.ts";

export const modelId = (model: { provider: string; id: string }): string => `${model.provider}/${model.id}`;

/** With no model, Pi has one that is called unknown. */
export function sessionModelOf({ model }: ExtensionContext): string | undefined {
	return model && model.provider !== "unknown" ? modelId(model) : undefined;
}

function modelsOf(ctx: ExtensionContext): Models {
	const describe = (model: NonNullable<ExtensionContext["model"]>): Models["available"][number] => ({
		id: modelId(model),
		levels: getSupportedThinkingLevels(model),
	});
	return { session: sessionModelOf(ctx), available: ctx.modelRegistry.getAvailable().map(describe) };
}

/** Shows `first` and the menus that it leads to. `submitted` means that the user went through to the end. */
export async function walkMenus(
	runtime: Runtime,
	asker: Asker,
	ctx: ExtensionContext,
	first: Menu,
): Promise<Status | "left"> {
	const models = modelsOf(ctx);
	for (let menu: Menu | null = first; menu; ) {
		const { reply, step } = await asker.ask(ctx, { menu: { menu, models } }, { isWanted: true });
		if (reply.status !== "submitted" && reply.status !== "cancelled") return reply.status;
		if (!step) return menu === first ? "left" : "cancelled";
		await save(runtime, ctx, step.changes);
		menu = step.next as Menu | null;
	}
	return "submitted";
}

async function save(runtime: Runtime, ctx: ExtensionContext, changes: Change[]): Promise<void> {
	if (changes.length === 0) return;
	const file = runtime.settingsPath;
	try {
		await editFile(file, (content) => {
			const saved = runtime.engine.call("edit", { content, changes });
			if ("refused" in saved) throw new Error(saved.refused);
			return saved.content;
		});
	} catch (error) {
		ctx.ui.notify(runtime.text("settings.notSaved", { file, reason: reasonOf(error) }), "error");
	}
	runtime.refresh(ctx);
}
