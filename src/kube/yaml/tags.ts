import { inline } from '../to-yaml.ts'
import { lineAround } from './extent.ts'
import type { SpanDiagnostic } from './problem.ts'

/** `!Ref name` and `!!str 12` are tags that someone meant. `!has(x)`, `!self.a` and `! x` are expressions. */
const NEGATION =
  /(?<=^ *(?:- +)+|^[^#"'\n]*[\w"']: +|^[^#\n]*[{,] *[\w"']+: +|: \[ *)!(?!!|<|[\w-]+(?: +[^\s|&=!<>?]|\s*$))/m

/** The parts of an expression in braces. It ends at a comma or a bracket that is not its own. */
const FLOW_PART = /"(?:[^"\\]|\\.)*"|'[^']*'|[^\n]/gy

function endInFlow(text: string, start: number): number {
  let depth = 0
  FLOW_PART.lastIndex = start
  let end = start
  for (const { 0: part, index } of text.matchAll(FLOW_PART)) {
    if ('([{'.includes(part)) depth++
    else if ((')]}'.includes(part) && --depth < 0) || (part === ',' && depth === 0)) break
    if (part !== ' ') end = index + part.length
  }
  return end
}

function endInBlock(text: string, start: number, before: string): number {
  const column = before.replace(/- +$/, '').search(/[^ -]|$/)
  const rest = new RegExp(`(?:(?! +#| *$).)*(?: *\\n {${column + 1},}(?!#)(?:(?! +#| *$).)+)*`, 'my')
  rest.lastIndex = start
  return start + (rest.exec(text)?.[0].length ?? 0)
}

/** Kubernetes takes the first word of such an expression for a tag, and drops it without a message. */
export function unquotedBang(text: string, near: number): SpanDiagnostic | undefined {
  const line = lineAround(text, near)
  const [start] = [line, lineAround(text, Math.max(0, line.start - 1))].flatMap(({ start, end }) => {
    // A line of minified JSON can be megabytes long, and the pattern looks back along it.
    const index = text.slice(start, Math.min(end, start + 2000)).search(NEGATION)
    return index < 0 ? [] : start + index
  })
  if (start === undefined) return undefined
  const before = text.slice(lineAround(text, start).start, start)
  const span = { start, end: /[{[]/.test(before) ? endInFlow(text, start) : endInBlock(text, start, before) }
  const quoted = inline(text.slice(start, span.end).replace(/ *\n */g, ' '))
  return {
    id: 'yaml-tag',
    severity: 'error',
    message:
      'YAML reads a leading "!" as a tag, so Kubernetes would drop the first term or refuse the file. Put the value in quotes.',
    ...span,
    fix: { title: 'Put it in quotes', edits: [{ ...span, text: quoted }] },
  }
}
