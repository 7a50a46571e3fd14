import { setRows } from "./dom.ts";

/** Needs the variable `--accent`, a colour. */
export const SORTABLE_STYLES = `
[data-move="grip"] { cursor: grab; touch-action: none; user-select: none; -webkit-user-select: none; }
.dragged { position: relative; z-index: 1; opacity: .85; box-shadow: 0 6px 20px #0006; }
.dragged [data-move="grip"] { cursor: grabbing; }
.drop-before { box-shadow: 0 -5px 0 -1px var(--accent); }
.drop-after { box-shadow: 0 5px 0 -1px var(--accent); }`;

/** How near to the edge of the view a drag starts to scroll it, in pixels. */
const SCROLL_MARGIN = 64;

type MoveTo = (row: HTMLElement, target: HTMLElement | undefined) => void;

const shownRows = (list: HTMLElement): HTMLElement[] =>
  (Array.from(list.children) as HTMLElement[]).filter(({ hidden }) => !hidden);

/** The nearest element around this one that scrolls, through shadow roots too. */
function scrollerOf(start: Element): Element {
  for (let at: Element | undefined = start; at && at !== document.body; ) {
    if (at.scrollHeight > at.clientHeight && /auto|scroll/.test(getComputedStyle(at).overflowY)) return at;
    at = at.parentElement ?? (at.getRootNode() as ShadowRoot).host;
  }
  return document.scrollingElement!;
}

function scrollTowards(scroller: Element, y: number): void {
  const box = scroller === document.scrollingElement ? undefined : scroller.getBoundingClientRect();
  const top = Math.max(box?.top ?? 0, 0) + SCROLL_MARGIN;
  const bottom = Math.min(box?.bottom ?? innerHeight, innerHeight) - SCROLL_MARGIN;
  scroller.scrollTop += (Math.min(y - top, 0) + Math.max(y - bottom, 0)) / 2;
}

/** Follows one drag. It uses pointer events, because HTML's drag and drop does not answer a finger everywhere. */
function drag(list: HTMLElement, row: HTMLElement, start: PointerEvent, moveTo: MoveTo): void {
  const scroller = scrollerOf(list);
  const listTop = (): number => list.getBoundingClientRect().top;
  const grabbedAt = start.clientY - listTop();
  const rows = shownRows(list);
  const boxes = rows.map((it) => it.getBoundingClientRect());
  const middles = boxes.map(({ top, height }) => top + height / 2 - listTop());
  const from = rows.indexOf(row);
  const listening = new AbortController();
  let y: number | undefined;
  let target: HTMLElement | undefined;

  const follow = (): void => {
    if (y === undefined) return;
    const at = Math.max(0, Math.min(y - listTop(), boxes.at(-1)!.bottom - boxes[0]!.top));
    const place = middles.filter((middle, i) => i !== from && middle < at).length;
    target?.classList.remove("drop-before", "drop-after");
    target = place === from ? undefined : rows[place];
    target?.classList.add(place < from ? "drop-before" : "drop-after");
    row.classList.add("dragged");
    row.style.translate = `0 ${at - grabbedAt}px`;
  };
  const everyFrame = (): void => {
    if (listening.signal.aborted) return;
    if (y !== undefined) scrollTowards(scroller, y);
    follow();
    requestAnimationFrame(everyFrame);
  };
  const end = (): void => {
    listening.abort();
    target?.classList.remove("drop-before", "drop-after");
    row.classList.remove("dragged");
    row.style.translate = "";
  };
  const on = (type: "pointermove" | "pointerup" | "pointercancel", act: (at: number) => void): void => {
    const listener = (event: PointerEvent): void => {
      if (event.pointerId === start.pointerId) act(event.clientY);
    };
    addEventListener(type, listener, { signal: listening.signal, capture: true });
  };

  on("pointermove", (at) => {
    y = at;
    follow();
  });
  on("pointerup", () => {
    end();
    moveTo(row, target);
  });
  on("pointercancel", end);
  const onEscape = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    end();
  };
  addEventListener("keydown", onEscape, { signal: listening.signal, capture: true });
  everyFrame();
}

/**
 * Lets the rows of a list be put in another order. A row's control with `data-move="grip"` is dragged, or
 * takes the arrow keys, Home and End; those with `"up"` and `"down"` are clicked. The row moves at once,
 * and `onMove` is told its new index among all rows, hidden ones too.
 */
export function makeSortable(list: HTMLElement, onMove: (row: HTMLElement, index: number) => void): void {
  const moveTo: MoveTo = (row, target) => {
    const rows = Array.from(list.children);
    const [from, to] = [rows.indexOf(row), target ? rows.indexOf(target) : -1];
    if (from < 0 || to < 0 || from === to) return;
    setRows(list, rows.toSpliced(from, 1).toSpliced(to, 0, row));
    row.scrollIntoView({ block: "nearest" });
    onMove(row, to);
  };
  const controlOf = ({ target }: Event): { kind?: string; row: HTMLElement } => ({
    kind: (target as Element).closest<HTMLElement>("[data-move]")?.dataset.move,
    row: shownRows(list).find((row) => row.contains(target as Node))!,
  });
  const neighbour = (row: HTMLElement, step: number): HTMLElement | undefined => {
    const rows = shownRows(list);
    return rows[Math.max(0, Math.min(rows.indexOf(row) + step, rows.length - 1))];
  };
  const steps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

  list.addEventListener("pointerdown", (event) => {
    const { kind, row } = controlOf(event);
    if (kind === "grip" && event.isPrimary && event.button === 0) drag(list, row, event, moveTo);
  });
  list.addEventListener("click", (event) => {
    const { kind, row } = controlOf(event);
    if (kind === "up" || kind === "down") moveTo(row, neighbour(row, kind === "up" ? -1 : 1));
  });
  list.addEventListener("keydown", (event) => {
    const { kind, row } = controlOf(event);
    const step = steps[event.key];
    if (kind !== "grip" || !step) return;
    event.preventDefault();
    event.stopPropagation();
    moveTo(row, neighbour(row, step));
  });
}
