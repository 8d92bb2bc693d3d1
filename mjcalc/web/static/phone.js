// The pages are plain links and forms, and the host decides everything. This script loads them in
// place, so that a failed tap loses nothing, and polls the host for changes to the match.
"use strict";

const POLL_INTERVAL = 1000;
const TIMEOUTS = { poll: 4000, tap: 8000, history: 1000, finger: 1000, click: 60 };
const DOUBLE_TAP = { time: 500, distance: 32 };
const CONTROLS = "a[href]:not([download]):not([target]), form button, #done";

const page = () => document.getElementById("page");
const messages = () => page().dataset; // The host writes them, in this phone's language.

let shownUrl = location.href;
let version = page().dataset.version;
let requestCount = 0; // Counts the pages asked for, so that a late answer is dropped.
let isBusy = false;
let isUnsure = false; // True if an entry was sent and no answer came back.
let onRewound = null; // Set while this script, and not the player, is going back.
let isUpdatingPage = false; // True while a tap that changes this same page is being sent.
let lastTap = {}; // Its position and control, and the `redraw` that has happened since.
let latestNews = newsIn(page()).textContent;
let fingerLifted = Promise.resolve();
const waitingTaps = []; // The controls that were tapped and have no answer yet, oldest first.

function newsIn(part) {
  return part.querySelector("#news");
}

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

function showWarning(text) {
  const banner = document.getElementById("trouble");
  if (banner.textContent !== text) banner.textContent = text;
}

function announce(part) {
  const summary = part.querySelector("[data-say]");
  document.getElementById("spoken").textContent = summary ? summary.textContent : "";
}

// Returns the page that came back, or null for an empty answer, which means that it is unchanged.
// Throws an error whose message is for the player.
async function fetchPage(url, timeout, { headers, ...options } = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeout);
  let response, text;
  try {
    response = await fetch(url, {
      ...options,
      headers: { "Mjcalc-Part": "page", ...headers },
      signal: controller.signal,
    });
    text = await response.text();
  } catch {
    throw new Error(options.method === "POST" ? messages().unsure : messages().away);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok && !text) return null;
  const parsed = new DOMParser().parseFromString(text, "text/html");
  const part = parsed.getElementById("page");
  if (!part) throw new Error(parsed.body.textContent.slice(0, 200) || messages().away);
  return { part, title: parsed.title, url: response.url };
}

// Returns what identifies a control from one drawing of a page to the next.
const keyOf = (control) =>
  control.id || (control.name ? `${control.name}=${control.value}` : control.textContent);

const controls = () => [...page().querySelectorAll(CONTROLS)];
const sameControl = (control) => controls().find((other) => keyOf(other) === keyOf(control));
const staysOnPage = (control) => (control.form || control).hasAttribute("data-stays");
const confirms = (control) => Boolean(control.form) && control.form.method === "post";

// Makes `shown` match `fresh`, and leaves in place whatever is the same. Laying out all of the
// picker's tiles again would take most of a tap's time. A control that differs is replaced whole,
// because a tap that is waiting refers to it as it was.
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const [shownParts, freshParts] = [[...shown.childNodes], [...fresh.childNodes]];
  const isAlike = shown.nodeName === fresh.nodeName && shownParts.length === freshParts.length;
  if (!isAlike || !shownParts.length || shown.matches(`${CONTROLS}, #news`)) {
    return shown.replaceWith(fresh);
  }
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  shownParts.forEach((part, index) => patch(part, freshParts[index]));
}

// Chrome on Android and iOS before 15.5 ignore `preventScroll`, so the scroll is set afterwards.
function finishRedraw(fetched, scroll, findFocus) {
  document.title = fetched.title;
  document.documentElement.lang = page().lang;
  version = page().dataset.version;
  const focus = findFocus();
  if (focus) focus.focus();
  window.scrollTo(0, scroll);
  keepTiles();
}

function showNewScreen(fetched, scroll) {
  latestNews = newsIn(fetched.part).textContent;
  page().replaceWith(fetched.part);
  finishRedraw(fetched, scroll, () => page().querySelector("h1"));
}

function showChange(fetched) {
  const focused = document.activeElement.matches(CONTROLS) && document.activeElement;
  const [shown, news] = [newsIn(page()), newsIn(fetched.part)];
  const contentTop = () => {
    const content = page().querySelector("#news ~ :not(.notice)");
    return content ? content.offsetTop : 0;
  };
  const [scroll, top] = [window.scrollY, contentTop()];
  const keepsNews = !fetched.part.hasAttribute("data-follows");
  if (keepsNews) floatNews(news, shown);
  patch(page(), fetched.part);
  if (keepsNews && !shown.isConnected) newsIn(page()).replaceWith(shown);
  finishRedraw(fetched, scroll, () => focused && sameControl(focused));
  // A receipt that has gone leaves its space, so that the controls below it stay still.
  if (contentTop() < top) newsIn(page()).style.paddingBottom = `${top - contentTop()}px`;
  announce(page());
}

