// Controls for one value of the scene file. Each maker takes a description and `commit(value,
// gesture)`, and gives { node, show(value, usual) }. An undefined value is a key that is left out.

import { element, icon, label, slide } from "./dom.js";
import { send } from "./link.js";

const rounded = (number, digits) => Number(Number(number).toPrecision(digits));
const asVector = (value) => (typeof value === "number" ? [value, value, value] : value);

/** A field that is left alone while its user types. */
export function textField(properties, onchange, tag = "input") {
  const node = element(tag, { ...properties, spellcheck: false });
  let isTyping = false;
  node.oninput = () => (isTyping = true);
  node.onblur = () => (isTyping = false);
  node.onchange = () => {
    isTyping = false;
    onchange(node.value);
  };
  const show = (value, usual) => {
    node.placeholder = usual ?? "auto";
    if (!isTyping) node.value = value ?? "";
  };
  return { node, show };
}

function numberField(commit) {
  return textField({ type: "number", step: "any" }, (text) => commit(text ? Number(text) : undefined));
}

/** All that one pull of a slider or a colour picker sends is undone together. */
function trackGestures(input, commit) {
  let gesture;
  input.oninput = () => commit(gesture ??= `${Math.random()}`);
  input.onchange = () => (gesture = undefined);
  return () => gesture !== undefined;
}

/** With no range, the slider spans a thousandfold around the value, and centres on each new one. */
function amount({ range, isWhole }, commit) {
  const [min, max] = range ?? [-1.5, 1.5];
  const slider = element("input", { type: "range", min, max, step: isWhole ? 1 : "any", tabIndex: -1 });
  const field = numberField(commit);
  let middle = 1;
  const isPulled = trackGestures(slider, (gesture) => {
    const value = isWhole ? Number(slider.value) : rounded(range ? slider.value : middle * 10 ** slider.value, 3);
    slide(slider, slider.value);
    field.show(value);
    commit(value, gesture);
  });
  const centre = () => {
    middle = Number(field.node.value || field.node.placeholder) || 1;
    slide(slider, 0);
  };
  if (!range) slider.addEventListener("change", centre);
  const show = (value, usual) => {
    if (isPulled()) return;
    field.show(value, usual && rounded(usual, 3));
    if (range) slide(slider, value ?? usual ?? min);
    else centre();
  };
  return { node: element("div", { className: "parts" }, slider, field.node), show };
}

function vector(_, commit) {
  let present;
  const fields = [0, 1, 2].map((axis) => numberField((number) =>
    commit(present = present.with(axis, number ?? 0))));
  const show = (value, usual) => {
    present = asVector(value ?? usual ?? 0);
    fields.forEach((field, axis) => field.show(asVector(value)?.[axis], asVector(usual)?.[axis]));
  };
  return { node: element("div", { className: "parts" }, ...fields.map(({ node }) => node)), show };
}

const encodeSrgb = (linear) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const decodeSrgb = (coded) => (coded <= 0.04045 ? coded / 12.92 : ((coded + 0.055) / 1.055) ** 2.4);

/** A colour that is brighter than white keeps its strength. */
function color(_, commit) {
  const node = element("input", { type: "color" });
  let strength = 1;
  const isPulled = trackGestures(node, (gesture) => commit(
    node.value.match(/\w\w/g).map((hex) => rounded(strength * decodeSrgb(parseInt(hex, 16) / 255), 3)),
    gesture));
  const show = (value, usual) => {
    if (isPulled()) return;
    const channels = asVector(value ?? usual);
    strength = Math.max(...channels, 1);
    const bytes = channels.map((channel) => Math.round(255 * encodeSrgb(channel / strength)));
    node.value = `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  };
  return { node, show };
}

function toggle(_, commit) {
  const node = element("input", { type: "checkbox", onchange: () => commit(node.checked) });
  return { node, show: (value, usual) => (node.checked = String(value ?? usual) === "true") };
}

function choice({ choices }, commit) {
  const options = choices.map((name) => new Option(name.replaceAll("_", " "), name));
  const node = element("select", { onchange: () => commit(node.value) }, ...options);
  return { node, show: (value, usual) => (node.value = value ?? usual) };
}

const number = (_, commit) => numberField(commit);
const text = (_, commit) => textField({ type: "text" }, (value) => commit(value || undefined));

const MAKERS = { amount, choice, color, number, text, toggle, vector };

/** A named control for the key at `path`, with a button that takes the key out. */
export function makeRow(description, path) {
  const commit = (value, gesture) => send({ do: "set", path, value, gesture });
  const control = MAKERS[description.kind](description, commit);
  const name = description.name ?? path.at(-1).replaceAll("_", " ");
  const reset = element("button", { title: "Back to the default", onclick: () => commit() }, icon("reset"));
  const node = element("div", { className: "row", title: description.help ?? "" }, label(name), control.node, reset);
  node.dataset.key = path.at(-1);
  for (const input of node.querySelectorAll("input, select")) input.ariaLabel = name;
  const show = (value, usual, isGiven = value !== undefined) => {
    node.classList.toggle("given", isGiven);
    control.show(value, usual);
  };
  return { node, show };
}

export function makeSection(title, nodes, open = true) {
  return element("details", { open }, element("summary", {}, title), ...nodes);
}
