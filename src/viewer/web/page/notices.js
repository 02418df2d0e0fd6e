// Messages that pass, and the problem that stays.

import { element, find } from "./dom.js";
import { facts, follow } from "./link.js";

const SHOWN_MS = { note: 5000, warning: 10000, error: 12000 };
const MOST_SHOWN = 4;
let latestNumber = Number(sessionStorage.getItem(location.pathname));

function show(level, text) {
  const notice = element("p", { className: `passing ${level}` }, text);
  find("notices").append(notice);
  setTimeout(() => notice.remove(), SHOWN_MS[level]);
  const shown = document.querySelectorAll(".passing");
  if (shown.length > MOST_SHOWN) shown[0].remove();
}

follow(["messages"], ({ messages }) => {
  for (const { number, level, text } of messages) {
    if (number > latestNumber && text !== facts.problem) show(level, text);
  }
  latestNumber = messages.at(-1).number;
  sessionStorage.setItem(location.pathname, latestNumber);
});

follow(["complaint"], ({ complaint }) => facts.isCutOff || show("error", complaint));

follow(["problem", "isCutOff"], ({ problem, isCutOff }) => {
  find("problem").textContent = isCutOff ? "The viewer does not answer." : problem;
  find("problem").hidden = !isCutOff && !problem;
});
