import { PROBLEM_STYLES, SORTABLE_STYLES } from "@loadout/ui";

export const STYLES = `
:host {
  all: initial; display: block; height: 100%; container-type: inline-size; color-scheme: dark;
  --back: #14171e; --raised: #1c2029; --line: #2b303c; --text: #e3e7ef; --dim: #939cb0;
  --accent: #5fd4b0; --amber: #f0b858; --blue: #86b4ff; --red: #ff7b84; --problem: var(--amber);
}
:host(.floating) {
  position: fixed; top: 0; right: 0; width: min(660px, 100vw); z-index: 99998; pointer-events: none;
}
* { box-sizing: border-box; margin: 0; min-width: 0; scrollbar-width: thin; scrollbar-color: #454c5e transparent; }
[hidden], .alert:empty { display: none !important; }
:focus-visible { outline: 2px solid var(--blue); outline-offset: -2px; }
.panel, .opener { font: 13px/1.4 system-ui, sans-serif; color: var(--text); pointer-events: auto; }
.panel:focus-visible, .facts:focus-visible { outline: 0; }
.panel { --row-height: 26px; overflow-wrap: anywhere; height: 100%; display: flex; flex-direction: column; background: var(--back); overflow-y: auto; }
:host(.floating) .panel { border-left: 1px solid var(--line); }
.opener {
  position: absolute; right: 12px; bottom: 12px; padding: 5px 12px; border-radius: 14px;
  background: var(--back); border: 1px solid var(--line);
}
button { font: inherit; color: inherit; background: none; border: 0; border-radius: 5px; padding: 2px 7px; cursor: pointer; }
button:hover { background: var(--line); }
li:first-child > [data-move="up"], li:last-child > [data-move="down"] { opacity: .25; background: none; cursor: default; }
[role="switch"] {
  appearance: none; flex: none; width: 26px; height: 15px; border-radius: 8px; cursor: pointer; outline-offset: 2px;
  background: radial-gradient(circle, var(--dim) 5px, transparent 5.5px) left / 15px no-repeat #363c4b;
}
[role="switch"]:checked {
  background: radial-gradient(circle, var(--back) 5px, transparent 5.5px) right / 15px no-repeat var(--accent);
}
.cell { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; unicode-bidi: isolate; }
.cell.name { direction: rtl; text-align: left; }
.unchecked { font-style: italic; }
.number { font-variant-numeric: tabular-nums; text-align: right; }
.dim { color: var(--dim); }
.loaded, .used { color: var(--accent); }
.override, .patch, .frame, .more { color: var(--blue); }
.hidden { color: var(--dim); }
.refused { color: var(--red); }
.warning, .holder { color: var(--amber); }
.badge { flex: none; padding: 0 5px; border-radius: 8px; font-size: 11px; background: color-mix(in srgb, currentColor 15%, transparent); }
.alert { padding: 8px 14px; color: var(--red); background: #ff7b8418; }

header { display: flex; align-items: center; justify-content: space-between; height: 38px; padding: 0 8px 0 14px; }
header, section, [role="tablist"] { border-bottom: 1px solid var(--line); }
header button { font-size: 18px; line-height: 1.2; }
h1 { font-size: 14px; }
h1::before { content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 9px; rotate: 45deg; background: var(--accent); }
h2, .titles { font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; color: var(--dim); }
section { padding: 10px 14px; }
.title { display: flex; align-items: baseline; gap: 6px; }
.title h2 { flex: 1; }
b { font-weight: 600; }
.memory canvas { display: block; width: 100%; height: 56px; margin: 6px 0; border-radius: 5px; background: var(--raised); }
.memory p { font-size: 12px; }
ol { padding: 4px 0 0; list-style: none; max-height: 164px; overflow-y: auto; }
ol > li { display: flex; align-items: center; gap: 8px; padding: 3px 0 3px 4px; background: var(--back); }
li .label { flex: 1; }
li .number, li button { flex: none; }
li button + button { margin-left: -8px; }
li.off b { color: var(--dim); font-weight: 400; text-decoration: line-through; }

.main, .resources { flex: 1; display: flex; flex-direction: column; }
[role="tablist"] { display: flex; flex: none; height: 38px; padding: 0 6px; }
[role="tab"] { padding: 0 10px; border-radius: 0; color: var(--dim); }
[role="tab"][aria-selected="true"] { color: var(--text); box-shadow: inset 0 -2px var(--accent); }
.tools { display: flex; align-items: center; gap: 8px; padding: 8px 14px; }
.count { flex: none; min-width: 2em; }
[type="search"] { flex: 1; }
[type="search"], select {
  padding: 5px 9px; font: inherit; color: inherit;
  background: var(--raised); border: 1px solid var(--line); border-radius: 6px;
}
.list { flex: 1 0 calc(4 * var(--row-height)); contain: strict; }
.list, .titles { overflow: hidden auto; scrollbar-gutter: stable; }
.spacer { position: relative; }
.row { display: grid; flex: none; align-items: center; gap: 10px; height: var(--row-height); padding: 0 14px; }
.list .row { position: absolute; width: 100%; cursor: default; }
.list .row:hover { background: var(--raised); }
.list .row[aria-selected="true"] { background: #243044; box-shadow: inset 2px 0 var(--blue); }
.row { grid-template-columns: var(--type-width, 52px) 3fr 3.8fr 66px 1.5fr; }
.titles :nth-child(4) { text-align: right; }
.row > :last-child { padding-left: 6px; }
.origin { display: flex; align-items: center; gap: 5px; }

.conflicts { flex: 1 0 160px; contain: strict; padding: 0 14px 14px; overflow-y: auto; }
.conflicts h2 { margin: 12px 0 6px; }
.conflicts > p, .conflicts > ul { margin-bottom: 4px; }
summary { padding: 3px 0; cursor: pointer; }
details > button { display: block; margin-left: 12px; text-align: left; }

.detail { display: flex; flex: none; gap: 14px; height: clamp(200px, 26vh, 300px); background: var(--raised); border: 0; border-top: 1px solid var(--line); }
.facts { flex: 1.3; overflow-y: auto; }
.facts > button { float: right; font-size: 16px; line-height: 1.2; }
h3 { font-size: 13px; font-weight: 600; }
h3 span { font-weight: 400; }
.parts { display: grid; gap: 2px; margin-top: 6px; }
.parts [aria-pressed] { display: grid; grid-template-columns: 52px 1fr; gap: 6px; padding: 3px 7px; text-align: left; }
.parts [aria-pressed="true"] { background: var(--line); }
small { display: block; font-size: 12px; }
.preview { flex: 1; display: flex; flex-direction: column; justify-content: center; gap: 4px; }
.preview p { font-size: 12px; text-align: center; }
img, pre, .pages, .font { flex: 1; min-height: 0; width: 100%; border-radius: 5px; }
img, .pages { object-fit: contain; background: repeating-conic-gradient(#2b303c 0 25%, #22262f 0 50%) 0 0 / 16px 16px; }
img.pixels { image-rendering: pixelated; }
.pages { display: flex; gap: 4px; overflow-x: auto; }
.pages canvas { flex: 1 0 96px; width: 0; height: 100%; object-fit: contain; }
audio { width: 100%; height: 36px; }
pre, .font { padding: 6px 8px; overflow: auto; background: var(--back); }
pre { white-space: pre-wrap; font: 12px/1.4 ui-monospace, monospace; }
.font { font-size: 22px; line-height: 1.2; }

@media (max-height: 800px) {
  header, [role="tablist"] { height: 32px; }
  section { padding-block: 6px; }
  .memory canvas { height: 26px; margin: 3px 0; }
  ol { max-height: 132px; }
  ol > li { padding-block: 1px; }
  .tools { padding-block: 5px; }
  .detail { height: 170px; }
}

@container (min-width: 860px) {
  .panel { flex-direction: row; }
  .side { flex: none; width: 380px; overflow-y: auto; border-right: 1px solid var(--line); }
  .stack { border: 0; }
  .memory canvas { height: 110px; }
  ol { max-height: none; }
  .detail { height: max(220px, 32%); }
}

@container (max-width: 479px) {
  .panel { --row-height: 44px; }
  .titles { display: none; }
  .list { flex-basis: calc(3.5 * var(--row-height)); }
  .row { grid-template-columns: var(--type-width, 52px) 1fr 66px; align-content: center; gap: 0 8px; }
  .row > .name { grid-column: 2 / 4; }
  .row > .origin { grid-area: 2 / 2; }
  .row > .number { grid-area: 2 / 3; }
  .row > .holder { grid-area: 2 / 1; padding: 0; }
  .detail { flex-direction: column; gap: 8px; height: auto; }
  .facts { flex: none; }
  .preview { flex: none; height: 150px; }
}
${PROBLEM_STYLES}${SORTABLE_STYLES}`;
