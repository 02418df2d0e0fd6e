// A control for each row of the option table. They edit the scene file's "render".

import { makeRow, makeSection } from "./controls.js";
import { find } from "./dom.js";
import { follow } from "./link.js";

const WIDEST_SLIDER = 128;
const OPEN_GROUPS = ["Display", "Quality"];
// These count only when a program starts, or for inputs that are not in a scene file.
const ABSENT_GROUPS = ["Machine", "Input"];
let rows = [];

function describe(option) {
  const help = `${option.name}: ${option.help}\nIt takes ${option.accepts}.`;
  if (option.is_switch) return { help, kind: "toggle" };
  if (option.choices) return { help, kind: "choice", choices: option.choices };
  if (option.minimum === undefined) return { help, kind: "text" };
  if (option.maximum - option.minimum > WIDEST_SLIDER) return { help, kind: "number" };
  return { help, kind: "amount", range: [option.minimum, option.maximum], isWhole: option.is_whole };
}

follow(["table"], ({ table }) => {
  rows = table.filter(({ name, group }) => name !== "view" && !ABSENT_GROUPS.includes(group))
    .map((option) => ({ option, ...makeRow(describe(option), ["render", option.name]) }));
  for (const group of new Set([...OPEN_GROUPS, ...rows.map(({ option }) => option.group)])) {
    const nodes = rows.filter(({ option }) => option.group === group).map(({ node }) => node);
    find("options").append(makeSection(group, nodes, OPEN_GROUPS.includes(group)));
  }
});

follow(["options", "scene", "messages"], ({ options, scene }) => {
  for (const { option: { name }, show } of options ? rows : []) {
    show(options[name], "", scene?.render?.[name] !== undefined);
  }
});

find("option-filter").oninput = ({ target }) => {
  const wanted = target.value.toLowerCase().replaceAll(" ", "_");
  for (const { option, node } of rows) {
    node.hidden = !`${option.name} ${option.help}`.toLowerCase().replaceAll(" ", "_").includes(wanted);
  }
  for (const section of find("options").querySelectorAll("details")) {
    section.hidden = !section.querySelector(".row:not([hidden])");
    section.open ||= Boolean(wanted);
  }
};
