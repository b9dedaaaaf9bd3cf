import { DYN, ERROR, isDyn, isSameType, makeType, paramOf, type Type } from './types.ts'

const isOpen = (type: Type): boolean => isDyn(type) || type.kind === 'variable'

function isAtLeastAsGeneral(a: Type, b: Type): boolean {
  if (isOpen(a)) return true
  if (a.name !== b.name) return false
  return a.name === 'type' || a.params.every((param, i) => isAtLeastAsGeneral(param, paramOf(b, i)))
}

export const moreGeneral = (a: Type, b: Type): Type => (isAtLeastAsGeneral(a, b) ? a : b)

const withParams = (type: Type, change: (param: Type) => Type): Type =>
  type.params.length > 0 ? makeType(type.name, type.params.map(change), type.kind) : type

const takesNull = (type: Type): boolean => type.kind !== undefined || type.name === 'null_type'

/** What the type variables of one expression stand for, learnt as it is checked. */
export class Unifier {
  private readonly bound = new Map<string, Type>()
  private undo: [string, Type | undefined][] = []
  private count = 0

  fresh(): Type {
    return makeType(`_var${this.count++}`, [], 'variable')
  }

  /** A signature's types with new variables in place of its own. */
  instantiate(types: readonly Type[]): Type[] {
    const renamed = new Map<string, Type>()
    const rename = (type: Type): Type => {
      if (type.kind !== 'variable') return withParams(type, rename)
      const variable = renamed.get(type.name) ?? this.fresh()
      renamed.set(type.name, variable)
      return variable
    }
    return types.map(rename)
  }

  /** Whether the types fit pair by pair. Nothing is learnt from a failure. */
  fit(actual: readonly Type[], wanted: readonly Type[]): boolean {
    this.undo = []
    if (this.allFit(actual, wanted)) return true
    for (const [name, type] of this.undo.reverse()) {
      if (type) this.bound.set(name, type)
      else this.bound.delete(name)
    }
    return false
  }

  resolve(type: Type): Type {
    const known = this.bound.get(type.name)
    return known ? this.resolve(known) : withParams(type, (param) => this.resolve(param))
  }

  /** Resolved, with `dyn` for what is still open. */
  settle(type: Type): Type {
    const close = (each: Type): Type => (each.kind === 'variable' ? DYN : withParams(each, close))
    return close(this.resolve(type))
  }

  private allFit(a: readonly Type[], b: readonly Type[]): boolean {
    return a.length === b.length && a.every((type, i) => this.fits(type, b[i] ?? DYN))
  }

  private fits(a: Type, b: Type): boolean {
    if (b.kind === 'variable') {
      const wasBound = this.bound.has(b.name)
      if (this.bind(b, a)) return true
      if (wasBound) return false
    }
    if (a.kind === 'variable') return this.bind(a, b)
    if (isDyn(a) || isDyn(b) || a === ERROR || b === ERROR) return true
    if (a.name === 'null_type') return takesNull(b)
    if (b.name === 'null_type') return takesNull(a)
    return a.name === b.name && (a.name === 'type' || this.allFit(a.params, b.params))
  }

  private bind(variable: Type, type: Type): boolean {
    const known = this.bound.get(variable.name)
    if (isSameType(variable, type) || (known && isSameType(known, type))) return true
    if (known && !this.fits(type, known)) return false
    const wider = known ? moreGeneral(type, known) : type
    if (this.occurs(variable, wider)) return known !== undefined
    this.undo.push([variable.name, this.bound.get(variable.name)])
    this.bound.set(variable.name, wider)
    return true
  }

  private occurs(variable: Type, type: Type): boolean {
    if (type.name === variable.name) return true
    const known = this.bound.get(type.name)
    return known ? this.occurs(variable, known) : type.params.some((param) => this.occurs(variable, param))
  }
}
