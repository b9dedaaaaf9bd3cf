import type { Choices, Written } from '../decisions.ts'
import { allNamed, isItem, isText, keysTo, lineage, loopsTo } from '../fields.ts'
import type { Kind } from '../kind.ts'
import { type Visit, writeVisits } from '../lua/loops.ts'
import { block, call, quote, script, when } from '../lua/text.ts'
import { countsOf, fallbackOf, type Pod, podTemplateHelper, podValue, workloadIn } from './workload.ts'
import { divisionOf } from './write-replicas.ts'

/** `workerGroupSpecs` gives `worker`. */
const labelOf = ({ field }: Pod): string =>
  keysTo(field)
    .map((key) => key.replace(/(group|replica)?(pod)?(template|spec)*s?$/i, '').toLowerCase())
    .findLast(Boolean) ?? 'pod'

const visitOf = (pod: Pod, pods: Pod[]): Visit => ({
  field: podValue(pod),
  write(luaFor, key) {
    const factors = countsOf(pod, pods).map((count) => `${luaFor(count)} or ${fallbackOf(count)}`)
    const replicas =
      factors.length > 1 ? factors.map((factor) => `(${factor})`).join(' * ') : (factors[0] ?? '1')
    const item = lineage(pod.field).findLast(isItem)
    const own = ['name', 'groupName'].flatMap((each) => item?.child(each) ?? []).find(isText)
    const listed = own ? `${luaFor(own)} or ${quote(labelOf(pod))}` : quote(labelOf(pod))
    const name = item?.parent?.hasFreeKeys ? `string.lower(${key})` : listed
    const value = luaFor(podValue(pod))
    return [
      ...when(factors.length === 0, '-- Guess: one replica, since no count was found for this template.'),
      ...call('add', [name, replicas, pod.isPlain ? value : `${value} and podTemplate(${value})`]),
    ]
  },
})

const ADD = `local components, taken = {}, {}
local function add(name, replicas, template)
  if template == nil then
    return
  end
  -- Karmada refuses a name that is repeated, or longer than 32 characters.
  name = string.sub(name, 1, 28)
  taken[name] = (taken[name] or 0) + 1
  table.insert(components, {
    name = taken[name] > 1 and name .. "-" .. taken[name] or name,
    replicas = replicas,
    replicaRequirements = kube.accuratePodRequirements(template),
  })
end
`

export function writeGetComponents(kind: Kind, choices: Choices): Written {
  const all = workloadIn(kind.spec).pods
  const pods = all.filter(({ field }) => loopsTo(field) <= 1)
  if (pods.length === 0) return { note: 'No pod templates were found to make components of.' }
  if (pods.length === 1 && pods.every(({ field }) => loopsTo(field) === 0))
    return { note: 'It has one pod template, and components are for kinds with several.' }
  if (divisionOf(kind, choices).count)
    return {
      note: 'With components, ReviseReplica would scale every member to 0. Divide no count to get components instead.',
    }

  const hasMap = pods.some(({ field }) => lineage(field).some((each) => each.hasFreeKeys))
  const body = [
    ...ADD.split('\n'),
    ...writeVisits(
      pods.map((pod) => visitOf(pod, all)),
      [{ name: 'obj', field: kind.root }],
    ),
    ...when(hasMap, ...block('table.sort(components, function(a, b)', ['return a.name < b.name'], 'end)')),
    'return components',
  ]
  return {
    script: script(podTemplateHelper(pods), block('function GetComponents(obj)', body)),
    note: `Makes components of ${allNamed(pods.map(({ field }) => field))}. Karmada uses them only with the MultiplePodTemplatesScheduling gate.`,
  }
}
