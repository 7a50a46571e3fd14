interface Ranked {
  readonly name: string;
  readonly priority: number;
}

/** The priorities to set, in order, so that one bundle of a stack gets to `place` and the rest keep their order. */
export function prioritiesForMove(stack: readonly Ranked[], name: string, place: number): Ranked[] {
  const others = stack.filter((bundle) => bundle.name !== name);
  if (!(place >= 0 && place <= others.length) || stack[place]?.name === name) return [];
  const [above, below] = [others[place - 1]?.priority, others[place]?.priority];
  if (above === undefined) return [{ name, priority: Math.floor(below!) + 1 }];
  if (below === undefined) return [{ name, priority: Math.ceil(above) - 1 }];
  const middle = above - below > 1 ? Math.floor(below) + 1 : (above + below) / 2;
  if (middle > below && middle < above) return [{ name, priority: middle }];
  // There is no number between two that tie, so those above make room.
  const raised = others
    .slice(0, place)
    .map((bundle) => ({ name: bundle.name, priority: bundle.priority + 2 }));
  return [...raised, { name, priority: below + 1 }];
}
