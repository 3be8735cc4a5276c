// The site that these modules are part of.

export const ROOT = new URL("../../", import.meta.url);
export const PYTHON_FAILED = `cursus: Python failed at ${ROOT}`; // a channel from the kernel's worker to the page

/** Asks the host whether the file has changed, which also renews the browser's copy for JupyterLite. */
export async function fetchFresh(path) {
  const response = await fetch(new URL(path, ROOT), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** The lessons, and where Python comes from. */
export async function description() {
  return (await fetchFresh("site.json")).json();
}

/** The address at which an app, such as "notebooks", shows a file. */
export function pageFor(app, path) {
  const page = new URL(`${app}/index.html`, ROOT);
  if (path) page.searchParams.set("path", path);
  return page.href;
}
