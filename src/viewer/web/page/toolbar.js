// The top bar, the menu for adding things, and the tabs.

import { element, find, icon } from "./dom.js";
import { facts, follow, send } from "./link.js";

const all = (selector) => document.querySelectorAll(selector);

export function showTab(name) {
  for (const button of all("[data-tab]")) {
    button.ariaSelected = button.dataset.tab === name;
    find(button.dataset.tab).hidden = button.dataset.tab !== name;
  }
}

for (const holder of all("[data-icon]")) holder.prepend(icon(holder.dataset.icon));
for (const button of all("[data-tab]")) button.onclick = () => showTab(button.dataset.tab);
for (const button of all("[data-do]")) button.onclick = () => send({ do: button.dataset.do });
for (const button of all("[data-create]")) {
  button.onclick = () => {
    find("add-menu").hidePopover();
    showTab("inspector");
    send({ do: "create", kind: button.dataset.create });
  };
}

follow(["file"], ({ file }) => {
  const name = file.path.split("/").pop();
  document.title = `${file.is_unsaved ? "*" : ""}${name} - Brume`;
  find("file-name").textContent = name + (file.is_unsaved ? " · edited" : file.exists ? "" : " · new");
  find("file-name").title = file.path;
  find("save").classList.toggle("unsaved", file.is_unsaved);
  find("undo").disabled = !file.can_undo;
  find("redo").disabled = !file.can_redo;
});

follow(["state"], ({ state }) => (find("home").disabled = !state.is_steered));
follow(["scene"], ({ scene }) => (find("add-water").disabled = Boolean(scene.water)));

follow(["keys"], ({ keys }) => find("keys").replaceChildren(
  ...keys.flatMap(([key, meaning]) => [element("dt", {}, key), element("dd", {}, meaning)])));

follow(["table"], ({ table }) => find("view").replaceChildren(
  ...table.find((row) => row.name === "view").choices.map((view) =>
    new Option(view.replaceAll("_", " "), view))));
follow(["options"], ({ options }) => (find("view").value = options.view));
find("view").onchange = ({ target }) => send({ do: "show", view: target.value });

onbeforeunload = (event) => {
  if (facts.uploading) event.preventDefault();
};
