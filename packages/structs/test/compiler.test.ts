import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describeIfFound, findProgram, tempFolder } from "@loadout/testing";
import { beforeAll, expect, test, vi } from "vitest";
import { leaves, PRELUDE, randomCases } from "./declarations.ts";

const cases = randomCases(600, 6);
const literal = (value) => (typeof value === "bigint" ? `${BigInt.asUintN(64, value)}ULL` : Number(value));

const program = () => `
  #include <stdbool.h>
  #include <stddef.h>
  #include <stdint.h>
  #include <stdio.h>
  ${PRELUDE}
  ${cases.map(({ declaration }) => declaration).join("\n")}
  static void dump(void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) printf("%02x", ((unsigned char *) bytes)[i]);
    puts("");
  }
  int main(void) {
    ${cases
      .map(
        ({ name, value, offsets }) => `{
      static ${name} v;
      ${leaves(value)
        .map(([path, scalar]) => `v${path} = ${literal(scalar)};`)
        .join("\n")}
      ${["sizeof v", `_Alignof(${name})`, ...offsets.map((member) => `offsetof(${name}, ${member})`)].map((figure) => `printf("%zu ", ${figure});`).join("")}
      dump(&v, sizeof v);
    }`,
      )
      .join("\n")}
  }`;

/** The part of a decoded value that was set, with `char` and `uint8_t` arrays left to the other tests. */
function expectSame(decoded, value, declaration) {
  if (typeof value !== "object") expect(decoded, declaration).toBe(value);
  else if (typeof decoded !== "string")
    for (const key in value) expectSame(decoded[key], value[key], declaration);
}

const compiler = process.arch === "x64" && process.platform === "linux" && findProgram("gcc");

describeIfFound(compiler, "this needs gcc on x86-64 Linux", "600 random declarations", () => {
  let lines: string[];
  beforeAll(() => {
    const folder = tempFolder({ "main.c": program() });
    execFileSync(compiler, ["-w", "-Wno-packed-bitfield-compat", "main.c", "-o", "main"], { cwd: folder });
    lines = execFileSync(join(folder, "main"), { encoding: "utf8", maxBuffer: 2 ** 26 }).split("\n");
  });

  test.each([true, false])("have the C compiler's layout and bytes (eval allowed: %s)", async (allowed) => {
    vi.resetModules();
    vi.doMock("../src/unrolled.ts", async (original) => ({
      ...(await original()),
      canUnroll: () => allowed,
    }));
    const { struct } = await import("../src/index.ts");
    for (const [i, { declaration, value, offsets }] of cases.entries()) {
      const layout = struct(PRELUDE + declaration);
      const bytes = layout.encode(value);
      const figures = [layout.size, layout.alignment, ...offsets.map(layout.offsetOf)];
      expect(`${figures.join(" ")} ${Buffer.from(bytes).toString("hex")}`, declaration).toBe(lines[i]);
      expectSame(layout.decode(Buffer.concat([Buffer.of(255), bytes]), 1), value, declaration);
    }
  });
});
