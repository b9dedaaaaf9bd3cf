import { isName, keywords } from '../../lua/syntax/tokens.ts'
import { describe, type Help, inferenceFor } from './help.ts'
import { globals, type Inference, stringMethods } from './inference.ts'
import { guides } from './library-guide.ts'
import type { Question } from './operation-shapes.ts'
import { fieldOf, isKnown, isString, keysOf, type Shape } from './shape.ts'

export interface Completion extends Help {
  label: string
  kind: 'field' | 'function' | 'module' | 'variable' | 'keyword'
  /** Replaces the script from `start` to `end`. */
  insert: string
  start: number
  end: number
}

const maxCompletions = 500
const summaryLength = 48

const offeredKeywords = [...keywords].filter((word) => word !== 'goto')

/** A Lua string literal. Control characters become decimal escapes, the only numeric ones Karmada reads. */
const escaped = (text: string): string =>
  text
    .replace(/["'\\]/g, '\\$&')
    .replace(/[^ -\uffff]/g, (control) => `\\${String(control.charCodeAt(0)).padStart(3, '0')}`)

const bracketed = (key: string): string => `["${escaped(key)}"]`

function kindOf({ builtin }: Shape): Completion['kind'] {
  if (!builtin) return 'field'
  if (guides.get(builtin)?.signature.includes('(')) return 'function'
  return keysOf({ builtin }).length > 0 ? 'module' : 'field'
}

type Edit = Pick<Completion, 'insert' | 'start' | 'end'>
type Word = Pick<Completion, 'start' | 'end'>

function membersOf(shape: Shape, edit: (key: string) => Edit, taken: readonly string[] = []): Completion[] {
  const keys = keysOf(shape).filter((key) => !taken.includes(key))
  return keys.slice(0, maxCompletions).map((key) => {
    const member = fieldOf(shape, key)
    return { label: key, kind: kindOf(member), ...describe(member, summaryLength), ...edit(key) }
  })
}

/** The keys that a table constructor still lacks, if the cursor is where a field starts. */
function missingKeys(inference: Inference, before: number, word: Word): Completion[] {
  const { code } = inference
  const table = code.text(before) === '{' ? before : code.parent(before)
  if (code.text(table) !== '{' || !/^[{,;]$/.test(code.text(before))) return []
  const taken = code.tokens
    .filter((_, i) => code.parent(i) === table && code.text(i + 1) === '=')
    .map(({ text }) => text)
  const equals = code.text(before + 2) === '=' ? '' : ' = '
  return membersOf(
    inference.expectedAt(table),
    (key) => ({ insert: (isName(key) ? key : bracketed(key)) + equals, ...word }),
    taken,
  )
}

function namesAt(inference: Inference, index: number, word: Word): Completion[] {
  const locals = inference.code.visibleAt(index)
  const named = (label: string): Edit & { label: string } => ({ label, insert: label, ...word })
  return [
    ...locals.map(
      (binding): Completion => ({
        ...named(binding.name),
        kind: 'variable',
        ...describe(inference.ofName(binding, index), summaryLength),
      }),
    ),
    ...membersOf(
      globals,
      named,
      locals.map(({ name }) => name),
    ),
    ...offeredKeywords.map((word): Completion => ({ ...named(word), kind: 'keyword', summary: '' })),
  ]
}

/** Each replaces the whole word that the cursor is in. */
function candidates(question: Question): Completion[] {
  const { script, offset } = question
  // Without a name of its own, a dot at the end of a line would take the first word of the next.
  const filler = /[.:]/.test(script.charAt(offset - 1)) ? '_ ' : ''
  const inference = inferenceFor({
    ...question,
    script: script.slice(0, offset) + filler + script.slice(offset),
  })
  const { code } = inference
  if (code.comments.some(({ start, end }) => start < offset && offset <= end)) return []
  const last = code.tokens.findLastIndex(({ start }) => start < offset)
  const token = code.tokens[last]
  const touches = token !== undefined && offset <= token.end

  if (touches && /^["']/.test(token.text) && (offset < token.end || token.kind === 'invalid')) {
    const end = offset + (/^[^"'\n]*(?=["']\])/.exec(script.slice(offset))?.[0].length ?? 0)
    const edit = (key: string): Edit => ({ insert: escaped(key), start: token.start + 1, end })
    return code.text(last - 1) === '[' ? membersOf(inference.endingAt(last - 2), edit) : []
  }
  const typing = touches && (token.kind === 'name' || token.kind === 'keyword')
  if (touches && !typing && token.kind !== 'symbol') return []
  const before = typing ? last - 1 : last
  const word = { start: typing ? token.start : offset, end: offset + script.slice(offset).search(/\W|$/) }
  const lead = code.tokens[before]

  if (lead?.text === '.') {
    const edit = (key: string): Edit =>
      isName(key) ? { insert: key, ...word } : { insert: bracketed(key), start: lead.start, end: word.end }
    return membersOf(inference.endingAt(before - 1), edit)
  }
  if (lead?.text === ':') {
    const receiver = inference.endingAt(before - 1)
    return isString(receiver) || !isKnown(receiver)
      ? membersOf(stringMethods, (insert) => ({ insert, ...word }))
      : []
  }
  // A name that is being declared is new, so nothing fits it.
  if (/^(?:local|function|for|goto|::)$/.test(lead?.text ?? '')) return []
  return [...missingKeys(inference, before, word), ...namesAt(inference, before + 1, word)]
}

/**
 * What follows the cursor may be the next word, typed earlier: `obj.sta|obj.status.ready`. So it is replaced only
 * if the word is already the one chosen, or is a key that its quotes set apart.
 */
export function complete(question: Question): Completion[] {
  const { script, offset } = question
  return candidates(question).map((completion) => {
    const { start, end, label, insert } = completion
    const isQuoted = /["']/.test(script.charAt(start - 1)) && /["']/.test(script.charAt(end))
    const isChosen = start < offset && [label, insert].includes(script.slice(start, end))
    return isQuoted || isChosen ? completion : { ...completion, end: offset }
  })
}
