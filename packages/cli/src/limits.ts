import { type Limits, resolveLimits } from "@loadout/common";
import { InvalidArgumentError } from "commander";

/** What `--limit` has set, for whichever command runs. */
export const limits: { -readonly [Name in keyof Limits]?: number } = {};

export function setLimit(setting: string): void {
  const [, name, value] = /^(?:limits\.)?(\w+)=(\d+(?:\.\d+)?(?:e\d+)?)$/.exec(setting) ?? [];
  const names = Object.keys(resolveLimits());
  if (!name || !names.includes(name)) {
    throw new InvalidArgumentError(`Write it as resourceBytes=4e9. The limits are ${names.join(", ")}.`);
  }
  limits[name as keyof Limits] = Number(value);
}
