/** A result as a model is given it. */
import { readFile } from "node:fs/promises";
import type { ImageContent, TextContent } from "@earendil-works/pi-ai";
import { resizeImage } from "@earendil-works/pi-coding-agent";
import type { ImageDetails } from "../wire.ts";

export type Content = (TextContent | ImageContent)[];

/** A provider refuses a whole request for one image that is too large or broken. The text names each one's file. */
export async function contentOf(text: string, images: ImageDetails[]): Promise<Content> {
	const content: Content = [{ type: "text", text }];
	for (const { path, mimeType } of images) {
		const image = await readFile(path)
			.then((bytes) => resizeImage(bytes, mimeType))
			.catch(() => null);
		if (image) content.push({ type: "image", data: image.data, mimeType: image.mimeType });
	}
	return content;
}
