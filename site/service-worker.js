// Keeps one whole deployment for offline use. The build puts RELEASE above this script.
//
// The page itself comes from the network when there is one, so a new deployment shows at once.
// Every other file has a hash in its path, so a kept copy is never stale.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
// Caches belong to the whole origin, where other sites and other copies of the lab may live.
const FAMILY = `ambiguity-lab ${HOME} `;
const CACHE = FAMILY + RELEASE.id;
const PATIENCE_MS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "").slice(HOME.length);
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  if (request.mode === "navigate" && (path === "" || path === "index.html")) {
    event.respondWith(newestPage(request));
  } else if (Object.hasOwn(RELEASE.files, path)) {
    event.respondWith(kept(request.url).then((response) => response ?? fetch(request)));
  }
});

/** Fetch every file before keeping any. If one fails, the earlier release stays in charge. */
async function keepRelease() {
  const files = Object.entries(RELEASE.files).map(async ([path, integrity]) => {
    const url = new URL(path, HOME).href;
    return { url, response: (await caches.match(url)) ?? (await fetchIntact(url, integrity)) };
  });
  const fetched = await Promise.all([...files, fetchPage()]);
  const cache = await caches.open(CACHE);
  await Promise.all(fetched.map(({ url, response }) => cache.put(url, response)));
  await worker.skipWaiting();
}

/**
 * @param {string} url
 * @param {string} integrity
 */
function fetchIntact(url, integrity) {
  return fetch(url, { integrity, cache: "force-cache" }).catch(() =>
    fetch(url, { integrity, cache: "reload" }),
  );
}

/** Some hosts add to a page, so it is known by the assets that it names, and not by a hash. */
async function fetchPage() {
  const reply = await fetch(HOME, { cache: "no-cache" });
  const html = await reply.text();
  if (!reply.ok || !html.includes(RELEASE.assets)) {
    throw new Error("The page belongs to another deployment.");
  }
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return { url: HOME, response: new Response(html, { headers }) };
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} url */
function kept(url) {
  return caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
}

/**
 * The host's page, or the kept one if the host is unreachable, failing or slow.
 * @param {Request} request
 */
async function newestPage(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, patience]).catch(() => undefined);
  return response && response.status < 500 ? response : ((await kept(HOME)) ?? fresh);
}
