import { spawn } from "node:child_process";
import { once } from "node:events";
import { vi } from "vitest";
import { atEndOfFile } from "./clean-up.ts";
import { tempFolder } from "./files.ts";
import { describeIfFound, findProgram } from "./programs.ts";
import { serve } from "./server.ts";

export function describeInWebKit(title, body) {
  const found = findProgram("WebKitWebDriver") && findProgram("xvfb-run");
  describeIfFound(found, "install WebKitGTK (apt-get install webkit2gtk-driver xvfb xauth)", title, body);
}

async function command(url, body, method = "POST") {
  const { value } = await (await fetch(url, { method, body: JSON.stringify(body) })).json();
  if (value?.error) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Starts WebKitGTK through WebDriver. `run` takes the body of an async function. */
export async function launchWebKit() {
  const free = await serve(() => {});
  await free.close();
  const home = tempFolder();
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${new URL(free.url).port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, XDG_DATA_HOME: home, XDG_CACHE_HOME: home },
  });
  // The driver and its X server are one process group.
  atEndOfFile(() => process.kill(-driver.pid) && once(driver, "exit"));
  await vi.waitFor(() => fetch(`${free.url}/status`), 60_000);
  const capabilities = { alwaysMatch: { timeouts: { script: 30_000 } } };
  const session = `${free.url}/session/${(await command(`${free.url}/session`, { capabilities })).sessionId}`;
  atEndOfFile(() => command(session, undefined, "DELETE").catch(() => {}));
  return {
    goto: (url) => command(`${session}/url`, { url }),
    run: (code) =>
      command(`${session}/execute/sync`, { script: `return (async () => { ${code} })();`, args: [] }),
  };
}
