import { type Alias, isAlias, isMap, isSeq, type ParsedNode, type YAMLMap } from 'yaml'
import type { Path } from '../json.ts'
import { Decoder, isMergeKey, keyText } from './decode.ts'
import { type Span, YamlError } from './problem.ts'
import { parseTree } from './syntax-tree.ts'

interface Member {
  key?: ParsedNode
  node: ParsedNode | null
}

/** The deepest node on the way to a path, and the steps that lead on from it. */
interface Located extends Member {
  missing: Path
}

/** Finds paths in a document that has already been read without error. */
export class Locator {
  readonly root: ParsedNode | null = null
  readonly #aliasTargets: Map<Alias, ParsedNode>
  readonly #members = new Map<YAMLMap.Parsed, Map<string, Member>>()

  constructor(text: string, span: Span, column: number) {
    const decoder = new Decoder({ exactIntegers: false, warnings: [], aliasedBytes: 0, tokens: 0 })
    this.#aliasTargets = decoder.aliasTargets
    try {
      const { root } = parseTree(text, span, { column })
      decoder.decode(root)
      this.root = root
    } catch (error) {
      // A document can be too large for a tree and still be readable. Its paths then have no place of their own.
      if (!(error instanceof YamlError)) throw error
    }
  }

  find(path: Readonly<Path>): Located {
    let member: Member = { node: this.root }
    for (const [i, step] of path.entries()) {
      const next = this.#step(this.resolve(member.node), step)
      if (!next) return { ...member, missing: path.slice(i) }
      member = next
    }
    return { ...member, missing: [] }
  }

  resolve(node: ParsedNode | null): ParsedNode | null {
    return isAlias(node) ? (this.#aliasTargets.get(node) ?? null) : node
  }

  #step(node: ParsedNode | null, step: string | number): Member | undefined {
    if (isMap(node)) return this.#membersOf(node).get(String(step))
    const item = isSeq(node) && typeof step === 'number' ? node.items[step] : undefined
    return item && { node: item }
  }

  #membersOf(map: YAMLMap.Parsed): Map<string, Member> {
    const known = this.#members.get(map)
    if (known) return known
    const members = new Map<string, Member>()
    for (const { key, value } of map.items) {
      if (!isMergeKey(key)) {
        members.set(keyText(this.resolve(key) ?? key) ?? '', { key, node: value })
        continue
      }
      const merged = this.resolve(value)
      for (const item of isSeq(merged) ? merged.items.toReversed() : [merged]) {
        const source = this.resolve(item)
        if (isMap(source)) for (const [name, member] of this.#membersOf(source)) members.set(name, member)
      }
    }
    this.#members.set(map, members)
    return members
  }
}
