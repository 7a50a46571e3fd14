import { writeTypes } from "@loadout/vite";
import { count, print } from "../output.ts";
import { withStack } from "../stack.ts";

export function types(sources: string[], { output }: { readonly output: string }): Promise<void> {
  return withStack(
    sources,
    async (manager) => {
      const resources = manager.list();
      await writeTypes(output, resources);
      print([`${output} declares ${count(resources.length, "name")}.`]);
    },
    { fallback: false },
  );
}
