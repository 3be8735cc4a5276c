// The bar above every page: the lessons, the state of Python, the learner's work, and messages.

import { element } from "./dom.js";
import { ROOT, pageFor } from "./site.js";

export class Bar {
  #state = element("span", { className: "toestand", role: "status" });
  #messages = element("div", { role: "alert" });
  #byTopic = new Map();

  /** `actions` has the functions `download()` and `load(file)`. */
  constructor(lessons, actions) {
    const open = new URLSearchParams(location.search).get("path");
    const links = lessons.map(({ number, title, file }) => {
      const ariaCurrent = file === open ? "page" : null;
      return element("a", { href: pageFor("notebooks", file), title, ariaCurrent }, `Les ${number}`);
    });
    if (open && !lessons.some(({ file }) => file === open)) links.push(element("a", { ariaCurrent: "page" }, open));
    const nav = element("nav", { ariaLabel: "Lessen" }, element("a", { href: ROOT }, "Start"), ...links);

    const picker = element("input", { type: "file", accept: ".zip,.ipynb,.py", hidden: true });
    picker.onchange = async () => {
      await this.#attempt("Laden", () => actions.load(picker.files[0]));
      picker.value = ""; // so that the same file can be chosen again
    };
    const download = () => this.#attempt("Downloaden", actions.download);
    const work = element(
      "div",
      { className: "werk" },
      element("span", {}, "Je werk staat alleen in deze browser."),
      element("button", { className: "eerst", onclick: download }, "Download je werk"),
      element("button", { onclick: () => picker.click() }, "Laad je werk"),
      picker,
    );

    const row = element("div", { className: "rij" }, nav, this.#state, work);
    const header = element("header", { className: "cursus" }, row, this.#messages);
    document.body.prepend(header);
    // JupyterLab lays itself out anew only when the window changes size.
    new ResizeObserver(() => window.dispatchEvent(new Event("resize"))).observe(header);
  }

  async #attempt(what, action) {
    try {
      await action();
    } catch (error) {
      this.warn("transfer", `${what} is niet gelukt. De browser meldt: ${error.message}`);
    }
  }

  set state(text) {
    this.#state.textContent = text;
  }

  /** A message stays until it is closed or withdrawn, or the next one on its topic comes. */
  tell(topic, text, className = "") {
    this.withdraw(topic);
    const close = element("button", { onclick: () => this.withdraw(topic) }, "Sluit");
    this.#byTopic.set(topic, element("p", { className }, element("span", {}, text), close));
    this.#messages.append(this.#byTopic.get(topic));
  }

  warn(topic, text) {
    this.tell(topic, text, "mis");
  }

  withdraw(topic) {
    this.#byTopic.get(topic)?.remove();
  }
}
