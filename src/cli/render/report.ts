import type { Json } from '../../kube/json.ts'
import type { Change, RenderedTemplate } from '../../policy/render.ts'
import { groupBy } from '../../text/collections.ts'
import { counted, listed } from '../../text/words.ts'
import { oneLine } from '../terminal.ts'

const MAX_VALUE_LENGTH = 100
const MAX_NAMED = 5

function shown(value: Json | undefined): string {
  const text = value === undefined ? 'none' : JSON.stringify(value)
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH - 1)}…` : text
}

export function describeChange({ field, before, after, by, file, line }: Partial<Change>): string {
  return `${field}: ${shown(before)} -> ${shown(after)}${by ? `, by ${by}` : ''}${file ? ` (${file}:${line})` : ''}`
}

/** Names of which the same is said share their lines. */
const together = (entries: [name: string, said: string[]][]): string[] =>
  groupBy(entries, ([, said]) => said.join('\n')).flatMap((same) => {
    const [first, ...details] = same[0][1]
    return [`  ${same.map(([name]) => name).join(', ')}: ${first}`, ...details.map((line) => `    ${line}`)]
  })

export function describeTemplate(key: string, template: RenderedTemplate): string {
  const { policy, stopped, unschedulable, requiredBy, suspended = [], failed = {} } = template
  const shares = new Map(Object.entries(template.clusters))
  const gets = (cluster: string): string => {
    const share = shares.get(cluster)
    return `${share ? counted(share, 'replica') : 'a copy'}${suspended.includes(cluster) ? ', not dispatched' : ''}`
  }
  const each = <T>(map: Record<string, T>, say: (value: T, name: string) => string[]): [string, string[]][] =>
    Object.entries(map).map(([name, value]) => [name, say(value, name)])
  const unrendered = [...shares.keys()].filter(
    (name) => !Object.hasOwn(template.manifests, name) && !Object.hasOwn(failed, name),
  )
  const others = Object.entries(template.otherPolicies)
  const lines = [
    `${key}: ${policy ? `claimed by ${policy}` : 'not claimed'}`,
    ...[stopped, unschedulable && `Unschedulable: ${unschedulable}`].flatMap((line) =>
      line ? `  ${line}` : [],
    ),
    ...others.slice(0, MAX_NAMED).map(([other, reason]) => `  not by ${other}: ${reason}`),
    ...(others.length > MAX_NAMED
      ? [`  nor by ${others.length - MAX_NAMED} more, which --format json lists`]
      : []),
    ...(requiredBy ? [`  It follows ${listed(requiredBy, MAX_NAMED)} as a dependency.`] : []),
    ...together([
      ...each(template.changes, (changes, cluster) => [gets(cluster), ...changes.map(describeChange)]),
      ...unrendered.map((name): [string, string[]] => [
        name,
        [`${gets(name)}, with a manifest that is not known`],
      ]),
      ...each(failed, (message) => [`no Work, since ${message.split('\n')[0]}`]),
      ...each(template.leftOut, (reason) => [`left out, since ${reason}`]),
    ]),
  ]
  return lines.map((line) => `${oneLine(line)}\n`).join('')
}
