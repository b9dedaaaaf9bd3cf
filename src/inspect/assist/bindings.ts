// Half-typed code does not parse, so names are resolved from its tokens.
import { type Outline, outline } from '../../lua/syntax/outline.ts'
import { type Token, tokenize } from '../../lua/syntax/tokens.ts'

/** Where a name gets its value. Numbers are indexes of tokens. */
export type Origin =
  | { kind: 'value'; start?: number }
  | { kind: 'item'; list: number }
  | { kind: 'parameter'; of: string; position: number }

/** The names in scope, as a chain from the innermost one. */
export interface Binding {
  name: string
  /** The token that declares it. */
  index: number
  origin: Origin
  outer?: Binding
  reassigned?: boolean
}

const maxTokens = 50_000

function lookUp(innermost: Binding | undefined, name: string): Binding | undefined {
  let binding = innermost
  while (binding && binding.name !== name) binding = binding.outer
  return binding
}

export class Code {
  readonly tokens: Token[]
  readonly comments: Token[]
  readonly outline: Outline
  /** The names in scope at each token, and at the end of the text. */
  private readonly scopes: (Binding | undefined)[] = []
  private readonly declared = new Map<number, Binding>()

  constructor(source: string) {
    const { tokens, comments } = tokenize(source, maxTokens)
    this.tokens = tokens
    this.comments = comments
    this.outline = outline(tokens)
    this.bind()
    this.markReassigned()
  }

  text(index: number): string {
    return this.tokens[index]?.text ?? ''
  }

  isName(index: number): boolean {
    return this.tokens[index]?.kind === 'name'
  }

  /** The bracket or block that a token stands in. */
  parent(index: number): number {
    return this.outline.parents[index] ?? -1
  }

  /** The token after this one, or after the bracket or block that it opens. */
  after(index: number): number {
    return (this.outline.closerOf.get(index) ?? index) + 1
  }

  visibleAt(index: number): Binding[] {
    const bindings = new Map<string, Binding>()
    for (let binding = this.scopes[index]; binding; binding = binding.outer) {
      if (!bindings.has(binding.name)) bindings.set(binding.name, binding)
    }
    return [...bindings.values()]
  }

  bindingOf(index: number): Binding | undefined {
    return lookUp(this.declared.get(index) ?? this.scopes[index], this.text(index))
  }

  /** Where the expression that starts at a token ends. */
  expressionEnd(start: number): number {
    let index = start
    for (let wantsValue = true; index < this.tokens.length; index = this.after(index)) {
      const text = this.text(index)
      if (/^(?:[-+*/%^<>.:#]|\.\.|[=~<>]=|and|or|not)$/.test(text)) wantsValue = true
      else if (/^[,;=)\]}]$/.test(text) || (!wantsValue && !/^[([{"']/.test(text))) break
      else if (this.tokens[index]?.kind === 'keyword' && !/^(?:nil|true|false|function)$/.test(text)) break
      else wantsValue = false
    }
    return index
  }

  /** Where each expression of a list starts. */
  listFrom(first: number): number[] {
    const starts = [first]
    for (let end = this.expressionEnd(first); this.text(end) === ','; end = this.expressionEnd(end + 1))
      starts.push(end + 1)
    return starts
  }

  private namesFrom(first: number): number[] {
    const names: number[] = []
    for (let index = first; this.isName(index); index += 2) {
      names.push(index)
      if (this.text(index + 1) !== ',') break
    }
    return names
  }

  private bind(): void {
    let scope: Binding | undefined
    const blocks: (Binding | undefined)[] = []
    /** Declarations that take effect at a later token. */
    const pending = new Map<number, [index: number, origin: Origin][]>()
    const declare = (index: number, origin: Origin): void => {
      scope = { name: this.text(index), index, origin, outer: scope }
      this.declared.set(index, scope)
    }

    this.tokens.forEach(({ text, kind }, index) => {
      if (text === 'function') {
        const named = this.isName(index + 1) && this.text(index + 2) === '('
        if (named && this.text(index - 1) === 'local') declare(index + 1, { kind: 'value' })
        blocks.push(scope)
        let open = index + 1
        while (this.isName(open) || /^[.:]$/.test(this.text(open))) open++
        const of = named ? this.text(index + 1) : this.text(index - 1) === '=' ? this.text(index - 2) : ''
        for (const [position, name] of this.namesFrom(open + 1).entries())
          declare(name, { kind: 'parameter', of, position })
      } else if (text === 'do' || text === 'if' || text === 'repeat') blocks.push(scope)
      else if (text === 'else' || text === 'elseif') scope = blocks.at(-1)
      else if (text === 'end' || text === 'until') scope = blocks.pop()
      else if (text === 'for') {
        const names = this.namesFrom(index + 1)
        const source = index + 2 * names.length + 1
        const walks = /^i?pairs$/.test(this.text(source))
        const body = this.expressionEnd(this.listFrom(source).at(-1) ?? source)
        pending.set(
          body,
          names.map((name, position) => [
            name,
            walks && position === 1 ? { kind: 'item', list: source + 2 } : { kind: 'value' },
          ]),
        )
      } else if (text === 'local' || (kind === 'name' && this.givesFirstValue(index, scope))) {
        const names = this.namesFrom(text === 'local' ? index + 1 : index)
        const equals = (names.at(-1) ?? index) + 1
        const starts = this.text(equals) === '=' ? this.listFrom(equals + 1) : []
        const last = starts.length > 0 ? this.expressionEnd(starts.at(-1) ?? equals) - 1 : equals - 1
        pending.set(
          last,
          names.map((name, position) => [name, { kind: 'value', start: starts[position] }]),
        )
      }
      this.scopes[index] = scope
      for (const [name, origin] of pending.get(index) ?? []) declare(name, origin)
      if (text === 'do') this.scopes[index] = scope
    })
    this.scopes.push(scope)
  }

  private markReassigned(): void {
    this.tokens.forEach(({ kind }, index) => {
      if (kind !== 'name' || this.declared.has(index) || !/^[=,]$/.test(this.text(index + 1))) return
      if (this.text(index - 1) === '.' || /^[({]$/.test(this.text(this.parent(index)))) return
      const binding = this.bindingOf(index)
      if (binding && this.text(this.expressionEnd(this.listFrom(index).at(-1) ?? index)) === '=')
        binding.reassigned = true
    })
  }

  /** `name = value` as a statement, where the name has no value yet. */
  private givesFirstValue(index: number, scope: Binding | undefined): boolean {
    const isStatement =
      !/^(?:[.,]|for|local)$/.test(this.text(index - 1)) && this.text(this.parent(index)) !== '{'
    if (!isStatement || this.text(index + 1) !== '=') return false
    const known = lookUp(scope, this.text(index))
    return !known || (known.origin.kind === 'value' && known.origin.start === undefined)
  }
}
