// Sends each change to the server, one at a time, and shows what came of it. The server decides everything.
const UNREACHABLE = "‘cursus beoordeel’ is gestopt of niet bereikbaar.";
const lists = document.getElementById("lists");
const unsaved = document.getElementById("unsaved");
const lastSent = new WeakMap(); // per field, the text that was last offered for saving
let queue = Promise.resolve();
let underWay = 0;

const outputOf = form => form.querySelector("output") ?? form.closest("[data-card]").querySelector(":scope > output");
const isEdited = field => field.value !== field.defaultValue;
const withName = (root, kind, name) => root.querySelector(`[data-${kind}="${CSS.escape(name)}"]`);

function tell(output, state, message) {
  output.className = state;
  output.value = message;
  const failures = document.querySelectorAll("output.failed").length;
  unsaved.hidden = !failures;
  unsaved.textContent = `${failures} niet opgeslagen`;
}

function showProgress() {
  const bar = document.querySelector("progress");
  if (!bar) return;
  const all = document.querySelectorAll(".reply").length;
  const done = all - document.querySelectorAll("[data-waiting]").length;
  bar.value = done;
  document.getElementById("progress").textContent = `${done} van de ${all} beoordeeld`;
}

// A field that is being edited keeps its text, and what that text was typed over.
function renewField(form, fresh, sent) {
  const field = form.elements.text;
  const wasSaved = form === sent.form && !sent.other;
  const keepsText = wasSaved ? field.value !== sent.text : isEdited(field);
  const { defaultValue, placeholder } = fresh.elements.text;
  if (form === sent.form && sent.other) {
    // Refused. The text stays, Escape gives the other window's value, and Enter replaces that.
    form.dataset.other = sent.other;
    Object.assign(field, { defaultValue, value: field.value });
    return;
  }
  if (keepsText && !wasSaved) return;
  Object.assign(form.dataset, fresh.dataset);
  delete form.dataset.other;
  field.placeholder = placeholder;
  if (!wasSaved && field.defaultValue !== defaultValue) tell(outputOf(form), "", "");
  const text = keepsText ? field.value : defaultValue;
  field.defaultValue = defaultValue;
  if (field.value !== text) field.value = text;
  if (!keepsText) lastSent.delete(field);
}

function renew(html, sent) {
  const cards = new DOMParser().parseFromString(html, "text/html");
  for (const fresh of cards.querySelectorAll("[data-card]")) {
    const card = withName(document, "card", fresh.dataset.card);
    if (!card) continue;
    for (const part of [...card.querySelectorAll("[data-part]"), ...document.querySelectorAll("header [data-part]")]) {
      const next = withName(fresh, "part", part.dataset.part);
      if (next && !next.isEqualNode(part)) part.replaceWith(next);
    }
    for (const form of card.querySelectorAll("[data-field]")) {
      const next = withName(fresh, "field", form.dataset.field);
      if (next) renewField(form, next, sent);
    }
  }
  showProgress();
}

async function post(request) {
  try {
    const response = await fetch("/opslaan", { method: "POST", body: JSON.stringify(request) });
    return await response.json();
  } catch {
    return { state: "failed", message: `Niet opgeslagen: ${UNREACHABLE}` };
  }
}

function save(form, text) {
  const output = outputOf(form);
  const change = JSON.parse(form.dataset.change); // It names the work that is in view now.
  const overruled = form.dataset.other; // another window's value, once the page has shown it
  if (form.dataset.field) lastSent.set(form.elements.text, text);
  tell(output, "sending", "Opslaan…");
  underWay += 1;
  queue = queue.then(async () => {
    const answer = await post({ change, text, seen: overruled ?? form.dataset.seen });
    underWay -= 1;
    if (answer.cards) renew(answer.cards, { form, text, other: answer.other });
    tell(output, answer.state, answer.message);
    if (answer.state !== "failed") showLists();
  });
}

function move(field, step) {
  const round = field.closest("[data-round]");
  const stops = round.dataset.round === "comments" ? "textarea" : ".score input";
  const fields = [...round.querySelectorAll(stops)].filter(other => !other.closest("[hidden], .lesson:not([open])"));
  const lies = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const beyond = fields.filter(other => field.compareDocumentPosition(other) & lies);
  const next = beyond.at(step > 0 ? 0 : -1);
  if (next) visit(next);
  else if (step > 0) document.getElementById("onward")?.focus();
}

function visit(field) {
  field.focus({ preventScroll: true });
  if (field.matches("input")) field.select();
  const reply = field.closest(".reply");
  if (reply) reply.scrollIntoView({ block: reply.offsetHeight > innerHeight * 0.7 ? "start" : "center" });
  else field.scrollIntoView({ block: "nearest" });
}

// Only to keep the cursor on a slip. The server refuses it, and says why.
function looksPossible(field) {
  const points = Number(field.value.replace(",", "."));
  return field.matches("textarea") || (points >= 0 && points <= Number(field.form.dataset.maximum));
}

addEventListener("keydown", event => {
  const field = event.target;
  if (!field.form?.dataset.field || event.isComposing) return;
  if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    if (event.repeat) return;
    if (field.value || isEdited(field) || lastSent.has(field)) save(field.form, field.value);
    if (looksPossible(field)) move(field, 1);
    else field.select();
  } else if (field.matches("input") && ["ArrowUp", "ArrowDown"].includes(event.key)) {
    event.preventDefault();
    move(field, event.key === "ArrowUp" ? -1 : 1);
  } else if (event.key === "Escape" && outputOf(field.form).className !== "sending") {
    field.value = field.defaultValue;
    lastSent.delete(field);
    tell(outputOf(field.form), "", "");
  }
});

addEventListener("input", ({ target: field }) => {
  if (field.form?.dataset.field && outputOf(field.form).className === "saved") tell(outputOf(field.form), "", "");
});

addEventListener("focusout", ({ target: field }) => {
  if (!field.form?.dataset.field) return;
  if (field.matches("input") && !document.hasFocus()) return; // A look at another window does not finish a score.
  if (field.value !== (lastSent.get(field) ?? field.defaultValue)) save(field.form, field.value);
});

addEventListener("submit", event => {
  event.preventDefault();
  save(event.target, (event.target.elements.text ?? event.submitter).value);
});

addEventListener("beforeunload", event => {
  const fields = [...document.querySelectorAll("[data-field] [name=text]")];
  if (underWay || fields.some(isEdited)) event.preventDefault();
});

unsaved.addEventListener("click", () => {
  const output = document.querySelector("output.failed");
  output.closest("details")?.setAttribute("open", "");
  output.scrollIntoView({ block: "center" });
  output.form?.elements.text.focus();
});

async function showLists() {
  const response = await fetch("/lijst").catch(() => null);
  const html = response?.ok ? await response.text() : `<p class="box">${UNREACHABLE} Er wordt nu niets opgeslagen.</p>`;
  if (html !== lists.shown) lists.innerHTML = lists.shown = html;
}

setInterval(showLists, 1000);
showProgress();
const first = document.querySelector(".reply:has([data-waiting]) input, [data-round=comments] textarea");
first?.focus({ preventScroll: true });
if (first?.matches("input")) first.select();
