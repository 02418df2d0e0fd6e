// The entries of a scene file. A key such as "fog" may hold one object in place of a list.

export const SETTINGS = ["camera", "sky"];
export const LISTS = ["water", "terrain", "groups", "models", "volumes", "lights", "fog"];

export const entriesOf = (scene, list) => [scene[list] ?? []].flat();
export const pathOf = (scene, list, index) => (Array.isArray(scene[list]) ? [list, index] : [list]);
export const valueAt = (tree, path) => path.reduce((node, step) => node?.[step], tree) ?? undefined;

export function nameOf(list, entry) {
  const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
  if (SETTINGS.includes(list)) return capitalized(list);
  if (list === "lights") return `${capitalized(entry.type)} light`;
  const source = entry.file?.split(/[/\\]/).findLast(Boolean) ?? entry.asset;
  return entry.name || source || (entry.fluid ? "Fluid" : capitalized(list));
}
