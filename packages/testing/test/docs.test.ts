import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, tempProject } from "@loadout/testing";
import ts from "typescript";
import { afterAll, expect, test } from "vitest";

const read = (path) => readFileSync(join(root, path), "utf8");
const docs = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const pages = ["README.md", "CONTRIBUTING.md", ...docs];
const samples = pages.flatMap((page) =>
  [...read(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], i) => ({
    file: `${page}-${i + 1}.ts`,
    code,
  })),
);
const isForNode = ({ code }) => /from "(node:|loadout\/(pack|vite))/.test(code);

const PLATFORMS = {
  Node: { module: ts.ModuleKind.NodeNext, lib: ["lib.esnext.d.ts"], types: ["node"] },
  browser: {
    module: ts.ModuleKind.Preserve,
    lib: ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"],
    types: ["vite/client"],
  },
};

/** The declarations of the platforms and the engines take seconds to parse, so all programs share them. */
const parsed = new Map();
afterAll(() => parsed.clear());

function compile(platform, files) {
  const project = tempProject(files);
  const options = {
    ...PLATFORMS[platform],
    strict: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ESNext,
  };
  const plain = ts.createCompilerHost(options);
  const getSourceFile = (path, ...rest) => {
    const key = `${platform} ${path}`;
    return parsed.get(key) ?? parsed.set(key, plain.getSourceFile(path, ...rest)).get(key);
  };
  const host = { ...plain, getSourceFile, getCurrentDirectory: () => project };
  return [
    ts.createProgram(
      Object.keys(files).map((file) => join(project, file)),
      options,
      host,
    ),
    host,
  ];
}

test.each(Object.keys(PLATFORMS))(
  "the docs' code samples compile against the built package: %s",
  (platform) => {
    const chosen = samples.filter((sample) => isForNode(sample) === (platform === "Node"));
    expect(chosen.length).toBeGreaterThan(0);
    const [program, host] = compile(
      platform,
      Object.fromEntries(chosen.map(({ file, code }) => [file, `${code}\nexport {};`])),
    );
    expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe("");
  },
);

test.each(Object.keys(PLATFORMS))("every export has a doc comment: %s", (platform) => {
  const { exports } = JSON.parse(read("package.json"));
  const subpaths = Object.keys(exports).filter(
    (path) => !path.endsWith(".json") && (platform === "Node" || exports[path].browser),
  );
  const [program] = compile(platform, {
    "all.ts": subpaths.map((path) => `import "loadout${path.slice(1)}";`).join("\n"),
  });
  const checker = program.getTypeChecker();
  const bare = program
    .getSourceFile(program.getRootFileNames()[0])
    .statements.flatMap(({ moduleSpecifier }) =>
      checker
        .getExportsOfModule(checker.getSymbolAtLocation(moduleSpecifier))
        .filter((symbol) => {
          const declared = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
          return declared.getDocumentationComment(checker).length === 0;
        })
        .map(({ name }) => `${moduleSpecifier.text}: ${name}`),
    );
  expect(bare).toEqual([]);
});

test("links between pages lead somewhere, and the README lists every page", () => {
  const headings = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, text]) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/^```.*?^```/gms, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(root, target)) && (!anchor || headings(target).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
  expect(docs.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("the page of errors explains every code", () => {
  const codes = [
    .../ErrorCode =(.*?);/s.exec(read("packages/common/src/loadout-error.ts"))[1].matchAll(/"(.*?)"/g),
  ];
  const explained = [...read("docs/errors.md").matchAll(/^\| `(.*?)` /gm)];
  expect(explained.map(([, code]) => code).sort()).toEqual(codes.map(([, code]) => code).sort());
});
