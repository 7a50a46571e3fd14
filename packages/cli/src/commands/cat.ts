import { printable } from "@loadout/common";
import { Resource } from "@loadout/manager";
import { withStack } from "../stack.ts";

export function cat(type: string, name: string, sources: string[]): Promise<void> {
  return withStack(sources, async (manager) => {
    // A view of the type's entries that decodes nothing, so that a game's own types work too.
    const files = manager.define("file", {
      extensions: [],
      entriesOf: type,
      load: (file) => new Resource(file, file.bytes, file.bytes.length),
    });
    const { data } = await files.get("file", name);
    // A terminal would act on the escapes in a mod's file.
    const shown = (): string =>
      new TextDecoder()
        .decode(data)
        .replace(/\r\n/g, "\n")
        .replace(/[^\n\t]+/g, printable);
    process.stdout.write(process.stdout.isTTY ? shown() : data);
  });
}
