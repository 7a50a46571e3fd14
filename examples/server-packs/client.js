import { Manager, Priority } from "loadout";
import { visitServer } from "./join.js";

const [banner, progress, status, button] = ["h1", "progress", "output", "button"].map((tag) =>
  document.querySelector(tag),
);
const serverUrl = new URLSearchParams(location.search).get("server");

const manager = new Manager({ cache: true });
await manager.register("base.tgz");
await manager.register("my-mod.tgz", { priority: Priority.User });
const greeting = await manager.scope().hold("text", "greeting");
const draw = () => (banner.textContent = greeting.current.data);
manager.on("change", draw);
draw();

let socket;
button.disabled = false;
button.onclick = async () => {
  if (socket) return socket.close();
  socket = new WebSocket(serverUrl);
  [button.textContent, status.value] = ["Leave", "Loading the server's packs"];
  try {
    await visitServer(manager, socket, {
      onProgress: (share) => (progress.value = share),
      onReady: () => (status.value = "Joined"),
    });
    status.value = "Disconnected";
  } catch (error) {
    status.value = `Could not join: ${error.message}`;
  }
  [socket, button.textContent, progress.value] = [undefined, "Join", 0];
};
