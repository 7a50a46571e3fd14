import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { createHasher } from "../src/platform/hash.web.ts";

test.each(["sha256", "sha384", "sha512"])(
  "a browser's %s is right for every length and split",
  async (name) => {
    for (const length of [...Array(200).keys(), 100_003]) {
      const bytes = Uint8Array.from({ length }, (_, i) => i * 167 + length);
      const hasher = await createHasher(name);
      hasher.update(bytes.subarray(0, length / 3));
      hasher.update(bytes.subarray(length / 3));
      expect(Buffer.from(await hasher.digest())).toEqual(createHash(name).update(bytes).digest());
    }
  },
);
