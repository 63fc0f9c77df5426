// A service worker that keeps one whole release of the page. The browser looks for a new version of
// this file at each visit, and it changes with any other.
const RELEASE = "{{ release }}";
const CHECKSUMS = {{ checksums | tojson(indent=2) }};
const SCOPE = self.registration.scope;
const PREFIX = `romansh-id ${SCOPE} `; // other sites on this host have caches too

// Some hosts add to a page's HTML, so that is not held to its checksum.
async function save(name, cache) {
  const integrity = name.endsWith(".html") ? "" : CHECKSUMS[name];
  const response = await fetch(name, { cache: "no-cache", integrity });
  const content = await response.blob();
  const isStale = name === "index.html" && !(await content.text()).includes(RELEASE);
  if (!response.ok || isStale) throw new Error(`${name} is not of this release`);
  // A new response, as one that was redirected could not open the page.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await cache.put(name, new Response(content, { headers }));
}

async function install() {
  const cache = await caches.open(PREFIX + RELEASE);
  await Promise.all(Object.keys(CHECKSUMS).map((name) => save(name, cache)));
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== PREFIX + RELEASE) await caches.delete(name);
  }
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.slice(SCOPE.length) || "index.html";
  if (!address.startsWith(SCOPE) || !Object.hasOwn(CHECKSUMS, name)) return;
  const saved = caches.match(name, { cacheName: PREFIX + RELEASE });
  event.respondWith(saved.then((response) => response ?? fetch(event.request)));
});