// Shows fresh news over the top of the page, where it pushes nothing down.
function floatNews(news, shown) {
  if (news.textContent === latestNews) return;
  latestNews = news.textContent;
  shown.querySelectorAll(".floating").forEach((older) => older.remove());
  if (!latestNews.trim()) return;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const banner = make("div", { className: "floating" });
  banner.append(make("div"), make("button", { className: "chip", textContent: messages().close }));
  banner.firstChild.append(...news.childNodes);
  banner.lastChild.addEventListener("click", () => banner.remove());
  shown.append(banner);
}

// The picker's tiles are kept for each question, with the match and the hand that they belong to.
// A browser that blocks cookies blocks this storage too, and then only Back brings them back.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function keptTiles(picker) {
  const kept = withStorage((storage) => JSON.parse(storage.getItem(picker.dataset.question)));
  return kept && kept.match === picker.dataset.match ? kept : null;
}

function keepTiles() {
  const picker = page().querySelector(".picker");
  if (!picker) return;
  const { match, hand, question } = picker.dataset;
  const kept = keptTiles(picker);
  if (!picker.hasAttribute("data-new")) {
    const answers = picker.elements.so_far.value;
    withStorage((storage) => storage.setItem(question, JSON.stringify({ match, hand, answers })));
  } else if (kept && kept.hand !== hand && new URLSearchParams(kept.answers).get("tiles")) {
    const offer = document.getElementById("kept");
    const answers = new URLSearchParams(kept.answers);
    answers.set("for_hand", kept.hand);
    offer.href = `${picker.action}?${answers}`;
    offer.textContent = offer.dataset.label.replace("{hand}", kept.hand);
    offer.hidden = false;
  }
}

// Returns the page that was fetched or, for an empty picker, the one with this hand's kept tiles.
async function withKeptTiles(fetched) {
  const picker = fetched.part.querySelector(".picker[data-new]");
  const kept = picker && keptTiles(picker);
  if (!kept || kept.hand !== picker.dataset.hand) return fetched;
  const [before, url] = [new URLSearchParams(kept.answers), new URL(fetched.url)];
  if (!before.get("tiles")) return fetched;
  url.search = picker.elements.so_far.value;
  for (const name of ["tiles", "won", "shape"]) url.searchParams.set(name, before.get(name) || "");
  const filled = await fetchPage(url, TIMEOUTS.tap);
  return filled.part.querySelector(".picker") ? filled : fetched; // The rules may forbid them now.
}

const tableUrl = () => page().querySelector("nav a").href;
const pathOf = (url) => new URL(url).pathname;

// Each step in the browser's history knows how many it is from the table.
function stepsFromTable() {
  const isTable = location.pathname === pathOf(tableUrl());
  return isTable || !history.state ? 0 : history.state.steps;
}

function pushHistory(url) {
  const steps = stepsFromTable();
  history.replaceState({ steps, scroll: window.scrollY }, "");
  history.pushState({ steps: steps + 1, scroll: 0 }, "", url);
}

// A finished entry's questions leave the history, so that the back button leads to the table.
async function rewind() {
  const steps = stepsFromTable();
  if (steps) {
    await new Promise((resolve) => {
      onRewound = resolve;
      setTimeout(resolve, TIMEOUTS.history); // It stays put if it has forgotten that step.
      history.go(-steps);
    });
    onRewound = null;
  }
  history.replaceState(null, "", tableUrl());
}

// `how` is "push" for a step, "stay" for a change to this page, or "back" for the browser's own.
async function go(url, how, options = {}) {
  const thisRequest = ++requestCount;
  const isEntry = options.method === "POST";
  isBusy = true;
  isUpdatingPage = how === "stay";
  if (!isUpdatingPage) waitingTaps.length = 0;
  page().setAttribute("aria-busy", "true");
  try {
    let fetched = await fetchPage(url, TIMEOUTS.tap, options);
    if (how === "push") fetched = await withKeptTiles(fetched);
    if (how === "stay") await fingerLifted;
    if (thisRequest !== requestCount) return;
    const isFinished = isEntry && pathOf(fetched.url) !== pathOf(url);
    if (isFinished) await rewind();
    if (isFinished || (how === "push" && !isEntry)) pushHistory(fetched.url);
    else if (fetched.url !== location.href) history.replaceState(history.state, "", fetched.url);
    shownUrl = location.href;
    isUnsure = false;
    showWarning("");
    if (how === "stay") showChange(fetched);
    else showNewScreen(fetched, how === "back" && history.state ? history.state.scroll : 0);
    lastTap.redraw = { at: performance.now(), isNewScreen: how === "push" };
    waitingTaps.shift();
    isBusy = false;
    sendNextTap();
  } catch (error) {
    if (thisRequest !== requestCount) return;
    isUnsure = isUnsure || isEntry;
    isBusy = false;
    page().removeAttribute("aria-busy");
    showWarning(waitingTaps.length ? `${error.message} ${messages().kept}` : error.message);
  }
}

