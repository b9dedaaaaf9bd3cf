import { documented } from '../../karmada/guides/documented.ts'
import { type Operation, type OperationSpec, operations } from '../../karmada/operations.ts'
import { toLua } from '../../lua/data.ts'
import { preview } from '../../lua/preview.ts'
import { Code } from './bindings.ts'
import { Inference } from './inference.ts'
import { type Guide, guides } from './library-guide.ts'
import { type Question, signatureOf } from './operation-shapes.ts'
import { isRefused, type Shape } from './shape.ts'

export interface Help {
  /** A signature, a value from the sample, or a type. */
  summary: string
  /** Our own words, in which `backticks` mark code. */
  prose?: string
  /** A description from the user's CRD, which must be shown as plain text. */
  text?: string
}

export interface Hover extends Help {
  start: number
  end: number
  /** Whether `summary` is a value of the sample, which the script may since have changed. */
  sampled?: boolean
}

export interface SignatureHelp {
  signature: string
  description: string
  /** Each with its place in `signature`. */
  parameters: { start: number; end: number; description?: string }[]
  active: number
}

export const inferenceFor = (question: Question): Inference =>
  new Inference(new Code(question.script), signatureOf(question))

function entryGuide(operation: Operation): Guide {
  const { luaFunction, parameters, returns }: OperationSpec = operations[operation]
  const { guide } = documented[operation]
  return {
    signature: `${luaFunction}(${parameters.map(({ name }) => name).join(', ')}) -> ${returns}`,
    description: `${guide.summary} ${guide.returns}`,
    parameters: parameters.map(({ name }) => guide.parameters[name] ?? ''),
  }
}

export function describe(shape: Shape, maxLength: number): Help {
  const { samples, reassigned, schema, goType, builtin, description } = shape
  if (builtin) {
    const guide = guides.get(builtin)
    const prose = isRefused(builtin) ? 'Karmada raises an error when this is called.' : guide?.description
    return { summary: guide?.signature ?? builtin, prose }
  }
  const type = schema?.type ?? goType?.replace(/\w+\./, '')
  const summary =
    samples?.length && !reassigned
      ? preview(toLua(samples[0], { keyOrder: 'given' }), maxLength)
      : (type ?? '')
  return { summary, prose: description, text: schema?.description }
}

export function hover(question: Question): Hover | undefined {
  const inference = inferenceFor(question)
  const { code } = inference
  const { offset, operation } = question
  const index = code.tokens.findIndex(
    ({ kind, start, end }) => kind === 'name' && start <= offset && offset <= end,
  )
  const token = code.tokens[index]
  if (!token) return undefined
  const { start, end } = token
  if (token.text === operations[operation].luaFunction) {
    const { signature, description } = entryGuide(operation)
    return { start, end, summary: signature, prose: description }
  }
  const isKey = code.text(code.parent(index)) === '{' && code.text(index + 1) === '='
  const shape = isKey ? { ...inference.expectedAt(index + 2), samples: [] } : inference.endingAt(index)
  const help = describe(shape, 400)
  const sampled = Boolean(shape.samples?.length) && !shape.reassigned
  return help.summary || help.prose ? { start, end, sampled, ...help } : undefined
}

export function signatureHelp(question: Question): SignatureHelp | undefined {
  // Cut at the cursor, the call being typed is the innermost bracket that is still open.
  const inference = inferenceFor({ ...question, script: question.script.slice(0, question.offset) })
  const { code } = inference
  const open = code.outline.unclosed.at(-1) ?? -1
  if (code.text(open) !== '(' || !code.isName(open - 1)) return undefined
  const isEntry = code.text(open - 1) === operations[question.operation].luaFunction
  const guide = isEntry
    ? entryGuide(question.operation)
    : guides.get(inference.endingAt(open - 1).builtin ?? '')
  if (!guide) return undefined
  const { signature, description } = guide
  const parameters = [...signature.matchAll(/(?<=\(|, )[\w.]+(?=.*\))/g)].map(
    ({ 0: name, index }, position) => ({
      start: index,
      end: index + name.length,
      description: guide.parameters?.[position],
    }),
  )
  const given = code.listFrom(open + 1).length - (code.text(open - 2) === ':' ? 0 : 1)
  const takesMore = signature.includes('...)')
  return {
    signature,
    description,
    parameters,
    active: takesMore ? Math.min(given, parameters.length - 1) : given,
  }
}
