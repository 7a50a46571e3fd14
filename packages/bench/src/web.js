import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build } from "vite";
import { scratch } from "./data.js";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/**
 * Builds `pages/NAME.js` with Vite into a folder to serve. Its exports become the global `page`,
 * and each of `links` appears beside it under its key.
 */
export async function buildPage(name, links = {}) {
  const project = scratch();
  const entry = fileURLToPath(new URL(`pages/${name}.js`, import.meta.url));
  const head = '<!doctype html><link rel="icon" href="data:,"><body>';
  writeFileSync(join(project, "index.html"), `${head}<script type="module" src="/main.js"></script>`);
  writeFileSync(
    join(project, "main.js"),
    `import * as page from ${JSON.stringify(entry)};\nglobalThis.page = page;`,
  );
  await build({ root: project, configFile: false, logLevel: "error" });
  for (const [key, target] of Object.entries(links)) symlinkSync(target, join(project, "dist", key));
  return join(project, "dist");
}

async function freePort() {
  const probe = createServer();
  const port = await listen(probe);
  await once(probe.close(), "close");
  return port;
}

/** Browsers speak HTTP/2 only over TLS, so it needs a certificate. */
function listenForHttp2(home, port) {
  const [key, certificate] = [join(home, "key.pem"), join(home, "certificate.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });
  return `listen 127.0.0.1:${port} ssl http2; ssl_certificate ${certificate}; ssl_certificate_key ${key};`;
}

/**
 * Serves a folder on loopback. `takeLog` gives the requests since it was last called.
 * With `http2`, it serves that at `http2Port` too.
 */
export async function startNginx(folder, directives = "", { http2 = false } = {}) {
  const home = scratch();
  const [port, http2Port] = await Promise.all([freePort(), freePort()]);
  const temps = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${home};`,
  );
  writeFileSync(
    join(home, "nginx.conf"),
    `daemon off; pid ${home}/pid; ${process.getuid() === 0 ? `user ${userInfo().username};` : ""}
    events { worker_connections 4096; }
    http {
      types { text/html html; text/javascript js; image/png png; image/jpeg jpg; application/wasm wasm;
        application/json json; }
      default_type application/octet-stream; sendfile on; keepalive_requests 100000; ${temps.join(" ")}
      log_format sizes "$status $body_bytes_sent $uri"; access_log ${home}/log sizes;
      server { listen 127.0.0.1:${port}; ${http2 ? listenForHttp2(home, http2Port) : ""} root ${folder}; ${directives} }
    }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-e", "stderr", "-c", join(home, "nginx.conf")], { env, stdio: "inherit" });
  process.on("exit", () => nginx.kill());
  const url = `http://127.0.0.1:${port}`;
  for (let tries = 0; !(await fetch(url, { method: "HEAD" }).catch(() => false)); tries++) {
    if (tries === 200) throw new Error("nginx did not start");
    await sleep(20);
  }
  let taken = 0;
  const takeLog = () => {
    const lines = readFileSync(join(home, "log"), "utf8").split("\n").slice(taken, -1);
    taken += lines.length;
    return lines
      .map((line) => line.split(" "))
      .map(([status, bytes, path]) => ({ status: +status, bytes: +bytes, path }));
  };
  return { url, port, http2Port, takeLog, close: () => once(nginx.kill() && nginx, "exit") };
}

/** A TCP relay to a loopback port, with one bandwidth for all its connections, and a round-trip time. */
export async function startRelay(port, { megabits, roundTripMs }) {
  const sockets = new Set();
  let lineFreeAt = 0;
  const carry = (from, to, limited) => {
    let delivered = Promise.resolve();
    const deliver = (due, act) => {
      delivered = delivered.then(() => due > performance.now() && sleep(due - performance.now())).then(act);
    };
    from.on("data", (chunk) => {
      if (limited)
        lineFreeAt = Math.max(lineFreeAt, performance.now()) + (chunk.length * 8) / megabits / 1000;
      deliver((limited ? lineFreeAt : performance.now()) + roundTripMs / 2, () => to.write(chunk));
    });
    from.on("close", () => deliver(0, () => to.end())).on("error", () => to.destroy());
    sockets.add(from.setNoDelay());
  };
  const server = createServer((client) => {
    const upstream = connect(port, "127.0.0.1");
    carry(client, upstream, false);
    carry(upstream, client, true);
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  const close = () => {
    for (const socket of sockets) socket.destroy();
    server.close();
  };
  return { url, close };
}

export function launchChromium(moreArgs = []) {
  const executablePath = process.env.LOADOUT_CHROMIUM ?? "/usr/bin/chromium";
  return chromium.launch({
    executablePath,
    args: ["--enable-unsafe-swiftshader", "--disable-quic", ...moreArgs],
  });
}

/** Calls an export of the page in a new context, whose caches are cold. */
export async function runCold(browser, url, name, argument) {
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  try {
    const tab = await context.newPage();
    await tab.goto(url);
    await tab.waitForFunction(() => globalThis.page);
    // The browser is still busy with the new context for a moment, which would fall on whoever is timed.
    await sleep(300);
    return await tab.evaluate(([name, argument]) => globalThis.page[name](argument), [name, argument]);
  } finally {
    await context.close();
  }
}
