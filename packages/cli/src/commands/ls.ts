import { byText } from "@loadout/common";
import { print, printJson, type ReportOptions, table } from "../output.ts";
import { describeStack, stackLines, withStack } from "../stack.ts";

export function ls(sources: string[], options: ReportOptions & { readonly type?: string }): Promise<void> {
  return withStack(sources, async (manager) => {
    const resources = manager
      .list(options.type)
      .sort((a, b) => byText(a.type, b.type) || byText(a.name, b.name))
      .map((resource) => ({ ...resource, hides: manager.which(resource.type, resource.name).slice(1) }));
    if (options.json) return printJson({ bundles: describeStack(manager), resources });
    const rows = resources.map(({ type, name, bundle, hides }) => [type, name, bundle, hides.join(", ")]);
    print([
      ...stackLines(manager),
      "",
      ...table([["TYPE", "NAME", "BUNDLE", sources.length > 1 ? "OVER" : ""], ...rows]),
    ]);
  });
}
