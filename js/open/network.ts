import { invalidArgument } from "../error.js";
import { wholeReader } from "./blob.js";
import { type Place, unreadable } from "./place.js";
import type { ByteReader } from "./source.js";

/** Object stores answer 403 for a file that does not exist. */
const MISSING_STATUSES = [403, 404, 410];

/** An address without its query, which may hold a token. */
const shown = (address: string): string => address.replace(/[?#,].*/s, "") || "the response";

async function request(url: URL): Promise<Response> {
  try {
    return await fetch(url);
  } catch (error) {
    throw unreadable(shown(url.href), error);
  }
}

async function bodyOf(response: Response): Promise<ByteReader> {
  if (response.bodyUsed) throw invalidArgument("The Response's body has already been read.");
  try {
    if (response.ok) return await wholeReader(await response.blob());
    await response.body?.cancel();
    throw new Error(`the server answered ${`${response.status} ${response.statusText}`.trim()}.`);
  } catch (error) {
    throw unreadable(shown(response.url), error);
  }
}

/** The model's query is kept, as TF.js does: hubs and signed links need it on every file. */
async function fetchBeside(model: string, path: string): Promise<ByteReader | undefined> {
  const url = new URL(path.split("/").map(encodeURIComponent).join("/"), model);
  url.search = new URL(model).search;
  const response = await request(url);
  // The server of a single-page app answers every unknown path with its page.
  const isPage = response.ok && response.headers.get("content-type")?.startsWith("text/html");
  if (!isPage && !MISSING_STATUSES.includes(response.status)) return bodyOf(response);
  await response.body?.cancel();
  return undefined;
}

/** Side files are looked for beside `address`, if it is one that has neighbours. */
export async function openResponse(response: Response, address: string = response.url): Promise<Place> {
  const model = await bodyOf(response);
  return /^(blob:|data:|$)/.test(address) ? { model } : { model, fetchSideFile: (path) => fetchBeside(address, path) };
}

/** Side files are beside the address that was asked for: a redirect often ends at a store with other names. */
export async function openUrl(url: URL): Promise<Place> {
  return openResponse(await request(url), url.href);
}
