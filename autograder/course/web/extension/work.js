// The learner's work: the notebooks and .py files in this browser that are not as the site gave them.
// JupyterLite shows a file that is stored in the browser in place of the site's file of that name.

import { ROOT, fetchFresh } from "./site.js";

const isNotebook = (path) => path.endsWith(".ipynb");
export const isWorkFile = (path) => isNotebook(path) || path.endsWith(".py");
const givenKey = (path) => `cursus: last given at ${ROOT}${path}`;

/** One version of a file. Its content is a notebook's JSON, or text. */
export class Version {
  constructor(path, content, changed = new Date()) {
    this.path = path;
    this.content = content;
    this.changed = changed;
    // What a person typed. Outputs, metadata and empty cells come from merely running a notebook.
    const texts = isNotebook(path) ? content.cells.map((cell) => [cell.source].flat().join("")) : [content];
    this.typed = texts.filter((text) => text.trim());
  }

  /** Throws if the text should be a notebook and is not. */
  static fromText(path, text) {
    return new Version(path, isNotebook(path) ? JSON.parse(text) : text);
  }

  get text() {
    return isNotebook(this.path) ? JSON.stringify(this.content, null, 1) + "\n" : this.content;
  }

  get fingerprint() {
    return JSON.stringify(this.typed);
  }

  /** Outputs from elsewhere can hold scripts, and belong to a Python that is gone. */
  withoutOutputs() {
    if (!isNotebook(this.path)) return this;
    const cleared = (cell) => (cell.cell_type === "code" ? { ...cell, outputs: [], execution_count: null } : cell);
    return new Version(this.path, { ...this.content, cells: this.content.cells.map(cleared) });
  }

  sameAs(other) {
    return this.fingerprint === other?.fingerprint;
  }
}

export class Work {
  #contents;

  /** `contents` is JupyterLite's manager of files. */
  constructor(contents) {
    this.#contents = contents;
  }

  /** Forget each stored file that is still as an earlier build gave it, so that this build's shows. */
  async followSite() {
    const listing = await (await fetchFresh("api/contents/all.json")).json();
    const paths = listing.content.map((file) => file.path).filter(isWorkFile);
    await Promise.all(paths.map((path) => this.#follow(path)));
  }

  async #follow(path) {
    const response = await fetchFresh(`files/${encodeURIComponent(path)}`);
    const given = Version.fromText(path, await response.text());
    if (this.isUntouched(given)) return; // This build gives the same as the last one.

    const stored = await this.read(path);
    if (stored && this.isUntouched(stored)) await this.#contents.delete(path);
    localStorage.setItem(givenKey(path), given.fingerprint);
  }

  isUntouched(version) {
    return version.fingerprint === localStorage.getItem(givenKey(version.path));
  }

  /** Undefined if there is no such file. */
  async read(path) {
    const format = isNotebook(path) ? "json" : "text";
    try {
      const file = await this.#contents.get(path, { content: true, format });
      return new Version(path, file.content, new Date(file.last_modified));
    } catch (error) {
      if (error.response?.status === 404) return undefined;
      throw error;
    }
  }

  async write({ path, content }) {
    const folders = path.split("/").slice(0, -1);
    for (let depth = 1; depth <= folders.length; depth++) {
      await this.#contents.save(folders.slice(0, depth).join("/"), { type: "directory", format: "json" });
    }
    const kind = isNotebook(path) ? { type: "notebook", format: "json" } : { type: "file", format: "text" };
    await this.#contents.save(path, { ...kind, content });
  }

  async paths(folder = "") {
    const found = [];
    for (const file of (await this.#contents.get(folder, { content: true })).content) {
      if (file.type === "directory") found.push(...(await this.paths(file.path)));
      else if (isWorkFile(file.path)) found.push(file.path);
    }
    return found.sort();
  }
}
