export type Scalar = string | number | boolean

/** Stands for every item of a list, or every value of a map. */
export const EACH = 0

/** A path without list indexes. */
export type Steps = readonly (string | typeof EACH)[]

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

/** What scripts show about one place in an input. */
export interface Shape {
  children: Map<Steps[number], Shape>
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

export const emptyShape = (): Shape => ({
  children: new Map(),
  uses: new Set(),
  constants: new Set(),
  patterns: new Set(),
  peers: new Set(),
})

/** Creates what is missing on the way. */
export function reach(root: Shape, steps: Steps): Shape {
  return steps.reduce((shape, step) => {
    const child = shape.children.get(step) ?? emptyShape()
    shape.children.set(step, child)
    return child
  }, root)
}

/** Adds all that `source` says, at any depth. */
export function absorb(target: Shape, source: Shape | undefined): Shape {
  if (!source) return target
  for (const use of source.uses) target.uses.add(use)
  for (const constant of source.constants) target.constants.add(constant)
  for (const pattern of source.patterns) target.patterns.add(pattern)
  for (const peer of source.peers) target.peers.add(peer)
  target.goType ??= source.goType
  for (const [step, child] of source.children) absorb(reach(target, [step]), child)
  return target
}

export const namedKeys = (shape: Shape | undefined): string[] =>
  [...(shape?.children.keys() ?? [])].filter((step) => step !== EACH)

export const stepsOf = (path: readonly (string | number)[]): Steps =>
  path.map((step) => (typeof step === 'number' ? EACH : step))

/** `spec.ports[].name`. */
export const formatSteps = (steps: Steps): string =>
  steps.map((step, i) => (step === EACH ? '[]' : i === 0 ? step : `.${step}`)).join('')
