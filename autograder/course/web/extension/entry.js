// JupyterLite asks an extension for its modules through this object. A bundler usually writes it;
// with this one the modules beside it need no build.
(() => {
  const here = document.currentScript.src;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cursus = {
    init() {},
    async get(name) {
      const module = await import(new URL(name, here));
      return () => module.default;
    },
  };
})();
