// Keeps the page up with the fight, and sends its forms. The server draws everything.

const SILENCE = 12000;
const RETRY = 2000;
const OUT_OF_TOUCH = "Out of touch with the GM. Trying again…";
const ENDED = "This link has ended. Ask the GM for the new one.";
const main = document.querySelector("main");
let stream, watchdog, toastTimer;
let sending = false;
let over = false;

function say(id, text) {
  const line = document.getElementById(id);
  line.textContent = text;
  line.hidden = !text;
}

function toast(text) {
  say("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(say, 6000, "toast", "");
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

// Changes a node in place, so that an open form keeps its focus and whatever is half typed in it.
function morph(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  for (const { name } of [...node.attributes]) {
    if (name !== "open" && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const old = grouped(node.childNodes);
  const pairs = [...wanted.childNodes].map((child) => [old.get(identity(child))?.shift(), child]);
  for (const spare of [...old.values()].flat()) spare.remove();
  let next = node.firstChild;
  for (const [kept, child] of pairs) {
    if (kept) morph(kept, child);
    if (kept && kept === next) next = next.nextSibling;
    else node.insertBefore(kept ?? child, next);
  }
}

function grouped(nodes) {
  const groups = new Map();
  for (const node of nodes) groups.set(identity(node), [...(groups.get(identity(node)) ?? []), node]);
  return groups;
}

function dropBlanks(node) {
  for (const child of [...node.childNodes]) {
    if (child.nodeType === Node.TEXT_NODE && /^\s*\n\s*$/.test(child.data)) child.remove();
    else dropBlanks(child);
  }
  return node;
}

function draw(html) {
  const before = main.dataset.call;
  // Blank text between the elements would have them moved about, and moving one takes its focus.
  morph(dropBlanks(main), dropBlanks(new DOMParser().parseFromString(html, "text/html").querySelector("main")));
  // On a TV the order scrolls by itself, to keep whoever is up in view.
  const [order, up] = [document.getElementById("order"), main.querySelector(".up")];
  if (up) order.scrollTop = up.offsetTop - order.offsetTop - order.clientHeight / 3;
  const call = main.dataset.call;
  document.title = call ? `${call} · Affray` : "Affray";
  if (call && call !== before) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
    scrollTo({ top: 0 });
  }
}

function heard() {
  say("touch", "");
  main.inert = false;
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, SILENCE, OUT_OF_TOUCH);
}

function lost(why) {
  stream.close();
  say("touch", why);
  main.inert = true;
  clearTimeout(watchdog);
  if (!over) watchdog = setTimeout(connect, RETRY);
}

function connect() {
  stream?.close();
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, SILENCE, OUT_OF_TOUCH);
  stream = new EventSource("events");
  stream.onmessage = (event) => {
    draw(event.data);
    heard();
  };
  stream.addEventListener("beat", heard);
  stream.addEventListener("over", () => {
    over = true;
    lost(ENDED);
  });
  // It is closed only if the server answered, and refused.
  stream.onerror = () => lost(stream.readyState === EventSource.CLOSED ? ENDED : OUT_OF_TOUCH);
}

addEventListener("submit", async (event) => {
  event.preventDefault();
  if (sending) return;
  const form = event.target;
  const body = new URLSearchParams(new FormData(form));
  body.set("do", event.submitter.value);
  body.set("stamp", main.dataset.stamp);
  sending = true;
  try {
    const reply = await fetch("send", { method: "POST", body, signal: AbortSignal.timeout(SILENCE) });
    toast(await reply.text());
    if (reply.ok) {
      for (const open of document.querySelectorAll("details[open]")) open.open = false;
    }
  } catch {
    toast("That may not have reached the GM. Look at the log before you send it again.");
  } finally {
    sending = false;
  }
});

// Closing a form clears it, which is the only way to unpick a lone target.
addEventListener("toggle", ({ target }) => target.open || target.querySelector("form")?.reset(), true);
addEventListener("offline", () => over || lost(OUT_OF_TOUCH));
// A phone that has slept may hold a connection that looks open and is not.
document.addEventListener("visibilitychange", () => document.hidden || over || connect());
connect();
