// JupyterLite's kernel takes this module for Pyodide. It starts the real one, and adds the course's packages.

import { PYTHON_FAILED, ROOT, description, fetchFresh } from "./site.js";

const IPYTHON_SETTINGS = { InteractiveShellApp: { extensions: ["cursus_kernel.extension"] } };

async function start(options) {
  const { pyodide: address, packages } = await description();
  const indexURL = new URL(address, ROOT).href;
  const [real, archive] = await Promise.all([import(`${indexURL}pyodide.mjs`), fetchFresh("python.zip")]);
  const pyodide = await real.loadPyodide({ ...options, indexURL, packages });

  // A package that does not arrive is no error to Pyodide.
  pyodide.runPython("import micropip, IPython, jinja2");

  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });
  pyodide.FS.mkdirTree("/etc/ipython");
  pyodide.FS.writeFile("/etc/ipython/ipython_config.json", JSON.stringify(IPYTHON_SETTINGS));
  return pyodide;
}

export async function loadPyodide(options) {
  try {
    return await start(options);
  } catch (error) {
    new BroadcastChannel(PYTHON_FAILED).postMessage(String(error));
    throw error;
  }
}
