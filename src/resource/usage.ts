import { EACH, type Steps } from './steps.ts'

export type Scalar = string | number | boolean

/** What a script does with a value. A `collection` is a list or a map, and `numeric` is a number or digits. */
export type Use =
  | 'list'
  | 'map'
  | 'collection'
  | 'sized'
  | 'number'
  | 'numeric'
  | 'string'
  | 'boolean'
  | 'ordered'
  | 'typed'
  | 'tested'
  | 'guarded'
  | 'read'

/** What scripts do with one field of an object, and with the fields inside it. */
export interface Usage {
  children: Map<Steps[number], Usage>
  uses: Set<Use>
  /** What it is compared with, looked up among, or given as a default. */
  constants: Set<Scalar>
  /** The Lua patterns that it is matched against. */
  patterns: Set<string>
  /** The Go type that Karmada decodes it into. */
  goType?: string
  /** The keys of the other fields that it is compared with. */
  peers: Set<string>
}

export const emptyUsage = (): Usage => ({
  children: new Map(),
  uses: new Set(),
  constants: new Set(),
  patterns: new Set(),
  peers: new Set(),
})

/** Creates what is missing on the way. */
export function reach(root: Usage, steps: Steps): Usage {
  return steps.reduce((usage, step) => {
    const child = usage.children.get(step) ?? emptyUsage()
    usage.children.set(step, child)
    return child
  }, root)
}

/** Adds all that `source` says, at any depth. */
export function absorb(target: Usage, source: Usage | undefined): Usage {
  if (!source) return target
  for (const use of source.uses) target.uses.add(use)
  for (const constant of source.constants) target.constants.add(constant)
  for (const pattern of source.patterns) target.patterns.add(pattern)
  for (const peer of source.peers) target.peers.add(peer)
  target.goType ??= source.goType
  for (const [step, child] of source.children) absorb(reach(target, [step]), child)
  return target
}

export const namedKeys = (usage: Usage | undefined): string[] =>
  [...(usage?.children.keys() ?? [])].filter((step) => step !== EACH)
