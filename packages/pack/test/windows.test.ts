import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pack, unpack } from "@loadout/pack";
import { tempFolder } from "@loadout/testing";
import { zipSync } from "fflate";
import { beforeEach, expect, test, vi } from "vitest";

const windows = vi.hoisted(() => ({ canMove: true }));

// As on Windows while a game has the file open: it can be moved, but not renamed over.
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const renameSync = (from, to) => {
    if (fs.existsSync(to) || !windows.canMove)
      throw Object.assign(new Error("not permitted"), { code: "EPERM" });
    fs.renameSync(from, to);
  };
  return { ...fs, renameSync };
});

beforeEach(() => {
  windows.canMove = true;
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  return () => platform.mockRestore();
});

test("packing replaces a file that is open, and leaves nothing beside it", async () => {
  const folder = tempFolder({ "a.tar": "old" });
  await pack([{ path: "new.txt", data: "" }], join(folder, "a.tar"));
  expect(readFileSync(join(folder, "a.tar"), "latin1")).toContain("new.txt");
  expect(readdirSync(folder)).toEqual(["a.tar"]);
});

test("a file that cannot even be moved stays as it was", async () => {
  windows.canMove = false;
  const folder = tempFolder({ "a.tar": "old" });
  await expect(pack([{ path: "new.txt", data: "" }], join(folder, "a.tar"))).rejects.toMatchObject({
    code: "io",
  });
  expect([readdirSync(folder), readFileSync(join(folder, "a.tar"), "utf8")]).toEqual([["a.tar"], "old"]);
});

test.each(["what?.txt", "a*b", "<a>", "a|b", 'a"b', "tab\t.txt", "nul.txt"])(
  "unpacking refuses the name %j",
  async (name) => {
    const folder = tempFolder();
    const zip = zipSync({ "good.txt": Buffer.from("a"), [name]: Buffer.from("b") });
    await expect(unpack(zip, folder)).rejects.toThrow(/Windows does not allow/);
    expect(readdirSync(folder)).toEqual([]);
  },
);
