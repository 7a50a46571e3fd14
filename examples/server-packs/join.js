import { Priority } from "loadout";
import { protocol } from "./protocol.js";

const MOST_BYTES = 256 * 2 ** 20;
let visitCount = 0;

function announcedPacks(socket, signal) {
  return new Promise((resolve, reject) => {
    socket.addEventListener("message", ({ data }) => resolve(data), { once: true });
    signal.addEventListener("abort", () => reject(signal.reason));
  }).then((message) => protocol.decodeAll(new Uint8Array(message)));
}

/**
 * Joins a server, and keeps its packs above the player's mods for as long as the connection lasts.
 * It resolves once they are removed again, and rejects when they could not be loaded.
 */
export async function visitServer(manager, socket, { onProgress, onReady }) {
  socket.binaryType = "arraybuffer";
  const connection = new AbortController();
  const { signal } = connection;
  const closed = new Promise((resolve) => socket.addEventListener("close", resolve));
  closed.then(() => connection.abort(new Error("the connection closed")));
  // The client names the packs, so that a server cannot collide with a bundle of the player's.
  const prefix = `server-${++visitCount}`;
  const names = [];
  try {
    const packs = await announcedPacks(socket, signal);
    const total = packs.reduce((sum, { size }) => sum + Number(size), 0);
    if (total > MOST_BYTES) throw new Error(`the server's packs have ${total} bytes, which is too much`);
    let done = 0;
    for (const [i, { url, size, integrity }] of packs.entries()) {
      const name = `${prefix}-${i}`;
      const report = ({ loaded }) => onProgress((done + Math.min(loaded, Number(size))) / total);
      await manager.register(url, { name, priority: Priority.Server + i, integrity, signal });
      names.push(name);
      // All of it now, so that nothing has to load in the middle of a match.
      await manager.download(name, { signal, onProgress: report });
      done += Number(size);
    }
    onProgress(1);
    onReady();
    await closed;
  } finally {
    socket.close();
    await Promise.all(names.map((name) => manager.unregister(name)));
  }
}