function press(control) {
  const form = control.form;
  const how = staysOnPage(control) ? "stay" : "push";
  if (!form) return go(control.href, how);
  const fields = new URLSearchParams(new FormData(form));
  if (control.name) fields.append(control.name, control.value);
  if (confirms(control)) return go(form.action, how, { method: "POST", body: fields });
  return go(`${form.action}?${fields}`, how);
}

// Each tap builds on the answer to the one before. It stays in the queue until it is answered.
function sendNextTap() {
  if (!waitingTaps.length) return;
  const [tapped, picker] = [waitingTaps[0], page().querySelector(".picker")];
  // The tap that is in progress may allow a tile that is not allowed yet. The host decides.
  for (const button of page().querySelectorAll(".picker :disabled, #done:disabled")) {
    button.disabled = false;
    button.setAttribute("aria-disabled", "true");
  }
  const current = sameControl(tapped);
  if (current && !current.hasAttribute("aria-disabled")) return press(current);
  if (picker && tapped.name === "drop") {
    // Its place in the tray has changed, and the host finds it by its tiles.
    const fields = { so_far: picker.elements.so_far.value, drop: tapped.value };
    return go(`${picker.action}?${new URLSearchParams(fields)}`, "stay");
  }
  waitingTaps.shift();
  sendNextTap();
}

// Returns whether this tap was aimed at what the page showed just before its last redraw.
function isAimedAtOldPage(event, control) {
  const { redraw } = lastTap;
  if (!redraw || performance.now() - redraw.at >= DOUBLE_TAP.time) return false;
  const [x, y, key] = [event.clientX, event.clientY, control && keyOf(control)];
  if (redraw.places) {
    const isHere = ({ box }) => box.left <= x && x < box.right && box.top <= y && y < box.bottom;
    const oldControls = redraw.places.filter(isHere);
    return oldControls.length > 0 && !oldControls.some((place) => place.key === key);
  }
  // The second half of a double tap counts only on the same control, and never confirms an entry.
  const isDouble = Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP.distance;
  if (!isDouble || redraw.isNewScreen) return isDouble;
  return Boolean(control) && (confirms(control) || hasSlidUnderFinger(control));
}

const hasSlidUnderFinger = (control) =>
  keyOf(control) !== keyOf(lastTap.control) &&
  control.contains(document.elementFromPoint(lastTap.x, lastTap.y));

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const control = event.target.closest(CONTROLS);
  // A key has no place on the screen, and its click has no `detail`.
  if (event.detail && isAimedAtOldPage(event, control)) return event.preventDefault();
  if (!control) return;
  event.preventDefault();
  if (isBusy && !isUpdatingPage) return;
  lastTap = event.detail ? { x: event.clientX, y: event.clientY, control } : {};
  if (control.form && !control.form.reportValidity()) return;
  const isBehindOthers = waitingTaps.length > 0;
  if (isBehindOthers && confirms(control)) return; // Nobody has read what it would record.
  if (!isBehindOthers && !staysOnPage(control)) return press(control);
  waitingTaps.push(control);
  if (!isBusy) sendNextTap();
});

// A control that is replaced between the press and the release gets no click, so redraws wait.
document.addEventListener("pointerdown", () => {
  document.documentElement.dataset.input = "pointer";
  const lifted = new Promise((resolve) => {
    document.onpointerup = document.onpointercancel = resolve;
  });
  fingerLifted = Promise.race([lifted.then(() => pause(TIMEOUTS.click)), pause(TIMEOUTS.finger)]);
});
document.addEventListener("click", () => (fingerLifted = Promise.resolve()), true);
document.addEventListener("keydown", () => (document.documentElement.dataset.input = "keys"));

window.addEventListener("popstate", () => (onRewound ? onRewound() : go(location.href, "back")));
history.scrollRestoration = "manual";

async function poll() {
  if (isBusy || document.hidden) return;
  if (shownUrl !== location.href) return go(location.href, "back");
  if (waitingTaps.length) return sendNextTap();
  const thisRequest = requestCount;
  try {
    const headers = { "Mjcalc-Version": version };
    const fetched = await fetchPage(shownUrl, TIMEOUTS.poll, { headers });
    await fingerLifted;
    if (thisRequest !== requestCount) return;
    showWarning(isUnsure ? messages().unsure : "");
    if (!fetched) return;
    if (page().hasAttribute("data-follows")) {
      const placeOf = (control) => ({ key: keyOf(control), box: control.getBoundingClientRect() });
      lastTap = { redraw: { at: performance.now(), places: controls().map(placeOf) } };
      return showChange(fetched);
    }
    announce(newsIn(fetched.part));
    floatNews(newsIn(fetched.part), newsIn(page()));
    version = fetched.part.dataset.version;
  } catch (error) {
    if (thisRequest === requestCount) showWarning(isUnsure ? messages().unsure : error.message);
  }
}

async function keepPolling() {
  await poll();
  setTimeout(keepPolling, POLL_INTERVAL);
}

document.addEventListener("visibilitychange", poll);
keepTiles();
keepPolling();
