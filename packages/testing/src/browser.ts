import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { atEndOfFile } from "./clean-up.ts";
import { tempFolder, writeFiles } from "./files.ts";
import { describeIfFound, findProgram, root } from "./programs.ts";
import { serveFolders } from "./server.ts";

export const chromiumPath =
  process.env.LOADOUT_CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
/** The same engine without a window's own parts. It opens a page in a quarter of the time. */
const shellPath = process.env.LOADOUT_CHROMIUM ?? findProgram("chromium-headless-shell") ?? chromiumPath;

// With LOADOUT_FIREFOX, the same tests run in a stock Firefox, through WebDriver BiDi. It plays no audio
// without an output device; PulseAudio's null sink will do.
const firefoxPath = process.env.LOADOUT_FIREFOX;

function closedAtEnd(opened) {
  atEndOfFile(() => opened.close());
  return opened;
}

export function describeInChromium(title, body) {
  const howToGet =
    "no Chromium found; install one (apt-get install chromium) or set LOADOUT_CHROMIUM to its path";
  const shown = firefoxPath ? title.replace("Chromium", "Firefox") : title;
  describeIfFound(firefoxPath ?? chromiumPath, howToGet, shown, body);
}

/** Skips the running test in Firefox, with a line that says what it needs. */
export function skipInFirefox({ skip, task }, needs) {
  if (!firefoxPath) return;
  process.stderr.write(`Skipped "${task.name}" in Firefox: it needs ${needs}\n`);
  skip();
}

/** Firefox's counterparts of the Chromium flags that tests pass. */
const FIREFOX_PREFERENCES = {
  "--autoplay-policy=no-user-gesture-required": { "media.autoplay.default": 0 },
  "--host-resolver-rules=MAP game.test 127.0.0.1": { "network.dns.localDomains": "game.test" },
};

export async function launchFirefox(executablePath, args = []) {
  // From 1.65, Playwright sends emulation.setMediaFeaturesOverride, which Firefox ESR 153 does not know.
  const { firefox } = await import("playwright-for-firefox");
  const firefoxUserPrefs = Object.assign({}, ...args.map((arg) => FIREFOX_PREFERENCES[arg]));
  return closedAtEnd(await firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs }));
}

export async function launchChromium(args = []) {
  if (firefoxPath) return launchFirefox(firefoxPath, args);
  const browser = await chromium.launch({
    executablePath: shellPath,
    args: ["--enable-unsafe-swiftshader", "--disable-quic", ...args],
  });
  return closedAtEnd(browser);
}

/** A project folder in which `loadout` is the built package and the checkout's other packages resolve. */
export function tempProject(files = {}) {
  const outer = tempFolder();
  symlinkSync(join(root, "node_modules"), join(outer, "node_modules"));
  const project = join(outer, "project");
  mkdirSync(join(project, "node_modules"), { recursive: true });
  symlinkSync(root, join(project, "node_modules/loadout"));
  return writeFiles(project, { "package.json": '{ "type": "module" }', ...files });
}

/**
 * Builds a page with a default Vite build and serves it, with `folders` beside it.
 * Each key of `globals` becomes a global that holds that module, as in `{ PIXI: "pixi.js" }`.
 */
export async function buildSite({
  globals = { loadout: "loadout" },
  files = {},
  folders = [],
  headers,
  alias,
} = {}) {
  const imports = Object.entries(globals).map(([name, id]) => `import * as ${name} from "${id}";`);
  const project = tempProject({
    "index.html":
      '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
    "main.js": `${imports.join("\n")}\nObject.assign(globalThis, { ${Object.keys(globals)} });`,
    ...files,
  });
  const { build } = await import("vite");
  await build({ root: project, configFile: false, logLevel: "error", resolve: { alias } });
  const server = closedAtEnd(await serveFolders([join(project, "dist"), ...folders], headers));
  return Object.assign(server, { folder: join(project, "dist") });
}

/** Opens a page in a browser or context. `page.errors` collects its uncaught errors. */
export async function openPage(browser, url) {
  const page = await browser.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error));
  await page.goto(url);
  return page;
}

/** Runs code that makes the page load anew, and waits for that. The old page may go before it has answered. */
export async function runAndLeave(page, code, argument) {
  const running = page.evaluate(code, argument).catch((error) => {
    if (!error.message.includes("context was destroyed")) throw error;
  });
  await Promise.all([page.waitForEvent("load"), running]);
}
