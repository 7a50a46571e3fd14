import "loadout/tracker";
import { bundles } from "virtual:loadout";
import { type Handle, Manager, type SoundResource } from "loadout";
import { $, warn } from "./page.ts";

const audioContext = new AudioContext();
const mixer = new GainNode(audioContext);
mixer.connect(audioContext.destination);

/** Its budget has room for two areas of the four, so walking on evicts those left behind. */
export const manager = new Manager({ budget: 3.5 * 2 ** 20, audioContext });
manager.on("warning", warn);
manager.register(bundles.base).catch(warn);

/** Plays whichever sound wins at this moment. */
export function play(sound: Handle<SoundResource>): void {
  // A context that waits for its first key press would save the sounds up and play them all at once.
  if (audioContext.state === "running") sound.current.play({ destination: mixer });
}

/** Loops the song, and changes to the new one when a mod replaces it. */
export async function playTheme(): Promise<void> {
  const options = { loop: true, volume: 0.6, destination: mixer };
  const theme = await manager.scope("music").hold("xmsong", "theme", {
    onChange(current, previous): void {
      previous.stop();
      current.play(options);
    },
  });
  theme.current.play(options);
}

addEventListener("click", () => audioContext.resume());
addEventListener("keydown", ({ code }) => {
  void audioContext.resume();
  if (code === "KeyM") mixer.gain.value = 1 - mixer.gain.value;
});

setInterval(() => {
  const { used, budget } = manager.stats();
  $("#memory").textContent = `${Math.round(used / 1024)} of ${budget / 1024} KiB`;
  $<HTMLProgressElement>("#budget").value = used / budget;
}, 250);
