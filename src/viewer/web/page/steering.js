// Hands the pointer and the keys to the viewer, which gives them their meaning.

import { find } from "./dom.js";
import { send } from "./link.js";

const PIXELS_A_WHEEL_STEP = 100;
const canvas = find("picture");

export function placeOf(event) {
  const box = canvas.getBoundingClientRect();
  return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
}

function modifiersOf(event) {
  return { shift: event.shiftKey, alt: event.altKey, control: event.ctrlKey || event.metaKey };
}

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  const button = ["left", "middle", "right"][event.button];
  send({ do: "press", button, ...placeOf(event), ...modifiersOf(event) });
};
canvas.onpointermove = (event) => send({ do: "point", ...placeOf(event) });
canvas.onpointerup = canvas.onpointercancel = () => send({ do: "lift" });
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.onwheel = (event) => {
  event.preventDefault();
  send({ do: "wheel", steps: -event.deltaY / PIXELS_A_WHEEL_STEP });
};

/** Fields keep their keys, buttons the space bar, and the browser its own shortcuts. */
function isForViewer({ target, key, ctrlKey, metaKey, altKey }) {
  const isTyping = target.matches("textarea, input[type=text], input[type=number], input[type=search]");
  if (ctrlKey || metaKey) return (isTyping ? /^s$/i : /^[syz]$/i).test(key);
  if (altKey || target.matches("input, select, textarea") || document.querySelector(":popover-open")) {
    return false;
  }
  if (key === " ") return !target.matches("button:focus-visible, summary");
  return /^(.|Arrow.*|Escape|Delete|Backspace|Home|Shift)$/.test(key);
}

function sendKey(event, down) {
  send({ do: "key", key: event.key.toLowerCase(), down, ...modifiersOf(event) });
}

onkeydown = (event) => {
  if (!isForViewer(event)) return;
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) {
    // What is still being typed counts for a save.
    if (event.target !== canvas) canvas.focus();
    sendKey(event, true);
  }
};
onkeyup = (event) => event.key && sendKey(event, false);
onblur = () => send({ do: "blur" });
