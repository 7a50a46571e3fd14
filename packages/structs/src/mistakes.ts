// A missing key is written as 0, which would also hide two plain mistakes: a mistyped key, and a value that
// is no record at all, such as a Promise that was not awaited.
import { nearest, quote } from "@loadout/common";
import { kindOf, mustBe, Refusal } from "./codec.ts";

const REMEMBERED_KEYS = 1000;

/** The check for a value that lacks some of these member names. */
export function mistakeCheck(names: readonly string[]): (value: object) => void {
  // A game may pass the same extra keys in every frame, so each is compared with the names only once.
  const lookalikes = new Map<string, readonly string[]>();
  const namesLike = (key: string): readonly string[] => {
    const known = lookalikes.get(key);
    if (known) return known;
    if (lookalikes.size === REMEMBERED_KEYS + names.length) lookalikes.clear();
    const like = names.includes(key) ? [] : names.filter((name) => isTypoOf(key, name));
    lookalikes.set(key, like);
    return like;
  };

  return (value) => {
    const isBuiltIn = value.constructor !== Object && kindOf(value) !== "Object";
    // A DOMPoint or a DOMRect is built in, and a good record all the same.
    if (isBuiltIn && (Symbol.iterator in value || !names.some((name) => name in value))) {
      throw mustBe("an object with its members as keys", value);
    }
    for (const key in value) {
      for (const name of namesLike(key)) {
        if (name in value) continue;
        const advice = "Correct the key or, if it means something else, give both";
        throw new Refusal(`has the unknown key ${quote(key)} and lacks ${quote(name)}. ${advice}`);
      }
    }
  };
}

const fold = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");

/** The shorter a name, the less may differ: "w" is no typo of "z", nor "type" of "time". */
function isTypoOf(typed: string, wanted: string): boolean {
  const [key, name] = [fold(typed), fold(wanted)];
  if (name.length > 4) return nearest(name, [key]) !== undefined;
  let start = 0;
  while (start < name.length && key[start] === name[start]) start++;
  const sameFrom = (inKey: number, inName: number): boolean =>
    key.slice(start + inKey) === name.slice(start + inName);
  const isSwap = key[start] === name[start + 1] && key[start + 1] === name[start] && sameFrom(2, 2);
  return key === name || isSwap || (name.length > 2 && (sameFrom(1, 1) || sameFrom(1, 0) || sameFrom(0, 1)));
}
