// Starts the app, and then runs the pages' usual script, phone.js, with its requests going to
// Python in worker.js. It also does what only a browser can: files, sharing and the wake lock.
/* global go */

const ROOT = new URL(".", import.meta.url).href;
const COOKIES = `mjcalc ${ROOT} cookies`;
const MOST_FILE_BYTES = 4 << 20; // More than Python accepts, so that it can say why it refuses.

const progress = document.querySelector("progress");
const stopped = document.getElementById("stopped");
const setFlag = (name, isOn) => document.documentElement.classList.toggle(name, Boolean(isOn));

let worker, wakeLock;
let cookies = {}; // The pages' settings, such as who holds the phone. No server sees them.

// Puts the start page in the language that Python will choose for the pages after it.
function translateStartPage() {
  const texts = document.querySelectorAll("[data-en]");
  const wanted = [cookies["mjcalc-language"]?.split("=")[1] ?? "", ...navigator.languages];
  const code = wanted.map((tag) => tag.split("-")[0]).find((each) => texts[0].dataset[each]);
  if (!code) return;
  document.documentElement.lang = code;
  for (const text of texts) text.textContent = text.dataset[code];
}

function showStep(id) {
  for (const line of document.querySelectorAll("[role=status] p")) line.hidden = line.id !== id;
  progress.hidden = id === "failed";
}

// Resolves with whether a service worker reached a state, which it doesn't if its download fails.
const reaches = (serviceWorker, state) =>
  new Promise((resolve) => {
    const check = () => {
      if (serviceWorker.state === state) resolve(true);
      if (serviceWorker.state === "redundant") resolve(false);
    };
    serviceWorker.addEventListener("statechange", check);
    check();
  });

// Resolves with whether the whole site is in the cache. Only a first visit has to wait for that.
async function install() {
  const registration = await navigator.serviceWorker.register(`${ROOT}service-worker.js`);
  if (registration.active) return true;
  showStep("downloading");
  navigator.serviceWorker.onmessage = ({ data }) => (progress.value = data);
  return reaches(registration.installing ?? registration.waiting, "activated");
}

async function watchForUpdate() {
  const registration = await navigator.serviceWorker.ready;
  const watch = async () => {
    const next = registration.waiting ?? registration.installing;
    if (next && (await reaches(next, "installed"))) setFlag("update-waiting", true);
  };
  registration.onupdatefound = watch;
  watch();
  await registration.update();
}

async function askToPersist() {
  setFlag("persistent", await navigator.storage?.persist?.());
}

// Keeps the screen on while a match is in play. The browser releases the lock of a hidden page.
async function keepAwake() {
  const isWanted = !document.hidden && document.getElementById("page")?.dataset.version !== "none";
  if (isWanted && !wakeLock && navigator.wakeLock) {
    wakeLock = navigator.wakeLock.request("screen").catch(() => null);
    const granted = await wakeLock;
    if (granted) granted.onrelease = () => (wakeLock = null);
    else wakeLock = null; // A browser may grant it only after a tap, so ask again later.
  } else if (!isWanted && wakeLock) {
    (await wakeLock)?.release();
    wakeLock = null;
  }
}

// A browser that refuses this storage only forgets the settings when the app closes.
function withLocalStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// Takes the place of `fetch`. The request goes to Python, and never to the network.
async function fetchFromPython(url, { method = "GET", headers = {}, body } = {}) {
  const sent = new Response(body);
  const request = {
    url: String(url),
    method,
    body: new Uint8Array(await sent.arrayBuffer()),
    headers: {
      ...Object.fromEntries(sent.headers),
      "Accept": "text/html",
      "Accept-Language": navigator.languages.join(),
      "Cookie": Object.values(cookies).join("; "),
      ...headers,
    },
  };
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  const { data: reply } = await new Promise((resolve) => (port1.onmessage = resolve));
  port1.close();
  if (!reply) return new Response(stopped.textContent, { status: 500 });
  for (const cookie of reply.cookies) {
    cookies[cookie.split("=")[0]] = cookie;
    withLocalStorage((storage) => storage.setItem(COOKIES, JSON.stringify(cookies)));
  }
  setFlag("no-storage", reply.noStorage);
  keepAwake();
  if (Object.keys(reply.changes).length) askToPersist();
  return Object.defineProperty(new Response(reply.body, reply), "url", { value: reply.url });
}

async function saveOrShareFile(link) {
  const response = await fetchFromPython(link.href);
  if (!response.ok) return go(link.href, "push"); // Its page says what is wrong.
  const name = response.headers.get("Content-Disposition").split('"')[1];
  const blob = await response.blob();
  if (link.hasAttribute("data-share")) {
    // Chrome shares only a few kinds of file, and TOML is not one of them.
    return share({ files: [new File([blob], `${name}.txt`, { type: "text/plain" })] }, link);
  }
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function share(data, control) {
  try {
    await navigator.share(data);
  } catch (error) {
    if (error.name !== "AbortError") control.textContent = control.dataset.share;
  }
}

async function copy(field, button) {
  field.select(); // If copying is refused, the text is ready to be copied by hand.
  await navigator.clipboard.writeText(field.value);
  button.classList.add("copied");
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[download], [data-share], [data-copy]");
  if (!control) return;
  event.preventDefault();
  const field = document.querySelector(".share-text");
  if (control.matches("a")) saveOrShareFile(control);
  else if (control.matches("[data-copy]")) copy(field, control).catch(() => {});
  else share({ text: field.value }, control);
});

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  const body = target.files[0].slice(0, MOST_FILE_BYTES);
  go(target.form.action, "push", { method: "POST", body });
});

document.addEventListener("visibilitychange", () => worker && keepAwake());

async function start() {
  cookies = withLocalStorage((storage) => JSON.parse(storage.getItem(COOKIES))) ?? {};
  translateStartPage();
  // The address changes with each page, and the phone reads these links only when it installs.
  for (const link of document.querySelectorAll("link:not([rel=stylesheet])")) {
    link.setAttribute("href", link.href);
  }
  const isCached = navigator.serviceWorker?.controller || (await install().catch(() => false));
  setFlag("offline-ready", isCached);
  setFlag("can-share", navigator.share);
  showStep("starting");
  worker = new Worker(`${ROOT}worker.js`, { type: "module" });
  worker.onerror = () => showStep("failed");
  const response = await fetchFromPython(location.href);
  const first = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!first.getElementById("page")) return showStep("failed");
  history.replaceState(history.state, "", response.url);
  document.title = first.title;
  document.documentElement.lang = first.documentElement.lang;
  document.body.replaceWith(first.body);
  window.fetch = fetchFromPython;
  document.head.append(Object.assign(document.createElement("script"), { src: `${ROOT}phone.js` }));
  askToPersist();
  if (isCached) watchForUpdate().catch(() => {}); // With no network, there is no update.
}

start().catch(() => showStep("failed"));
