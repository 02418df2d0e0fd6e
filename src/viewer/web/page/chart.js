// The times of passes, by technique: a stack for each recent report, and the latest as a list.

import { element, find, freshContext, label } from "./dom.js";
import { follow } from "./link.js";

const COLORS = ["#f2a950", "#5fa4f5", "#7fd36b", "#e06c9f", "#a48cf0", "#4fc9c0", "#e3d35c", "#f0655a"];
const OTHERS_COLOR = "#59606d";
const REPORT_COUNT = 40;
const reports = [];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const total = (techniques) => sum(Object.values(techniques));

/** The slowest of all reports get a colour each, in the order of the frame. */
function chooseNamed() {
  const weight = (name) => sum(reports.map((report) => report[name] ?? 0));
  const names = Object.keys(Object.assign({}, ...reports));
  const slowest = names.toSorted((a, b) => weight(b) - weight(a)).slice(0, COLORS.length);
  return names.filter((name) => slowest.includes(name));
}

function layersOf(techniques, named) {
  const layers = named.map((name, index) => ({ name, color: COLORS[index], ms: techniques[name] ?? 0 }));
  const othersMs = total(techniques) - sum(layers.map(({ ms }) => ms));
  return [...layers, { name: "others", color: OTHERS_COLOR, ms: Math.max(othersMs, 0) }];
}

function drawChart(named) {
  const { clientWidth: width, clientHeight: height } = find("chart");
  const context = freshContext(find("chart"));
  const heightPerMs = 0.92 * height / Math.max(...reports.map(total));
  const step = width / REPORT_COUNT;
  reports.forEach((report, index) => {
    let top = height;
    for (const { color, ms } of layersOf(report, named)) {
      top -= ms * heightPerMs;
      context.fillStyle = color;
      context.fillRect(width - (reports.length - index) * step, top, step - 1, ms * heightPerMs);
    }
  });
}

function describeLayer({ name, color, ms }, steps) {
  const swatch = element("i");
  swatch.style.background = color;
  const title = Object.entries(steps)
    .filter(([step]) => step.split(".")[0] === name)
    .map(([step, stepMs]) => `${step}: ${stepMs.toFixed(2)} ms`)
    .join("\n");
  return element("div", { title }, swatch, label(name), element("output", {}, ms.toFixed(2)));
}

follow(["passes"], ({ passes, device }) => {
  reports.push(passes.techniques);
  if (reports.length > REPORT_COUNT) reports.shift();
  const named = chooseNamed();
  drawChart(named);
  find("frame-time").value = `${passes.frame_ms.toFixed(1)} ms`;
  find("passes").replaceChildren(
    ...layersOf(passes.techniques, named).map((layer) => describeLayer(layer, passes.steps)));
  const triangles = passes.triangles.toLocaleString("en", { notation: "compact" });
  find("device").replaceChildren(
    `${triangles} triangles · ${Math.round(passes.gpu_bytes / 2 ** 20)} MiB`, label(device, "div"));
});
