// Building the page. Strings become text nodes, so that users' text stays text.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected"]);
const TOAST_TIME = { good: 4000, bad: 9000 }; // ms

function build(element, classes, attributes, children) {
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") {
      for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    } else if (PROPERTIES.has(name)) element[name] = value ?? "";
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** h("button.primary", {onclick}, "Save"). `style` takes an object. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, attributes, children);
}

/** The same, for SVG elements. */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, attributes, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  return build(element, [], {}, children);
}

let ids = 0;
export const newId = () => `id-${++ids}`;

/** A control with its label, and any help beneath it. */
export function field(label, control, help) {
  control.id ||= newId();
  const hint = help && h("p.help", { id: newId() }, help);
  if (hint) control.setAttribute("aria-describedby", hint.id);
  return h(".field", {}, h("label", { for: control.id }, label), control, hint);
}

/** Gives a role=tablist its clicks and arrow keys. */
export function tabs(list, onChoose) {
  const all = [...list.querySelectorAll("[role=tab]")];
  function select(index) {
    all.forEach((tab, place) => {
      tab.setAttribute("aria-selected", place === index);
      tab.tabIndex = place === index ? 0 : -1;
    });
  }
  all.forEach((tab, index) => {
    tab.addEventListener("click", () => {
      select(index);
      onChoose(index);
    });
    tab.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      const next = all.at(to % all.length);
      next.focus();
      next.click();
    });
  });
  return { select };
}

export const capitalised = (text) => String(text).replace(/^./, (first) => first.toUpperCase());

/** A message of the command line's, as a sentence whose `quoted` parts are set as code. */
export function sentence(message) {
  const text = /^[a-z]+ /.test(message) ? capitalised(message) : message;
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

export function toast(message, tone = "good") {
  const note = h(`.toast.${tone}`, {}, sentence(message));
  document.getElementById("toasts").append(note);
  setTimeout(() => note.remove(), TOAST_TIME[tone]);
}

/** A modal dialog, open at once. Escape closes it, and closing removes it. */
export function dialog(title, ...children) {
  const heading = h("h2", { id: newId() }, title);
  const close = h("button.quiet.icon", { "aria-label": "Close", onclick: () => box.close() }, "×");
  const box = h(
    "dialog",
    { "aria-labelledby": heading.id, onclose: () => box.remove() },
    h("header", {}, heading, close),
    children,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** Gives the label of the button that was pressed, or "". The last is the main one. */
export function ask(title, message, labels) {
  const buttons = labels.map((label, index) => {
    const isMain = index === labels.length - 1;
    const attributes = { autofocus: isMain, onclick: () => box.close(label) };
    return h(isMain ? "button.primary" : "button", attributes, label);
  });
  const box = dialog(title, h("p", {}, message), h("footer", {}, buttons));
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));
}

/** Lets files be dropped on an element. */
export function takeDrops(element, onFiles) {
  element.addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (event.defaultPrevented || !event.dataTransfer.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
  return element;
}

/** A place to drop files, which is also a button that opens the file chooser. */
export function dropZone(label, { accept, multiple = false }, onFiles) {
  const input = h("input", { type: "file", accept, multiple, hidden: true });
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) onFiles(files);
  });
  const button = h("button.drop", { type: "button", onclick: () => input.click() }, label);
  return takeDrops(h(".drop-zone", {}, button, input), onFiles);
}
