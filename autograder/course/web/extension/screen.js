// The document that this tab shows. It is saved as the learner types.

import { Version } from "./work.js";

const PAUSE_MS = 300;
const PAUSE_AFTER_FAILURE_MS = 60_000; // JupyterLab shows a dialog at each failure.

export class Screen {
  #context;
  #saved;
  #timer;
  #pause = PAUSE_MS;
  #saving = Promise.resolve();

  /** `context` is JupyterLab's handle on an open document. */
  constructor(context, work, bar) {
    this.#context = context;
    this.work = work;
    this.bar = bar;
    this.#saved = this.version;

    context.model.contentChanged.connect(() => {
      this.#timer ??= setTimeout(() => this.save(), this.#pause);
    });
    document.addEventListener("visibilitychange", () => this.save());
    window.addEventListener("focus", () => this.catchUp());
    window.addEventListener("beforeunload", (event) => {
      if (this.#isSaved) return;
      this.save();
      event.preventDefault();
    });
  }

  get version() {
    const { path, model } = this.#context;
    return new Version(path, model.cells ? model.toJSON() : model.toString());
  }

  get #isSaved() {
    return this.version.sameAs(this.#saved);
  }

  /** One save at a time, and only for typing: merely opening a lesson in a second tab must not clash with the first. */
  save() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#saving = this.#saving.then(() => this.#saveIfChanged());
    return this.#saving;
  }

  async #saveIfChanged() {
    if (this.#isSaved) return;
    const version = this.version;
    try {
      await this.#context.save();
      this.#saved = version;
      this.#pause = PAUSE_MS;
      this.bar.withdraw("saving");
    } catch {
      this.#pause = PAUSE_AFTER_FAILURE_MS;
      this.bar.warn("saving", "Je laatste wijzigingen zijn niet bewaard. Download je werk voor je deze pagina sluit.");
    }
  }

  /** Take over what another tab has saved, unless there is typing here to lose. */
  async catchUp() {
    await this.#saving;
    const before = this.#saved;
    const stored = await this.work.read(this.#context.path);
    const typedMeanwhile = !this.version.sameAs(before);
    if (stored && !stored.sameAs(before) && !typedMeanwhile) await this.reread();
  }

  /** Show what is stored now. */
  async reread() {
    await this.#context.revert();
    this.#saved = this.version;
  }
}
