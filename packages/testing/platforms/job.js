// What a small game does at start. Every platform runs this one file, and has to give the same report.

export async function job({ Manager, LoadoutError, openSave }, folder) {
  const manager = new Manager();
  const warnings = [];
  manager.on("warning", ({ code, bundle }) => warnings.push(`${code} in ${bundle}`));
  await manager.register(`${folder}base.tgz`);
  const { skipped } = await manager.registerMods(["skin.zip", "sounds.tar.gz"].map((mod) => folder + mod));

  const scope = manager.scope();
  const sizeOf = ({ width, height, bundle }) => `${width}x${height} from ${bundle}`;
  const step = await manager.get("sound", "snd/step");
  const report = {
    skipped,
    png: sizeOf((await scope.hold("image", "gfx/hero")).current),
    jpeg: sizeOf(await manager.get("image", "gfx/sky")),
    cutInMod: sizeOf(await manager.get("image", "gfx/tree")),
    frames: (await manager.get("sheet", "gfx/tiles")).frames.size,
    wav: `${step.duration.toFixed(1)} s from ${step.bundle}`,
    ogg: (await manager.get("sound", "snd/wind")).duration.toFixed(1),
    music: (await manager.get("music", "snd/wind")).duration.toFixed(1),
    patched: (await manager.get("json", "data/items")).data,
    text: (await manager.get("text", "data/caf\u00e9")).data,
    lastByte: (await manager.read("large.bin")).at(-1),
    missing: await manager.get("json", "none").catch((error) => error instanceof LoadoutError && error.code),
    warnings,
  };
  await manager.close();

  const name = `slot-${Math.random().toString(36).slice(2)}`;
  const save = await openSave(name, { game: "smoke" });
  save.push("GAME", { level: 3 }, "json");
  await save.close();
  const again = await openSave(name, { game: "smoke" });
  report.saved = again.read("GAME", "json");
  await again.close();
  return report;
}

/** The report as JSON, or the failure as text, so that every runner can pass it on. */
export const report = (api, folder) =>
  job(api, folder).then(JSON.stringify, (error) => JSON.stringify(`${error}\n${error.stack}`));
