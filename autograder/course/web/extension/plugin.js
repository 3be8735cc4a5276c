// The JupyterLab plugin that ties the other modules together.

import { Bar } from "./bar.js";
import { element } from "./dom.js";
import { watchNotebook } from "./notebook.js";
import { Screen } from "./screen.js";
import { ROOT, description, pageFor } from "./site.js";
import { Transfer } from "./transfer.js";
import { Work } from "./work.js";

/** Python sees the learner's files through a service worker, provided that it runs before Python starts. */
async function awaitServiceWorker(bar) {
  try {
    await navigator.serviceWorker.register(new URL("service-worker.js?enableCache=false", ROOT));
    await navigator.serviceWorker.ready;
  } catch {
    bar.warn(
      "files",
      "Python kan hier je bestanden niet lezen. Daarvoor is een adres met https nodig, en soms een gewoon venster " +
        "in plaats van een privévenster. Heb je een functie uit een eerdere les nodig? Plak die dan in een nieuwe cel.",
    );
  }
}

/** JupyterLite would open each file in a new tab, and each tab runs a Python of its own. */
function sameTabOpener(transfer) {
  return {
    async open({ prefix, path }) {
      await transfer.screen?.save();
      location.href = pageFor(path?.endsWith(".ipynb") ? "notebooks" : prefix, path);
    },
  };
}

function whenOpened(shell) {
  return new Promise((resolve) => {
    shell.currentChanged.connect(() => {
      const context = shell.currentWidget?.context;
      context?.ready.then(() => resolve(context));
    });
  });
}

/** JupyterLite opens the page's document only after this has finished. */
async function activate(app) {
  document.head.append(element("link", { rel: "stylesheet", href: new URL("style.css", import.meta.url) }));
  const { lessons } = await description();
  const work = new Work(app.serviceManager.contents);
  const bar = new Bar(lessons, { download: () => transfer.download(), load: (file) => transfer.load(file) });
  const transfer = new Transfer(work, lessons, bar);

  whenOpened(app.shell).then((context) => {
    transfer.screen = new Screen(context, work, bar);
    if (context.model.cells) watchNotebook(app.commands, context, bar, !work.isUntouched(transfer.screen.version));
  });
  const unchecked = () => bar.warn("site", "De les is niet helemaal geladen. Laad de pagina opnieuw.");
  await Promise.all([work.followSite().catch(unchecked), awaitServiceWorker(bar)]);
  return sameTabOpener(transfer);
}

export function plugin({ INotebookPathOpener }) {
  return { id: "cursus:plugin", autoStart: true, provides: INotebookPathOpener, activate };
}
