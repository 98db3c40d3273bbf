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

/** Puts an answer in a memo, which forgets all others once it has too many, and gives it back. */
export function remember<Key, Answer>(memo: Map<Key, Answer>, key: Key, answer: Answer): Answer {
  if (memo.size >= MOST_REMEMBERED) memo.clear();
  memo.set(key, answer);
  return answer;
}

/** A function of a name that remembers its answers. */
export function remembering<Answer>(answerFor: (name: string) => Answer): (name: string) => Answer {
  const memo = new Map<string, Answer>();
  return (name) => {
    const known = memo.get(name);
    return known !== undefined || memo.has(name) ? (known as Answer) : remember(memo, name, answerFor(name));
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

/** A function that works its answer out on the first call. */
export function once<Result>(make: () => Result): () => Result {
  let made: { readonly result: Result } | undefined;
  return () => (made ??= { result: make() }).result;
}
