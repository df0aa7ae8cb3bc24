// Shows pushes, and keeps only the offline page. Every other page comes from the network, so none
// is ever stale.
const KEPT = {{ kept | tojson }};
const CACHE = "offline";
const ICON = {{ static("art/icon-192.png") | tojson }};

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

// Only a tab that this worker controls can be led to another page.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

function readPush({ data }) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

// Safari ends the subscription if a push shows nothing, so even an unreadable one is shown.
self.addEventListener("push", (event) => {
  const { title = "Cuarenta", body, lang, tag, url = "/" } = readPush(event);
  const options = { body, lang, tag, renotify: Boolean(tag), icon: ICON, data: { url } };
  event.waitUntil(self.registration.showNotification(title, options));
});

async function openPage(url) {
  // The tab that had the focus last comes first.
  const [tab] = await self.clients.matchAll({ type: "window" });
  try {
    // If the browser refuses the focus, the tab must still go to the page.
    await Promise.all([tab.focus().catch(() => {}), tab.navigate(url)]);
  } catch {
    await self.clients.openWindow(url);
  }
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const url = new URL(event.notification.data?.url ?? "/", location.origin);
  event.waitUntil(openPage(url.origin === location.origin ? url.href : "/"));
});
