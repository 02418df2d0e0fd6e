// The picture, the marks over it, and the line that says how far it is.

import { find, freshContext } from "./dom.js";
import { facts, follow, poll, request, send } from "./link.js";

const COLORS = { box: "#f2a950", x: "#f0655a", y: "#7fd36b", z: "#5fa4f5" };
const canvas = find("picture");
const renderer = canvas.getContext("bitmaprenderer");
let receivedNumber = 0;
let decoding = Promise.resolve();

async function show(jpeg, number) {
  const bitmap = await createImageBitmap(jpeg);
  const { width, height } = bitmap;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  renderer.transferFromImageBitmap(bitmap);
  canvas.dataset.number = number;
}

// One picture is decoded while the next travels. A slow link skips pictures instead of lagging.
poll(async () => {
  const response = await request(`picture.jpg?after=${receivedNumber}`);
  if (response.status === 204) return;
  const jpeg = await response.blob();
  receivedNumber = response.headers.get("Brume-Picture");
  await decoding;
  decoding = show(jpeg, receivedNumber).catch(console.warn);
});

function drawDot(context, x, y, radius, color) {
  context.fillStyle = color;
  context.fill(new Path2D(`M${x - radius} ${y}a1 1 0 0 0 ${2 * radius} 0a1 1 0 0 0 ${-2 * radius} 0`));
}

function drawLine(context, kind, [fromX, fromY, toX, toY]) {
  context.strokeStyle = context.fillStyle = COLORS[kind];
  context.lineWidth = kind === "box" ? 1.25 : 2.5;
  context.stroke(new Path2D(`M${fromX} ${fromY}L${toX} ${toY}`));
  if (kind === "box") return;
  context.save();
  context.translate(toX, toY);
  context.rotate(Math.atan2(toY - fromY, toX - fromX));
  context.fill(new Path2D("M0 -6L13 0L0 6"));
  context.restore();
}

function drawMarks() {
  const context = freshContext(find("marks"));
  const sides = [canvas.clientWidth, canvas.clientHeight];
  for (const [kind, ...shares] of facts.marks ?? []) {
    const places = shares.map((share, index) => share * sides[index % 2]);
    if (kind === "lamp") {
      drawDot(context, ...places, 7, "#14161ad9");
      drawDot(context, ...places, 4, "#ffe2a8");
    } else {
      drawLine(context, kind, places);
    }
  }
}

function describe({ state, progress, uploading, is_loading: isLoading }) {
  if (uploading) return `Uploading ${uploading}`;
  if (progress) return `Loading ${progress.label} · ${progress.percent}%`;
  if (isLoading || !state?.picture) return "Loading…";
  const phase = state.is_final ? `${state.samples} samples`
    : state.samples ? `refining ${state.samples} / ${state.wanted_samples}` : "live";
  return `${state.drawn_size.join(" × ")} · ${phase}`;
}

follow(["marks"], drawMarks);
new ResizeObserver(drawMarks).observe(canvas);

follow(["state", "progress", "uploading", "is_loading"], ({ state }) => {
  find("status").value = describe(facts);
  find("status").hidden = state?.hides_marks;
  if (state) find("screen").style.setProperty("--aspect", state.size[0] / state.size[1]);
});

new ResizeObserver(([{ contentRect }]) => send({
  do: "resize",
  width: Math.round(contentRect.width * devicePixelRatio),
  height: Math.round(contentRect.height * devicePixelRatio),
})).observe(find("room"));
