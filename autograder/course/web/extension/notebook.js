// A notebook's Python lives as long as its page. Keep what the learner sees in step with that.

import { PYTHON_FAILED } from "./site.js";

const STARTING = "Python wordt geladen…";
const STATES = { idle: "Python is klaar", busy: "Python is bezig…", dead: "Python is gestopt" };
const RUN_AGAIN = "Voer de cellen opnieuw uit, van boven af.";

function showState(session, bar) {
  const failures = new BroadcastChannel(PYTHON_FAILED);
  const show = () => (bar.state = STATES[session.kernelDisplayStatus] ?? STARTING);
  session.statusChanged.connect(show);
  session.connectionStatusChanged.connect(show);
  show();

  failures.onmessage = () => {
    if (session.kernelDisplayStatus in STATES) return; // It was another tab's.
    bar.state = STATES.dead;
    bar.warn(
      "python",
      "Python kon niet worden geladen. Controleer je internetverbinding en laad de pagina opnieuw. " +
        "Blijft het misgaan? Vertel het je docent. Je werk kun je wel downloaden.",
    );
  };
}

/** On a plain host nothing can interrupt Python, but it can be replaced. */
function restartOnInterrupt(commands, session, bar) {
  commands.commandExecuted.connect((_, { id }) => {
    if (id !== "notebook:interrupt-kernel" || session.kernelDisplayStatus !== "busy") return;
    bar.tell("run again", `De cel is gestopt en Python begint opnieuw. Je tekst en code staan er nog. ${RUN_AGAIN}`);
    session.restartKernel();
  });
}

/** Outputs of an earlier visit would suggest that their cells have run, and their sliders are dead. */
function clearOutputs(notebook) {
  for (const cell of notebook.cells) {
    if (cell.type === "code") cell.clearExecution();
  }
}

export function watchNotebook(commands, context, bar, isResumed) {
  showState(context.sessionContext, bar);
  restartOnInterrupt(commands, context.sessionContext, bar);
  clearOutputs(context.model);
  if (isResumed) bar.tell("run again", `Je werk staat er nog. ${RUN_AGAIN}`);
  commands.commandExecuted.connect((_, { id }) => {
    if (/^notebook:.*run/.test(id)) bar.withdraw("run again");
  });
}
