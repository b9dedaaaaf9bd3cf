/** Where lines are after an edit in one place. Those that it deleted are gone. */
export function afterEdit(lines: number[], before = '', after = ''): number[] {
  const [old, now] = [before.split('\n'), after.split('\n')]
  const same = old.findIndex((text, index) => text !== now[index])
  if (same < 0 || old.length === now.length) return lines
  return lines.flatMap((line) =>
    line <= same ? line : [line + now.length - old.length].filter((moved) => moved > same),
  )
}

/** A breakpoint on a line that cannot stop moves down to one that can or, after the last, up. */
export const onStops = (breakpoints: readonly number[], stops: readonly number[]): number[] => [
  ...new Set(breakpoints.flatMap((line) => stops.find((stop) => stop >= line) ?? stops.at(-1) ?? [])),
]
