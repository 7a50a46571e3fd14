export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Narrows each list of choices, such as games and rows, to those that the command line names.
 * A list of which it names none stays whole.
 */
export function chosen(...lists) {
  const words = process.argv.slice(2);
  const unknown = words.find((word) => !lists.flat().includes(word));
  if (unknown) throw new Error(`This suite has no part named ${unknown}. It has ${lists.flat().join(", ")}.`);
  return lists.map((list) => {
    const named = list.filter((choice) => words.includes(choice));
    return named.length > 0 ? named : list;
  });
}

/**
 * Times each contender in turn, round after round, so that a slow spell hits them all alike.
 * `check` sees every result, outside the timing. `collect` clears the garbage of the one before, and with it
 * compiled code. `again` makes an untimed run first, so that each meets only its own garbage.
 * Gives the median milliseconds by name.
 */
export async function race(contenders, { rounds = 7, warmUp = 1, collect = true, again = false, check }) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      if (collect) globalThis.gc?.();
      if (again) await run();
      const start = performance.now();
      const result = await run();
      if (round >= 0) times[name].push(performance.now() - start);
      await check(result, name);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

const rounded = (value) => Number(value.toPrecision(3)).toLocaleString("en");

/** Prints figures by name. */
export function report(title, figures, unit = "ms") {
  console.log(`\n${title}`);
  for (const [name, value] of Object.entries(figures)) {
    console.log(`  ${name.padEnd(44)} ${rounded(value).padStart(10)} ${unit}`);
  }
}

/** Prints a figure beside its target, which is `{ atLeast }` or `{ atMost }`. */
export function target(title, value, { atLeast, atMost }, unit = "x") {
  const met = atLeast === undefined ? value <= atMost : value >= atLeast;
  const goal = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  console.log(`  => ${title}: ${rounded(value)}${unit} (target ${goal}${unit}: ${met ? "met" : "MISSED"})`);
}
