import { PROBLEM_STYLES, SORTABLE_STYLES } from "@loadout/ui";

/** Each colour that a game can set as `--loadout-NAME`, with its light and its dark default. */
const COLOURS = {
  background: ["#f4f5f8", "#14171e"],
  surface: ["#ffffff", "#1e222c"],
  border: ["#d5d9e2", "#353b4a"],
  text: ["#1b1f29", "#e7eaf1"],
  muted: ["#596174", "#a0a8ba"],
  accent: ["#0a7560", "#5fd4b0"],
  problem: ["#b3410b", "#ffa06b"],
};

const palette = (theme: 0 | 1): string =>
  Object.entries(COLOURS)
    .map(([name, defaults]) => `--${name}: var(--loadout-${name}, ${defaults[theme]});`)
    .join(" ");

export const STYLES = `
:host { display: block; height: 100%; max-height: inherit; container-type: inline-size; }
.menu { ${palette(0)} --radius: var(--loadout-radius, 8px); --control: 30px; }
@media (prefers-color-scheme: dark) { .menu { ${palette(1)} } }
@media (pointer: coarse) { .menu { --control: 40px; } }

* { box-sizing: border-box; margin: 0; min-width: 0; scrollbar-width: thin; scrollbar-color: var(--border) transparent; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
.menu {
  position: relative; display: flex; flex-direction: column; gap: 10px; height: 100%; max-height: inherit;
  padding: var(--loadout-padding, 16px); padding-inline: max(var(--loadout-padding, 16px), 50cqw - 380px);
  border-radius: var(--radius); background: var(--background); color: var(--text);
  font: var(--loadout-font, 14px/1.4 system-ui, sans-serif); text-align: start;
}
.menu.dropping::after {
  content: attr(data-drop); position: absolute; inset: 0; z-index: 3; padding-top: 6em; pointer-events: none;
  border: 2px dashed var(--accent); border-radius: var(--radius); text-align: center; font-size: 1.2em; font-weight: 600;
  color: var(--accent); background: color-mix(in srgb, var(--background) 92%, transparent);
}
header { display: flex; align-items: baseline; justify-content: space-between; gap: 12px; }
h2 { font-size: 1.25em; }
.count, .hint, .drop-hint, .version, .description, .overrides { color: var(--muted); font-size: .9em; }
.add { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; }
@media (pointer: coarse) { .drop-hint { display: none; } }

button, [type="search"] {
  flex: none; min-height: var(--control); padding: 3px 12px; font: inherit; color: inherit;
  background: var(--surface); border: 1px solid var(--border); border-radius: calc(var(--radius) * .75);
}
::placeholder { color: var(--muted); }
button { cursor: pointer; touch-action: manipulation; }
button.primary { background: var(--accent); border-color: var(--accent); color: var(--surface); font-weight: 600; }
button.icon { display: grid; place-items: center; width: var(--control); padding: 0; border: 0; background: none; color: var(--muted); }
@media (hover: hover) {
  button:hover { border-color: var(--accent); }
  button.icon:hover { color: var(--text); background: color-mix(in srgb, var(--text) 10%, transparent); }
  button.remove:hover { color: var(--problem); }
}
svg { width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round; }

ol { flex: 0 1 auto; display: grid; align-content: start; gap: 6px; margin: -5px; padding: 5px; list-style: none; overflow-y: auto; }
.mod {
  display: grid; grid-template-columns: var(--control) 1fr auto; column-gap: 2px; padding: 3px; padding-inline-end: 6px;
  border: 1px solid var(--border); border-radius: var(--radius); background: var(--surface);
  outline-color: var(--accent); overflow-wrap: anywhere; scroll-margin: 5px 0 64px;
}
.mod.active { border-color: color-mix(in srgb, var(--accent) 60%, var(--border)); }
.mod.left-out { --accent: var(--problem); border-color: var(--problem); }
.mod[inert] { opacity: .5; }
.mod:first-child .up, .mod:last-child .down { opacity: .3; cursor: default; }
.grip { grid-area: 1 / 1; align-self: start; }
label { grid-area: 1 / 2 / 2 / 4; display: flex; align-items: center; justify-content: space-between; gap: 10px; cursor: pointer; }
.title { font-weight: 600; unicode-bidi: isolate; }
.details { display: contents; }
.details > * { grid-column: 2 / 4; margin-bottom: 3px; }
.description { white-space: pre-line; max-height: 8.4em; overflow-y: auto; }
.details > .problems { margin-block: 3px; margin-inline-end: 4px; font-size: .9em; max-height: 16em; overflow-y: auto; }
.details > .tags { grid-column: 2; display: flex; flex-wrap: wrap; align-content: center; gap: 4px; }
.tag { padding: 0 7px; border-radius: var(--radius); font-size: .82em; line-height: 1.7; background: color-mix(in srgb, var(--text) 8%, transparent); }
.tag.warning { background: var(--problem); color: var(--surface); font-weight: 600; }
.actions { grid-column: 3; display: flex; align-items: end; }

[role="switch"] {
  appearance: none; flex: none; width: 38px; height: 22px; margin-inline-end: 4px; cursor: pointer;
  border: 1px solid var(--muted); border-radius: 11px; transition: background-position .12s;
  background: radial-gradient(circle, var(--muted) 6px, transparent 6.7px) left / 20px no-repeat;
}
[role="switch"]:checked {
  border-color: var(--accent);
  background: radial-gradient(circle, var(--surface) 7.5px, transparent 8.2px) right / 20px no-repeat var(--accent);
}
@media (prefers-reduced-motion) { [role="switch"] { transition: none; } }
@media (forced-colors: active) { [role="switch"] { appearance: auto; } }

.notices {
  position: sticky; bottom: 0; z-index: 2; flex: none; display: grid; gap: 6px; max-height: 35vh; overflow-y: auto;
  margin: -5px -5px -8px; padding: 8px 5px; background: var(--background);
}
.notices:not(:has(.notice)) { margin: -10px 0 0; padding: 0; }
.notice {
  display: flex; align-items: center; gap: 6px; min-height: calc(var(--control) + 10px); padding: 4px; padding-inline-start: 12px;
  border: 1px solid var(--muted); border-radius: var(--radius); background: var(--surface);
}
.notice p { flex: 1; white-space: pre-line; overflow-wrap: anywhere; }
.notice.error { border-color: var(--problem); background: color-mix(in srgb, var(--problem) 13%, var(--surface)); }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
${PROBLEM_STYLES}${SORTABLE_STYLES}`;
