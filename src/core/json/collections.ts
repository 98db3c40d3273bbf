/** Adds an item to the list under a key. */
export function appendTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** A list in pieces of a size. */
export function slices<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** The index of the last number in a rising list that is at most `limit`; 0 if there is none. */
export function lastAtMost(rising: ArrayLike<number>, limit: number): number {
  let low = 0;
  for (let high = rising.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (rising[middle] <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Room for the names of a large suite, and a bound on memory where names are ids. */
const MOST_REMEMBERED = 20_000;

/** A function that remembers its answers, and forgets them all once it has too many. */
export function remembering<Answer>(answerFor: (name: string) => Answer): (name: string) => Answer {
  const answers = new Map<string, Answer>();
  return (name) => {
    const known = answers.get(name);
    if (known !== undefined || answers.has(name)) return known as Answer;
    const answer = answerFor(name);
    if (answers.size >= MOST_REMEMBERED) answers.clear();
    answers.set(name, answer);
    return answer;
  };
}

/** A function that remembers its answer for as long as the object lives. */
export function oncePerObject<Key extends object, Answer>(answerFor: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined) return known;
    const answer = answerFor(key);
    answers.set(key, answer);
    return answer;
  };
}
