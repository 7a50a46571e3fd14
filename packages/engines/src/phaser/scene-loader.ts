import * as Phaser from "phaser";

type Phaser3Set = { contains(value: unknown): boolean };

/** The scene whose `init` or `preload` is running. Only that one has started and is not yet loading. */
export function sceneInPreload(game: Phaser.Game): Phaser.Scene | undefined {
  return game.scene.scenes.find(
    ({ sys: { settings } }) => settings.active && settings.status < Phaser.Scenes.LOADING,
  );
}

/** Makes a scene that has not reached `create` wait for `work`, as for one file of its own loader. */
export function waitInLoader(scene: Phaser.Scene, type: string, key: string, work: Promise<unknown>): void {
  const { load } = scene;
  if (!load || scene.sys.settings.status >= Phaser.Scenes.CREATING) return;
  // Nobody awaits a call in `preload`, so the failure is shown here and `create` runs, as with Phaser's files.
  const succeeded = work.then(
    () => true,
    (error) => void (error?.code === "closed" || console.error(error)),
  );
  const file = new Phaser.Loader.File(load, { type, key, url: "", cache: false });
  // In this state it does not wait for a download slot, of which Phaser gives out a few each frame.
  file.state = Phaser.Loader.FILE_POPULATED;
  file.load = () =>
    void succeeded.then((success) => isInFlight(load, file) && load.nextFile(file, !!success));
  load.addFile(file);
}

/** A scene that restarts or ends forgets its files. Phaser 3 keeps them in a set of its own making. */
function isInFlight({ inflight }: Phaser.Loader.LoaderPlugin, file: Phaser.Loader.File): boolean {
  return (
    (inflight instanceof Set ? inflight.has(file) : (inflight as Phaser3Set | null)?.contains(file)) ?? false
  );
}

/** Moves the loader's progress on by a fraction of one file. */
export function reportProgress({ load }: Phaser.Scene, fraction: number): void {
  if (!load?.isLoading()) return;
  const progress = 1 - (load.list.size + load.inflight.size - fraction) / load.totalToLoad;
  if (progress > load.progress && progress < 1)
    load.emit(Phaser.Loader.Events.PROGRESS, (load.progress = progress));
}
