// The list of the scene's entries.

import { element, find, icon, label } from "./dom.js";
import { LISTS, SETTINGS, entriesOf, nameOf } from "./entries.js";
import { facts, follow, send } from "./link.js";
import { showTab } from "./toolbar.js";

const MOST_LISTED = 1000;
let listedText;

function makeButton({ list, index, name }) {
  const onclick = () => {
    showTab("inspector");
    send({ do: "select", list, index });
  };
  const button = element("button", { onclick, title: name }, icon(list), label(name));
  Object.assign(button.dataset, { list, index });
  return button;
}

function markSelection() {
  const { list, index } = facts.selection ?? {};
  find("outline").querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  const button = find("outline").querySelector(`[data-list="${list}"][data-index="${index}"]`);
  button?.setAttribute("aria-selected", true);
  button?.scrollIntoView({ block: "nearest" });
}

follow(["scene"], ({ scene }) => {
  const rows = [
    ...SETTINGS.map((list) => ({ list, index: 0, name: nameOf(list) })),
    ...LISTS.flatMap((list) => entriesOf(scene, list).slice(0, MOST_LISTED)
      .map((entry, index) => ({ list, index, name: nameOf(list, entry) }))),
  ];
  const hints = LISTS.filter((list) => entriesOf(scene, list).length > MOST_LISTED)
    .map((list) => `There are more ${list}: click them in the picture.`);
  if (rows.length === SETTINGS.length) hints.push("Drop a model, a volume or a sky on this page.");
  // Most edits leave the list as it is, and with it the focus.
  if (listedText === JSON.stringify(rows)) return;
  listedText = JSON.stringify(rows);
  find("outline").replaceChildren(
    ...rows.map(makeButton), ...hints.map((hint) => element("p", { className: "hint" }, hint)));
  markSelection();
});

follow(["selection"], markSelection);
