// The keys of the selected entry.

import { makeRow, makeSection, textField } from "./controls.js";
import { element, find, icon, label } from "./dom.js";
import { nameOf, pathOf, valueAt } from "./entries.js";
import { SECTIONS } from "./fields.js";
import { complain, follow, send } from "./link.js";

// The controls are made anew only when their layout changes, so that they keep the focus.
let shown = { layout: "" };

function makeSource(path) {
  return textField({ ariaLabel: "JSON" }, (text) => {
    try {
      send({ do: "set", path, value: JSON.parse(text) });
    } catch (error) {
      complain(error.message);
    }
  }, "textarea");
}

function build({ list, index }, path, sections) {
  const title = label("", "h3");
  const onclick = () => send({ do: "remove", list, index });
  const remove = element("button", { id: "remove", title: "Remove (Delete)", onclick }, icon("remove"));
  const source = makeSource(path);
  const groups = sections.map(([, fields]) => fields.map((field) => makeRow(field, [...path, ...field.key])));
  find("inspector").replaceChildren(
    element("div", { className: "heading" }, icon(list), title, remove),
    ...sections.map(([name], which) => makeSection(name, groups[which].map(({ node }) => node))),
    makeSection("JSON", [source.node], false));
  return { title, remove, source, rows: groups.flat() };
}

const printJson = (entry) => JSON.stringify(entry, null, 2)
  .replace(/\[\n[-+.,\de\s]*\]/g, (numbers) => `[${JSON.parse(numbers).join(", ")}]`);

function showNothing() {
  shown = { layout: "" };
  find("inspector").replaceChildren(
    element("p", { className: "hint" }, "Click something in the picture or in the list."),
    element("p", { className: "hint" }, "Drag to orbit, Shift-drag to pan, and fly with W A S D."));
}

// A message may be the refusal of an edit, after which the controls go back.
follow(["scene", "selection", "messages"], ({ scene, selection }) => {
  if (!scene || !selection) return showNothing();
  const { list, index } = selection;
  const path = pathOf(scene, list, index);
  const present = valueAt(scene, path);
  if (!present && list !== "camera" && list !== "sky") return showNothing();
  const entry = present ?? {};
  const sections = Object.entries(SECTIONS[list](entry, selection));
  const fields = sections.flatMap(([, some]) => some);
  const layout = JSON.stringify([path, fields.map(({ kind, key }) => [kind, key])]);
  if (layout !== shown.layout) shown = { layout, ...build(selection, path, sections) };
  shown.title.textContent = nameOf(list, entry);
  shown.remove.disabled = !present;
  shown.source.show(printJson(entry));
  fields.forEach(({ key, usual }, which) => shown.rows[which].show(valueAt(entry, key), usual));
});
