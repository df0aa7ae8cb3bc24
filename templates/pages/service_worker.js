// Keeps only the offline page. Every other page comes from the network, so none is ever stale.
const KEPT = {{ kept | tojson }};
const CACHE = "offline";

self.addEventListener("install", (event) => {
  const refill = caches.delete(CACHE).then(() => caches.open(CACHE));
  event.waitUntil(refill.then((cache) => cache.addAll(KEPT)));
  self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const fallback = request.mode === "navigate" ? KEPT[0] : new URL(request.url).pathname;
  if (request.method === "GET" && KEPT.includes(fallback)) {
    event.respondWith(fetch(request).catch(() => caches.match(fallback, { ignoreVary: true })));
  }
});
