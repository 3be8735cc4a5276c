// Build elements. Whatever is passed as text stays text.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Ask in a dialog, and give the answer that was clicked. The first has the focus; Escape gives none. */
export function choose(title, body, answers) {
  const buttons = answers.map((answer, index) => element("button", { value: answer, autofocus: index === 0 }, answer));
  const form = element("form", { method: "dialog" }, ...buttons);
  const dialog = element("dialog", { className: "cursus", ariaLabel: title }, element("h2", {}, title), ...body, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
