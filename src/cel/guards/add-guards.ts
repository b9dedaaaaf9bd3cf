import type { Checked } from '../checker/check.ts'
import type { OptionalRead } from './optional-reads.ts'

/** What Go's own types hold for a field that was left out. */
const ZERO_VALUES: Record<string, string> = {
  bool: 'false',
  bytes: "b''",
  double: '0.0',
  dyn: 'dyn(0)',
  int: '0',
  list: '[]',
  map: '{}',
  string: "''",
  'google.protobuf.Duration': "duration('0s')",
}

interface Wrapping {
  guards: Set<string>
  /** The text to put before and after the node. */
  around: (guards: string[]) => [string, string]
}

export interface Guarded {
  rule: string
  /** Whether some condition is passed over for an absent field, and whether some such field is read as empty. */
  skips: boolean
  readsAsEmpty: boolean
}

/**
 * A condition that the rule demands outright, such as `self.weight > 0`, is skipped for an absent field. Where the
 * rule weighs it, as in `self.mode != 'remote' || size(self.url) > 0`, skipping would defeat the rule, so the field
 * is read as empty. So is one that is compared with its old value.
 */
export function addGuards(source: string, reads: OptionalRead[]): Guarded | undefined {
  const wrappings = new Map<Checked, Wrapping>()
  const result = { skips: false, readsAsEmpty: false }
  for (const { guard, chain, term, isDemanded, isTight } of reads) {
    const wrap = (node: Checked, around: Wrapping['around']): void => {
      wrappings.set(node, { around, guards: (wrappings.get(node)?.guards ?? new Set<string>()).add(guard) })
    }
    const zero = ZERO_VALUES[chain.type.name]
    const isTransition = /\boldSelf\b/.test(source.slice(...(term.span ?? [0, 0])))
    if (chain.kind === 'select' && chain.testOnly)
      wrap(chain, (guards) => [`(${guards.join(' && ')} && `, ')'])
    else if (zero && (!isDemanded || isTransition)) {
      result.readsAsEmpty = true
      wrap(chain, (guards) => [`(${guards.join(' && ')} ? `, ` : ${zero})`])
    } else {
      result.skips = true
      const absent = (test: string): string => (test.startsWith('has(') ? `!${test} || ` : `!(${test}) || `)
      wrap(term, (guards) => [(isTight ? '(' : '') + guards.map(absent).join(''), isTight ? ')' : ''])
    }
  }

  const insertions: { at: number; order: number; text: string }[] = []
  for (const [{ span }, { guards, around }] of wrappings) {
    if (!span) return undefined
    const [start, end] = span
    const wrapper = around([...guards])
    const isBracketed = source[start - 1] === '(' && source[end] === ')' && wrapper[1].endsWith(')')
    const [before, after] = isBracketed ? [wrapper[0].slice(1), wrapper[1].slice(0, -1)] : wrapper
    // At one place, the text for the outer node goes outside.
    insertions.push(
      { at: start, order: -end, text: before },
      { at: end, order: -start - source.length, text: after },
    )
  }
  insertions.sort((a, b) => a.at - b.at || a.order - b.order)
  const pieces = insertions.map(
    ({ at, text }, index) => source.slice(insertions[index - 1]?.at ?? 0, at) + text,
  )
  return { ...result, rule: pieces.join('') + source.slice(insertions.at(-1)?.at) }
}
