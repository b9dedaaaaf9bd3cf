import { dependenciesType, requirementsType } from '../../karmada/go-types/types.ts'
import { toText } from '../../lua/bytes.ts'
import { stringValue } from '../../lua/syntax/literals.ts'
import type { Binding, Code } from './bindings.ts'
import type { Signature } from './operation-shapes.ts'
import { fieldOf, isKnown, isString, itemOf, type Shape } from './shape.ts'

export const globals: Shape = { builtin: '_G' }
export const stringMethods: Shape = { builtin: 'string' }

const resultsOfBuiltins = new Map<string | undefined, Shape>([
  ['kube.accuratePodRequirements', { goType: requirementsType }],
  ['kube.getPodDependencies', { goType: dependenciesType }],
  ['tostring', { goType: 'string' }],
])

/** Bounds the work on one question, and ends any cycle of names. */
const maxSteps = 500

/** Works out the shapes of expressions, given by the index of a token. */
export class Inference {
  readonly code: Code
  private readonly signature: Signature
  private steps = 0

  constructor(code: Code, signature: Signature) {
    this.code = code
    this.signature = signature
  }

  /** Where the chain of fields and calls that ends at a token starts. */
  chainStart(last: number): number {
    const { code } = this
    let index = last
    while (index > 0) {
      if (/^[)\]]$/.test(code.text(index))) {
        index = code.parent(index)
        if (!code.isName(index - 1) && !/^[)\]]$/.test(code.text(index - 1))) break
        index--
      } else if (/^[.:]$/.test(code.text(index - 1))) index -= 2
      else break
    }
    return index
  }

  /** The value of the chain that ends at a token. */
  endingAt(last: number): Shape {
    return this.chain(this.chainStart(last), last + 1)[0]
  }

  /** The shape that the expression starting at a token ought to have, from where it is put. */
  expectedAt(start: number): Shape {
    const { code } = this
    if (++this.steps > maxSteps) return {}
    const before = code.text(start - 1)
    const parent = code.parent(start)
    if (code.text(parent) === '{') {
      const table = this.expectedAt(parent)
      return before === '=' ? fieldOf(table, code.text(start - 2)) : itemOf(table)
    }
    if (before === '=') return this.endingAt(start - 2)
    if (code.text(parent) === '(') {
      const inserts = before === ',' && this.endingAt(parent - 1).builtin === 'table.insert'
      return inserts ? itemOf(this.expression(parent + 1)) : {}
    }
    const keyword = code.tokens.findLastIndex(({ text }, index) => index < start && text === 'return')
    return (keyword < 0 ? undefined : this.signature.results[code.listFrom(keyword + 1).indexOf(start)]) ?? {}
  }

  /** A name where it stands. Only its declaration is sure to have its first value. */
  ofName(binding: Binding, index: number): Shape {
    const shape = this.ofBinding(binding)
    return binding.reassigned && index !== binding.index ? { ...shape, reassigned: true } : shape
  }

  private ofBinding(binding: Binding): Shape {
    const { origin } = binding
    if (++this.steps > maxSteps) return {}
    if (origin.kind === 'item') return itemOf(this.expression(origin.list))
    if (origin.kind === 'parameter') return this.parameter(origin.of, origin.position)
    const value = origin.start === undefined ? {} : this.expression(origin.start)
    return isKnown(value) ? value : this.fromUses(binding)
  }

  /** A helper's parameter is what the script first passes to it. */
  private parameter(functionName: string, position: number): Shape {
    const { code, signature } = this
    if (functionName === signature.luaFunction) return signature.parameters[position] ?? {}
    const call = code.tokens.findIndex(
      ({ text }, index) =>
        text === functionName && code.text(index + 1) === '(' && code.text(index - 1) !== 'function',
    )
    const argument = call < 0 ? undefined : code.listFrom(call + 2)[position]
    return argument === undefined ? {} : this.expression(argument)
  }

  /** A table that the script builds takes the shape of the place where it ends up. */
  private fromUses(binding: Binding): Shape {
    const { code } = this
    for (let index = code.tokens.length - 1; index > binding.index; index--) {
      const isWhole = code.text(index) === binding.name && code.expressionEnd(index) === index + 1
      if (!isWhole || !/^(?:[=,{]|return)$/.test(code.text(index - 1)) || code.text(index + 1) === '=')
        continue
      const expected = code.bindingOf(index) === binding ? this.expectedAt(index) : {}
      if (isKnown(expected)) return expected
    }
    return {}
  }

  /** `a and b` has the shape of `b`, and `a or b` that of the first which is known. */
  private expression(start: number): Shape {
    let index = start
    while (++this.steps <= maxSteps) {
      const [shape, end] = this.chain(index, Infinity)
      const operator = this.code.text(end)
      if (operator !== 'and' && (operator !== 'or' || isKnown(shape)))
        return /^[-+*/%<>]|^[=~]=|^\.\./.test(operator) ? {} : shape
      index = end + 1
    }
    return {}
  }

  private primary(index: number): Shape {
    const { code } = this
    if (code.text(index) === '(') return this.expression(index + 1)
    if (code.tokens[index]?.kind === 'string') return { goType: 'string' }
    if (!code.isName(index)) return {}
    const binding = code.bindingOf(index)
    if (binding) return this.ofName(binding, index)
    return code.text(index) === 'kube' ? { builtin: 'kube' } : fieldOf(globals, code.text(index))
  }

  private literalAt(index: number): string | number | undefined {
    const token = this.code.tokens[index]
    if (token?.kind === 'string') return toText(stringValue(token.text))
    return token?.kind === 'number' ? Number(token.text) : undefined
  }

  private chain(start: number, limit: number): [shape: Shape, end: number] {
    const { code } = this
    let shape = this.primary(start)
    let index = code.after(start)
    for (; index < limit; index = code.after(index)) {
      const text = code.text(index)
      if ((text === '.' || text === ':') && code.isName(index + 1)) {
        shape = fieldOf(
          text === ':' && (isString(shape) || !isKnown(shape)) ? stringMethods : shape,
          code.text(++index),
        )
      } else if (text === '[') {
        const key = code.text(index + 2) === ']' ? this.literalAt(index + 1) : undefined
        shape = key === undefined ? itemOf(shape) : fieldOf(shape, key)
      } else if (text === '(' || code.tokens[index]?.kind === 'string') {
        const module =
          shape.builtin === 'require' ? this.literalAt(text === '(' ? index + 1 : index) : undefined
        shape = module ? { builtin: String(module) } : (resultsOfBuiltins.get(shape.builtin) ?? {})
      } else break
    }
    return [shape, index]
  }
}
