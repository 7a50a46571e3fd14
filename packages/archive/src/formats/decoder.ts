import { LoadoutError } from "@loadout/common";
import { decoders } from "#decoders";
import type { RareDecoders } from "./rare-decoders.ts";

/** Loads a rare decoder. If the game left it out, the error tells both a player and the game's maker what to do. */
export function loadDecoder<Name extends keyof RareDecoders>(
  name: Name,
  label: string,
): ReturnType<RareDecoders[Name]> {
  const load = decoders[name];
  if (load) return load() as ReturnType<RareDecoders[Name]>;
  const advice = 'Unpack it and zip the folder, or add import "loadout/archives" to the game';
  throw new LoadoutError("unsupported", `${label} needs the ${name} decoder. ${advice}.`);
}
