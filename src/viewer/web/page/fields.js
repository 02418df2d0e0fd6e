// The keys that get a control, by kind of entry. `usual` is what the scene file's manual gives as
// the default. The rest are reached through the entry's JSON.

const field = (kind) => (key, usual, more) => ({ kind, key: key.split("."), usual, ...more });
const [color, number, text, toggle, vector] = ["color", "number", "text", "toggle", "vector"].map(field);
const amount = (key, usual, range) => field("amount")(key, usual, { range });
const choice = (key, ...choices) => field("choice")(key, choices[0], { choices });

const TRANSFORM = [vector("position", 0), vector("rotation", 0), vector("scale", 1)];
const FIT = [choice("up", "y", "z"), toggle("stand", false)];
const PLAYBACK = [number("start", 0), amount("speed", 1)];
const SCATTERING = [amount("anisotropy", 0, [-0.95, 0.95])];

function placement(entry) {
  return [...TRANSFORM, ...(Array.isArray(entry.fit) ? [vector("fit")] : [amount("fit")]), ...FIT];
}

function fluid({ fluid: { emitters } }) {
  const sections = emitters.slice(0, 8).map((emitter, index) => {
    const within = (row) => ({ ...row, key: ["fluid", "emitters", index, ...row.key] });
    return [`Emitter ${index + 1}`, [
      vector("position", 0), amount("radius", 0.2), amount("smoke", emitter.fuel ? 0 : 1, [0, 4]),
      amount("heat", 1, [0, 4]), amount("fuel", 0, [0, 4]), vector("velocity", 0),
    ].map(within)];
  });
  return {
    Fluid: [
      number("fluid.resolution", 96), amount("fluid.buoyancy", 3, [0, 12]), vector("fluid.wind", 0),
      amount("fluid.vorticity", 5, [0, 20]), amount("fluid.turbulence", 3, [0, 20]),
      amount("fluid.cooling", 0.8, [0, 4]), amount("fluid.fading", 0, [0, 2]),
      toggle("fluid.collides", true),
    ],
    ...Object.fromEntries(sections),
  };
}

function volume(entry, selection) {
  const burns = typeof entry.fire === "object" || selection.glows;
  return {
    Smoke: [
      amount("density", selection.density), color("albedo", burns ? 0.35 : 0.97), ...SCATTERING,
      amount("multiple_scattering", 1, [0, 1]),
    ],
    ...(burns && { Fire: [amount("fire.intensity", 20000)] }),
    Place: placement(entry),
    ...(entry.fluid && fluid(entry)),
    Time: [...PLAYBACK, ...(entry.fluid ? [] : [toggle("loop", false)])],
  };
}

function light({ type }) {
  const aim = vector("direction", [0, -1, 0]);
  const shapes = {
    sun: [aim, amount("angle", 0.53, [0, 20])],
    point: [amount("radius", 0)],
    spot: [aim, amount("radius", 0), amount("inner_angle", 0, [0, 89]), amount("outer_angle", 45, [1, 89])],
    rectangle: [aim, amount("width", 1), amount("height", 1)],
    tube: [aim, amount("length", 1), amount("radius", 0)],
  };
  const isSun = type.toLowerCase() === "sun";
  return {
    Light: [amount("intensity", isSun ? 100000 : 100), color("color", 1), toggle("shadows", true)],
    Shape: [...(isSun ? [] : [vector("position", 0)]), ...shapes[type.toLowerCase()]],
  };
}

function sky(entry) {
  const common = amount("intensity", 1);
  if (entry.file || entry.asset) return { Picture: [common, amount("rotation", 0, [-180, 180])] };
  if (entry.color !== undefined) return { Colour: [common, color("color", 0)] };
  if (!entry.type) return { Sky: [field("choice")("type", "", { choices: ["atmosphere"] }), color("color", 0)] };
  return {
    Atmosphere: [
      common, amount("haze", 1, [0, 10]), amount("aerial_perspective", 1, [0, 10]),
      color("ground_albedo", 0.15),
    ],
  };
}

/** Each gives an entry's sections, by their titles. */
export const SECTIONS = {
  camera: (entry) => ({
    Place: [vector("position"), vector("target")],
    Lens: [...(entry.fx ? [] : [amount("fov", 40, [5, 120])]), amount("aperture", 0, [0, 0.3]), amount("focus")],
  }),
  sky,
  water: () => ({
    Sea: [
      choice("preset", "ocean", "tropical", "northern_sea", "murky_harbour", "lake"),
      number("level", 0), amount("wave_height"), amount("wind_direction", 0, [-180, 180]),
      amount("choppiness", 1, [0, 2]), amount("foam", 1, [0, 3]),
    ],
  }),
  terrain: () => ({ Place: TRANSFORM }),
  groups: () => ({ Place: [...TRANSFORM, toggle("floats", false)] }),
  models: (entry) => ({
    Model: [text("name", ""), choice("matte", "none", "holdout", "shadow_catcher"), toggle("floats", false)],
    Place: placement(entry),
    Time: [...PLAYBACK, toggle("loop", true)],
  }),
  volumes: volume,
  lights: light,
  fog: () => ({
    Fog: [amount("density", 0.02), color("albedo", 1), ...SCATTERING, amount("falloff_height")],
  }),
};
