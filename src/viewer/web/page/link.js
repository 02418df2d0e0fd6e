// The page's side of the viewer's board: facts come in, and commands go out.

export const facts = {};
const listeners = [];
const outbox = [];
let isSending = false;

/** Calls `listener` whenever one of the named facts has changed. */
export function follow(names, listener) {
  listeners.push({ names, listener });
}

/** Also for facts of the page's own. */
export function tell(news) {
  Object.assign(facts, news);
  for (const { names, listener } of listeners) {
    if (names.some((name) => name in news)) listener(facts);
  }
}

export function complain(text) {
  tell({ complaint: text });
}

export async function request(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** One request at a time keeps the commands in order. What gathers meanwhile goes as one. */
export async function send(command) {
  outbox.push(command);
  if (isSending) return;
  isSending = true;
  while (outbox.length) {
    const body = JSON.stringify(outbox.splice(0));
    await request("commands", { method: "POST", body }).catch((error) => complain(error.message));
  }
  isSending = false;
}

/** Repeats a request that waits for something new. A hidden page leaves its connections to others. */
export async function poll(step) {
  for (;;) {
    if (document.hidden) await new Promise(requestAnimationFrame);
    try {
      await step();
      if (facts.isCutOff) tell({ isCutOff: false });
    } catch (error) {
      console.warn(error);
      tell({ isCutOff: true });
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

export function followNews() {
  let version = 0;
  poll(async () => {
    const news = await (await request(`news?after=${version}`)).json();
    version = news.version;
    tell(news.facts);
  });
}
