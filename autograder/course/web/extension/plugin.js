// The JupyterLab plugin that ties the other modules together.

import { Bar } from "./bar.js";
import { element } from "./dom.js";
import { watchNotebook } from "./notebook.js";
import { Screen } from "./screen.js";
import { ROOT, addressOf, description } from "./site.js";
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

/** A link to a lesson opens in this tab: each further tab would run a Python of its own. */
function followLinks(transfer, work, bar) {
  const follow = async (event) => {
    const link = event.target.closest(".cursus nav a, .jp-RenderedMarkdown a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const notebook = link.href.startsWith(ROOT) || link.href.startsWith("blob:") ? notebookOf(link) : undefined;
    if (!notebook && !link.closest("nav")) return;
    event.preventDefault();
    event.stopPropagation();
    if (notebook && !(await work.read(notebook))) {
      bar.tell("link", "Die les staat nog niet op deze site.");
      return;
    }
    await transfer.screen?.save();
    location.href = notebook ? addressOf(notebook) : link.href;
  };
  document.addEventListener("click", follow, { capture: true });
}

function notebookOf(link) {
  return link.href.match(/[^/=]+\.ipynb/)?.[0];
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
  followLinks(transfer, work, bar);

  whenOpened(app.shell).then((context) => {
    transfer.screen = new Screen(context, bar);
    if (context.model.cells) watchNotebook(app.commands, context, bar, !work.isUntouched(transfer.screen.version));
  });
  await Promise.all([work.followSite(), awaitServiceWorker(bar)]);
}

export default { id: "cursus:plugin", autoStart: true, activate };
