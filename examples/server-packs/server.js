import { once } from "node:events";
import { WebSocketServer } from "ws";
import { protocol } from "./protocol.js";

/** A game server that announces its packs. Their bytes come from any static host, not from it. */
export async function startServer(packs, port = 0) {
  const announcement = protocol.encodeAll(packs.map((pack) => ({ type: "pack", ...pack })));
  const server = new WebSocketServer({ host: "127.0.0.1", port });
  server.on("connection", (player) => player.on("error", console.error).send(announcement));
  await once(server, "listening");
  return Object.assign(server, { url: `ws://127.0.0.1:${server.address().port}` });
}
