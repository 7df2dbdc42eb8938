// Share links. Version 1 is `#v=1&work=DATA`, where DATA is a Work as JSON in UTF-8, compressed in the
// zlib format and written in URL-safe base 64. Every later release must open it.
import { readWork, type Work } from "./work";

const MOST_MEGABYTES = 4;
const DAMAGED = "This link is damaged: perhaps only a part of it was copied.";
const TOO_LARGE = `A link holds at most ${MOST_MEGABYTES} MB of text.`;

/** An error whose message is meant for the user. */
export class LinkError extends Error {}

export function isLink(fragment: string): boolean {
  return fragment.startsWith("#v=");
}

export async function writeFragment(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
  if (json.size > MOST_MEGABYTES << 20) throw new LinkError(TOO_LARGE);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const data = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `#v=1&work=${data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpack(data: string): Promise<unknown> {
  const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
    c.charCodeAt(0),
  );
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces: BlobPart[] = [];
  for (let size = 0; size <= MOST_MEGABYTES << 20; ) {
    const { done, value } = await reader.read();
    if (done) return JSON.parse(await new Blob(pieces).text());
    pieces.push(value);
    size += value.length;
  }
  throw new LinkError(TOO_LARGE);
}

export async function readFragment(fragment: string): Promise<Work> {
  const fields = new URLSearchParams(fragment.slice(1));
  if (Number(fields.get("v")) > 1) throw new LinkError("This link was made by a later release of Induct.");
  const data = await unpack(fields.get("work") ?? "").catch((error: unknown) => {
    throw error instanceof LinkError ? error : new LinkError(DAMAGED);
  });
  const work = readWork(data);
  if (!work) throw new LinkError(DAMAGED);
  // The limits protect whoever opens the link, so it cannot lift them.
  return { ...work, options: { ...work.options, timeout: "", memory: "" } };
}
