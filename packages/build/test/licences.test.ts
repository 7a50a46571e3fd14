import { tempFolder } from "@loadout/testing";
import { expect, test } from "vitest";
import { isPermissive, noticeOf } from "../src/licences.mjs";

test("only permissive licences pass", () => {
  const passing = ["MIT", "(MIT OR GPL-3.0)", "(MIT AND Zlib)"];
  const failing = ["LGPL-3.0-or-later", "(MIT AND LGPL-2.1)", "MPL-2.0", undefined];
  expect([...passing, ...failing].filter(isPermissive)).toEqual(passing);
});

test("a package gives its notice, or stops the build if it is copyleft", () => {
  const made = (license) =>
    tempFolder({ "package.json": JSON.stringify({ name: "a", license }), LICENSE: "Terms" });
  expect(noticeOf(made("MIT"))).toContain("Terms");
  expect(() => noticeOf(made("LGPL-3.0"))).toThrow("a has the licence LGPL-3.0");
});
