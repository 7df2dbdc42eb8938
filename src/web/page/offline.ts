// The service worker, with which the page also reloads without a network. While there is one, the
// server's copy wins.
interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetch extends Lasting {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const CACHE = "induct";
const PARTS = ["./", "index.html", "page.js", "style.css", "icon.svg", "worker.js", "induct.wasm"].map(
  (name) => new URL(name, location.href).href,
);

async function answer(event: Fetch, part: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const response = await fetch(event.request).catch(() => null);
  if (!response) return (await cache.match(part)) ?? Response.error();
  if (response.ok) event.waitUntil(cache.put(part, response.clone()));
  return response;
}

addEventListener("install", (event) =>
  (event as Lasting).waitUntil(caches.open(CACHE).then((cache) => cache.addAll(PARTS))),
);

addEventListener("fetch", (event) => {
  const part = (event as Fetch).request.url.replace(/[?#].*/, "");
  if (PARTS.includes(part)) (event as Fetch).respondWith(answer(event as Fetch, part));
});

export {};
