// JupyterLite asks an extension for its modules through this object. A bundler usually writes it;
// with this one the modules beside it need no build.
(() => {
  const here = document.currentScript.src;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cursus = {
    init(shared) {
      this.shared = shared;
    },
    async get(name) {
      const [application] = Object.values(this.shared["@jupyter-notebook/application"]);
      const module = await import(new URL(name, here));
      const plugin = module.plugin((await application.get())());
      return () => plugin;
    },
  };
})();
