import { TEMPLATE_GENERATION } from '../fleet/manifest.ts'
import type { StatusFields } from './find-status.ts'
import {
  block,
  indent,
  index,
  listOf,
  paragraphs,
  quote,
  script,
  table,
  tableKey,
  type Written,
  when,
} from './lua-text.ts'

const keysOf = ({ counters, copied, generation }: StatusFields): string[] => [
  ...counters,
  ...copied,
  ...when(generation, 'observedGeneration'),
]

export function writeReflectStatus(fields: StatusFields): Written {
  const keys = keysOf(fields)
  if (keys.length === 0)
    return { note: 'No counters, conditions or phase were found, so Karmada copies the whole status.' }
  const entries = [
    ...keys.map((key) => `${tableKey(key)} = ${index('status', key)},`),
    ...when(
      fields.generation,
      '-- With these, AggregateStatus can tell whether this cluster has caught up.',
      'generation = obj.metadata.generation,',
      `resourceTemplateGeneration = tonumber(annotations[${quote(TEMPLATE_GENERATION)}]),`,
    ),
  ]
  const body = [
    'local status = obj.status or {}',
    ...when(fields.generation, 'local annotations = obj.metadata.annotations or {}'),
    ...block('return {', entries, '}'),
  ]
  return { script: script(block('function ReflectStatus(obj)', body)), note: `Passes on ${listOf(keys)}.` }
}

const writeSums = (counters: string[]): string[] => [
  '-- Guess: these counts add up across clusters.',
  ...table('local counters = ', counters.map(quote)),
  ...block('for _, counter in ipairs(counters) do', [
    'status[counter] = 0',
    ...block('for _, item in ipairs(items) do', [
      'status[counter] = status[counter] + ((item.status or {})[counter] or 0)',
    ]),
  ]),
]

const writeCopies = ({ copied, conditionsHaveGeneration }: StatusFields): string[] => [
  '-- Guess: the first cluster that is not healthy speaks for all; if all are, the first does.',
  'local speaker = items[1] or {}',
  ...block(
    'for _, item in ipairs(items) do',
    block('if item.health ~= "Healthy" then', ['speaker = item', 'break']),
  ),
  'local reported = speaker.status or {}',
  ...copied.map((key) => `${index('status', key)} = ${index('reported', key)}`),
  ...when(
    conditionsHaveGeneration,
    ...block('for _, condition in ipairs(status.conditions or {}) do', [
      'condition.observedGeneration = nil -- Each cluster counts generations for itself.',
    ]),
  ),
]

function writeGeneration({ generation }: StatusFields): string[] {
  const spelled = (number: string): string => (generation === 'digits' ? `tostring(${number})` : number)
  return [
    "-- The template's generation is observed once every cluster has received it and acted on it.",
    'local caughtUp = true',
    ...block('for _, item in ipairs(items) do', [
      'local member = item.status or {}',
      'caughtUp = caughtUp',
      '  and member.resourceTemplateGeneration == obj.metadata.generation',
      `  and member.observedGeneration == ${spelled('member.generation')}`,
    ]),
    ...block(
      'if caughtUp then',
      [`status.observedGeneration = ${spelled('obj.metadata.generation')}`],
      'else',
    ),
    ...indent(['status.observedGeneration = (obj.status or {}).observedGeneration']),
    'end',
  ]
}

export function writeAggregateStatus(fields: StatusFields): Written {
  const { counters, copied, generation } = fields
  if (keysOf(fields).length === 0)
    return { note: 'There is nothing to add up or to show, so the template’s status is left alone.' }
  const body = paragraphs(
    ['items = items or {}', 'local status = {}'],
    when(counters.length > 0, ...writeSums(counters)),
    when(copied.length > 0, ...writeCopies(fields)),
    when(generation, ...writeGeneration(fields)),
    ['obj.status = status', 'return obj'],
  )
  const sentences = [
    ...when(counters.length > 0, `Sums ${listOf(counters)}.`),
    ...when(copied.length > 0, `Takes ${listOf(copied)} from the first cluster that is not healthy.`),
    ...when(generation, 'Sets `observedGeneration` once every cluster has caught up.'),
  ]
  return { script: script(block('function AggregateStatus(obj, items)', body)), note: sentences.join(' ') }
}
