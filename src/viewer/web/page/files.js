// Adding files: dropped, chosen, or named by their path on the server.

import { find } from "./dom.js";
import { complain, request, send, tell } from "./link.js";
import { placeOf } from "./steering.js";

/** Files that come together get a new folder together, so their names for each other still hold. */
async function upload(files, place) {
  const folder = new Date().toISOString().replace(/[:.T]/g, "-").replace("Z", "");
  const paths = [];
  try {
    for (const { name, file } of files) {
      tell({ uploading: `${file.name} (${paths.length + 1} of ${files.length})` });
      const url = ["uploads", folder, ...name.split("/")].map(encodeURIComponent).join("/");
      paths.push(await (await request(url, { method: "PUT", body: file })).text());
    }
    if (paths.length) send({ do: "drop", paths, ...place });
  } catch (error) {
    complain(error.message);
  }
  tell({ uploading: null });
}

/** A folder gives its entries some at a time. */
async function listFolder(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const some = await new Promise((...callbacks) => reader.readEntries(...callbacks));
    if (!some.length) return entries;
    entries.push(...some);
  }
}

async function listFiles(entry) {
  if (entry.isDirectory) return (await Promise.all((await listFolder(entry)).map(listFiles))).flat();
  const file = await new Promise((...callbacks) => entry.file(...callbacks));
  return [{ name: entry.fullPath.slice(1), file }];
}

function listDropped(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry?.isDirectory ? listFiles(entry) : [{ name: file.name, file }];
}

ondragover = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
};
ondragleave = () => document.body.classList.remove("dropping");
ondrop = async (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  const place = event.target === find("picture") ? placeOf(event) : {};
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  upload((await Promise.all(items.map(listDropped))).flat(), place);
};

find("upload").onclick = () => find("chooser").click();
find("chooser").onchange = ({ target }) => {
  find("add-menu").hidePopover();
  upload([...target.files].map((file) => ({ name: file.name, file })));
  target.value = "";
};

find("server-path").onkeydown = ({ key, target }) => {
  if (key !== "Enter" || !target.value) return;
  find("add-menu").hidePopover();
  send({ do: "drop", paths: [target.value] });
  target.value = "";
};
