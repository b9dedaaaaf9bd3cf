export function append<Key, T>(lists: Map<Key, T[]>, key: Key, item: T): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item])
}

/** In the order of each group's first item. Node 20 has no `Map.groupBy`. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<unknown, [T, ...T[]]>()
  for (const item of items) append(groups, keyOf(item), item)
  return [...groups.values()]
}

/** Applies each preference in turn, passing over one that would leave nothing. */
export const prefer = <T>(all: readonly T[], ...preferences: ((candidate: T) => unknown)[]): readonly T[] =>
  preferences.reduce((left, preference) => (left.some(preference) ? left.filter(preference) : left), all)

/** Keeps the answer for as long as its first argument lives. The other arguments count only the first time. */
export function oncePer<Key extends object, Rest extends unknown[], T>(
  compute: (key: Key, ...rest: Rest) => T,
): typeof compute {
  const known = new WeakMap<Key, T>()
  return (key, ...rest) => {
    if (!known.has(key)) known.set(key, compute(key, ...rest))
    return known.get(key) as T
  }
}
