import { find, icon, slide } from "./dom.js";
import { facts, follow, send } from "./link.js";

const slider = find("time");
let wasPlaying;

follow(["state"], ({ state }) => {
  find("timeline").hidden = !state.has_timeline;
  find("clock").value = `${state.time.toFixed(2)} / ${state.length.toFixed(2)} s`;
  if (state.is_playing !== wasPlaying) {
    find("play").replaceChildren(icon(state.is_playing ? "pause" : "play"));
  }
  wasPlaying = state.is_playing;
  if (slider.matches(":active")) return;
  slider.max = state.length;
  slide(slider, state.time);
});

find("play").onclick = () => send({ do: "play", on: !facts.state?.is_playing });

slider.oninput = () => {
  const fps = Number(facts.options.fps);
  slide(slider, slider.value);
  send({ do: "seek", time: Math.round(slider.value * fps) / fps });
};
slider.onpointerup = () => find("picture").focus();
