import { byVersion, isInRange, isVersionRange } from "@loadout/common";
import semver from "semver";
import { expect, test } from "vitest";

const RELEASES = "0 0.0.3 0.0.4 0.1 0.1.7 0.2.0 1 v1.2 1.2.3 1.2.10 1.10.0 1.2.3+5 2.0.0 2.1.4 v3".split(" ");
const PRERELEASES = "1.2.3-1 1.2.3-beta 1.2.3-beta.2 1.2.3-beta.10 1.2.3-rc 2.0.0-rc1 1.3-a".split(" ");
const BOUNDS = "* x 0 0.0 0.0.3 0.1 0.1.x 0.1.5 1 1.X 1.2 v1.2 1.2.* 1.2.3 1.2.3-beta.2 2.0.0".split(" ");
const ranges = BOUNDS.flatMap((bound) => [
  ...["", "=", "^", "~", "~>", "<", "<=", ">", ">=", ">= ", "^ "].flatMap((operator) =>
    ["", " <2", " || 2.1"].map((rest) => operator + bound + rest),
  ),
  `${bound} - 2.1`,
  `0.1 - ${bound}`,
]);
const exact = (version) => semver.coerce(version, { includePrerelease: true });

test("a release is in the same ranges as for npm", () => {
  for (const range of ranges) {
    expect(isVersionRange(range), range).toBe(true);
    expect(
      RELEASES.filter((version) => isInRange(version, range)),
      range,
    ).toEqual(
      RELEASES.filter((version) => semver.satisfies(exact(version), range, { includePrerelease: true })),
    );
  }
});

test("versions are ordered as for npm", () => {
  const all = [...RELEASES, ...PRERELEASES];
  for (const a of all) {
    for (const b of all)
      expect(Math.sign(byVersion(a, b)) + 0, `${a} ${b}`).toBe(semver.compare(exact(a), exact(b)));
  }
});

test.each([
  ["1.3.0-beta", "^1.2", true],
  ["1.2.0-beta", "^1.2", true],
  ["2.0.0-beta", "^1.2", false],
  ["2.0.0-beta", "<2", false],
  ["1.2.3-beta", ">=1.2.3", false],
  ["1.2.3-rc", "^1.2.3-beta.2", true],
  ["final", ">=0", false],
  [undefined, ">=0", false],
])("%s in %s: %s", (version, range, expected) => expect(isInRange(version, range)).toBe(expected));

test.each(["newest", "1.2b", "=>1", ">=1, <3", "1.2.3.4", "1x", "^", "1 -", "1 | 2"])(
  "%s is no range",
  (text) => {
    expect(isVersionRange(text)).toBe(false);
  },
);
