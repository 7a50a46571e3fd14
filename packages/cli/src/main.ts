#!/usr/bin/env node
import { describe, LoadoutError, printable } from "@loadout/common";
import { Command } from "commander";
import { setGameBundles, setLimit } from "./limits.ts";

const STACKED =
  "\nA bundle is a file, a folder or a URL. Name the game's first, and then mods, of which a later one wins.";
const JSON_OPTION = ["--json", "print the report as JSON"] as const;
const gather = (value: string, earlier: string[] = []): string[] => [...earlier, value];

// Each command loads only its own code, which keeps the quick ones quick.
const program = new Command("loadout")
  .description("Packs, lists and checks the bundles of a game and its mods.")
  .option(
    "--limit <name=value>",
    "raise or lower a limit, as in resourceBytes=4e9; repeat it for each",
    setLimit,
  )
  .option(
    "--game <count>",
    "how many of the bundles are the game's own (1); the rest are mods",
    setGameBundles,
  )
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError("Add --help to see how it is used.");

program
  .command("pack")
  .description("pack a folder into a bundle, and print its integrity string")
  .argument("<dir>", "the folder, with or without a manifest")
  .requiredOption("-o, --output <file>", "the bundle; .tgz (seekable), .tar, .zip or .pp")
  .option("--together <glob>", "lay these files side by side; repeat it for each group", gather)
  .option("--together-list <file>", "the same for a text file with a path or glob on each line", gather)
  .option(...JSON_OPTION)
  .addHelpText("after", '\nExample:\n  loadout pack assets/base -o public/base.tgz --together "levels/1/**"')
  .action(async (dir, options) => (await import("./commands/pack.ts")).packFolder(dir, options));

program
  .command("unpack")
  .description("write a bundle's files into a folder")
  .argument("<bundle>", "a file or a URL")
  .requiredOption("-o, --output <dir>", "the folder")
  .option("--overwrite", "replace files that are already there")
  .option(
    "--frames",
    "write the frames of its atlases instead, each as a PNG at the path that a mod would use",
  )
  .action(async (bundle, options) => (await import("./commands/unpack.ts")).unpackBundle(bundle, options));

program
  .command("ls")
  .description("list the resources, with the bundle that wins each")
  .argument("<bundles...>")
  .option("-t, --type <type>", "list one type only")
  .option(...JSON_OPTION)
  .addHelpText("after", STACKED)
  .action(async (bundles, options) => (await import("./commands/ls.ts")).ls(bundles, options));

program
  .command("cat")
  .description("write the winning file of a resource to standard output")
  .argument("<type>", "such as sound")
  .argument("<name>", "such as footstep")
  .argument("<bundles...>")
  .addHelpText("after", `${STACKED}\n\nExample:\n  loadout cat sound footstep base.tgz mod.zip > step.wav`)
  .action(async (type, name, bundles) => (await import("./commands/cat.ts")).cat(type, name, bundles));

program
  .command("check")
  .description("verify every checksum, load every resource, and list all problems")
  .argument("<bundles...>")
  .option(...JSON_OPTION)
  .addHelpText("after", STACKED)
  .action(async (bundles, options) => (await import("./commands/check.ts")).check(bundles, options));

program
  .command("conflicts")
  .description("show what each bundle wins and loses, and what overrides nothing")
  .argument("<bundles...>")
  .option(...JSON_OPTION)
  .addHelpText("after", STACKED)
  .action(async (bundles, options) => (await import("./commands/conflicts.ts")).conflicts(bundles, options));

program
  .command("diff")
  .description("list what changed between two versions, and what a player will download")
  .argument("<old>")
  .argument("<new>")
  .option(...JSON_OPTION)
  .action(async (old, current, options) =>
    (await import("./commands/diff.ts")).showDiff(old, current, options),
  );

program
  .command("types")
  .description("write the declarations that make resource names autocomplete")
  .argument("<bundles...>")
  .option("-o, --output <file>", "the declaration file", "loadout-env.d.ts")
  .addHelpText("after", `${STACKED}\n\nExample:\n  loadout types assets/base -o src/loadout-env.d.ts`)
  .action(async (bundles, options) => (await import("./commands/types.ts")).types(bundles, options));

program
  .command("inspect")
  .description("serve the inspector for these bundles, to this computer only")
  .argument("<bundles...>")
  .option("-p, --port <number>", "the port; 0 takes a free one (default: 5620, or a free one)")
  .addHelpText("after", STACKED)
  .action(async (bundles, options) => (await import("./commands/inspect.ts")).inspect(bundles, options));

program
  .command("records")
  .description("list the records of plugin files, of which later ones win")
  .argument("<files...>", "the plugins, in load order")
  .option("--show <id>", "print one record, by its form ID or editor ID")
  .option("--conflicts", "list the records that several plugins change")
  .option("--language <name>", "the language of the string tables")
  .option("--encoding <name>", "the encoding of the text, such as windows-1251")
  .option("--no-check-count", "open a plugin that has fewer records than its header counts")
  .option(...JSON_OPTION)
  .action(async (files, options) => (await import("./commands/records.ts")).records(files, options));

// A reader such as head may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`loadout: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof LoadoutError ? String(error) : `loadout: ${printable(describe(error))}`);
  process.exitCode ||= 1;
}
