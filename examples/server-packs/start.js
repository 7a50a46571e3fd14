import { join } from "node:path";
import { preview } from "vite";
import { buildSite, root } from "./build.js";
import { startServer } from "./server.js";

const server = await startServer(await buildSite(join(root, "dist")));
const host = await preview({ root, configFile: false });
console.log(`Open ${host.resolvedUrls.local[0]}?server=${server.url}`);
