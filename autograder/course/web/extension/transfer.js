// Work leaves the browser as a zip, and comes back from one.

import { choose, element } from "./dom.js";
import { Version, isWorkFile } from "./work.js";
import { unzip, zip } from "./zip.js";

const ZIP_NAME = "mijn-werk.zip";
const NOT_WORK = /(^|\/)(\.|__MACOSX\/|leshulp\/)/; // what else a zip of a whole folder holds

const names = (versions) => versions.map((version) => version.path).join(", ");

/** The cells that the other version does not have, with the lines marked that it does not have either. */
function difference(title, version, other) {
  const cells = version.typed.filter((text) => !other.typed.includes(text));
  const otherLines = new Set(other.typed.flatMap((text) => text.split("\n")));
  const lines = cells.join("\n\n").split("\n");
  const shown = lines.map((line) => element(otherLines.has(line) ? "span" : "mark", {}, `${line}\n`));
  const text = element("pre", { tabIndex: 0 }, ...(cells.length ? shown : ["(niets wat de andere versie mist)"]));
  return element("section", {}, element("h3", {}, title), text);
}

export class Transfer {
  screen; // stays undefined on the page that lists the files

  constructor(work, lessons, bar) {
    this.work = work;
    this.lessons = lessons;
    this.bar = bar;
  }

  /** What is on the screen counts, also if it could not be saved. */
  async #current(path) {
    const shown = this.screen?.version;
    return shown?.path === path ? shown : this.work.read(path);
  }

  /** An untouched lesson stays out: handed in, it would replace an answer that was handed in before. */
  async download() {
    await this.screen?.catchUp();
    const paths = await this.work.paths();
    const versions = await Promise.all(paths.map((path) => this.#current(path)));
    const touched = versions.filter((version) => !this.work.isUntouched(version));
    if (!touched.length) {
      this.bar.tell("transfer", "Er is nog niets om te downloaden: je hebt in deze browser nog niets ingevuld.");
      return;
    }
    element("a", { href: URL.createObjectURL(zip(touched)), download: ZIP_NAME }).click();
    this.bar.tell("transfer", `In ${ZIP_NAME} zit: ${names(touched)}. Dat bestand kun je inleveren.`);
  }

  /** A lesson goes to its own place, also from a folder or as "01_les (1).ipynb". Its neighbours move with it. */
  #placed(entries) {
    const lessonAt = (path) => this.lessons.find(({ file }) => file === path.split("/").pop().replace(/ ?\(\d+\)/, ""));
    const folder = entries.find(({ path }) => lessonAt(path))?.path.replace(/[^/]*$/, "") ?? "";
    return entries.map(({ path, read }) => {
      const within = path.startsWith(folder) ? path.slice(folder.length) : path;
      return { path: within.includes("/") ? within : (lessonAt(within)?.file ?? within), read };
    });
  }

  async #versionsIn(file) {
    const loose = { path: file.name, read: () => file.text() };
    const entries = /\.zip$/i.test(file.name) ? unzip(await file.arrayBuffer()) : [loose];
    const wanted = this.#placed(entries.filter(({ path }) => isWorkFile(path) && !NOT_WORK.test(path)));
    const versions = await Promise.all(wanted.map(async ({ path, read }) => Version.fromText(path, await read())));
    return versions.filter((version) => !this.work.isUntouched(version));
  }

  /** Clocks cannot tell which version the learner wants, so they see where the two differ. */
  async #mayReplace(here, incoming) {
    const body = [
      element("p", {}, `In deze browser staat al ander werk in ${here.path}. Wat je vervangt, ben je kwijt.`),
      element("div", {}, difference("In deze browser", here, incoming), difference("In het bestand", incoming, here)),
    ];
    const replace = "Vervang door het bestand";
    return (await choose("Welke versie wil je houden?", body, ["Houd wat hier staat", replace])) === replace;
  }

  async load(file) {
    const versions = await this.#versionsIn(file).catch(() => undefined);
    if (!versions?.length) {
      const cause = versions ? "bevat geen ingevuld notebook" : "is beschadigd";
      this.bar.warn("transfer", `${file.name} ${cause}. Er is niets veranderd. Kies de zip die je hebt gedownload.`);
      return;
    }

    await this.screen?.save();
    await this.screen?.catchUp();
    const loaded = [];
    const kept = [];
    for (const incoming of versions) {
      const here = await this.#current(incoming.path);
      const clashes = here && !this.work.isUntouched(here) && !here.sameAs(incoming);
      if (clashes && !(await this.#mayReplace(here, incoming))) {
        kept.push(incoming);
        continue;
      }
      await this.work.write(incoming.withoutOutputs());
      if (incoming.path === this.screen?.version.path) await this.screen.reread();
      loaded.push(incoming);
    }
    const report = [loaded.length && `Geladen: ${names(loaded)}.`, kept.length && `Niet vervangen: ${names(kept)}.`];
    this.bar.tell("transfer", report.filter(Boolean).join(" "));
  }
}
