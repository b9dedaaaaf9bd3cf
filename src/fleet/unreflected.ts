import { getIn, isObject, type Json, type Path } from '../kube/json.ts'
import { nearest } from '../text/nearest.ts'
import type { Cluster } from './cluster.ts'
import type { FleetFinding, Round } from './fleet.ts'
import { withStatus } from './manifest.ts'
import { placeWriting, usesOfKey } from './script-keys.ts'
import type { Caller } from './steps.ts'

/** Only a ReflectStatus can put these into a status: Karmada's own scripts take them from `metadata`. */
const fromMetadata = ['generation', 'resourceTemplateGeneration']

/** Paths here have no list indexes: a list stands for all its entries. */
function valuesAt(value: Json | undefined, keys: readonly string[]): Json[] {
  const [key, ...rest] = keys
  if (value === undefined || value === null) return []
  if (key === undefined) return [value]
  if (Array.isArray(value)) return value.flatMap((entry) => valuesAt(entry, keys))
  return valuesAt(getIn(value, [key]), rest)
}

function planted(value: Json | undefined, keys: readonly string[]): Json {
  const [key, ...rest] = keys
  if (key === undefined) return 1
  if (Array.isArray(value)) return value.map((entry) => planted(entry, keys))
  return { ...(isObject(value) ? value : {}), [key]: planted(getIn(value, [key]), rest) }
}

/** Scripts and Karmada itself leave out zeros and empty tables, so their absence proves nothing. */
const isSubstantial = (value: Json): boolean =>
  typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value)

/** The status fields that AggregateStatus asked for and no cluster had, each with a line that asked. */
function missedFields({ aggregate }: Round): { keys: string[]; line?: number }[] {
  const statuses = aggregate.args?.items?.map(({ status }) => status ?? null) ?? []
  const asked = new Map<string, { keys: string[]; line?: number }>()
  for (const { input, path, line } of aggregate.run?.reads ?? []) {
    const [, field, ...inStatus]: Path = path
    if (input !== 'status' || field !== 'status' || typeof inStatus.at(-1) !== 'string') continue
    const keys = inStatus.filter((step) => typeof step === 'string')
    const id = JSON.stringify(keys)
    if (!asked.has(id)) asked.set(id, { keys, line })
  }
  return [...asked.values()].filter(({ keys }) => valuesAt(statuses, keys).length === 0)
}

/** A field that the members merely lack today is no fault, as long as ReflectStatus would pass it on. */
function isNeverReflected(caller: Caller, reporting: Cluster[], keys: string[]): boolean {
  const script = caller.scripts.InterpretStatus
  const key = keys.at(-1) ?? ''
  if (!script) return keys.length === 1 && fromMetadata.includes(key)
  if (reporting.some(({ live }) => valuesAt(live?.status, keys).some(isSubstantial))) return true
  const live = reporting[0]?.live
  if (!live || usesOfKey(script, key).some(({ use }) => use !== 'read')) return false
  const { run } = caller.call('InterpretStatus', { observed: withStatus(live, planted(live.status, keys)) })
  return run?.results !== undefined && valuesAt(run.results.status, keys).length === 0
}

function advice(caller: Caller, reporting: Cluster[], keys: string[]): string {
  if (!caller.scripts.InterpretStatus)
    return 'Without a ReflectStatus, only the member’s own status is passed on.'
  const parents = reporting.flatMap(({ item }) => valuesAt(item?.status, keys.slice(0, -1))).flat()
  const near = nearest(keys.at(-1) ?? '', new Set(parents.filter(isObject).flatMap(Object.keys)))
  const onMembers = reporting.some(({ live }) => valuesAt(live?.status, keys).length > 0)
  return near && !onMembers ? `Did you mean \`${near}\`?` : 'Return it from ReflectStatus.'
}

export function findUnreflected(caller: Caller, round: Round): FleetFinding[] {
  const script = caller.scripts.AggregateStatus ?? ''
  const reporting = round.clusters.filter(({ item, live }) => item?.status !== undefined && live?.status)
  if (reporting.length === 0) return []
  return missedFields(round)
    .filter(({ keys }) => isNeverReflected(caller, reporting, keys))
    .map(({ keys, line }) => {
      const uses = usesOfKey(script, keys.at(-1) ?? '').filter(({ use }) => use !== 'write')
      const place = uses.findLast(({ range }) => range.start.line === line) ?? uses[0]
      return {
        id: 'status-not-reflected',
        severity: 'warning',
        operation: 'AggregateStatus',
        message: `AggregateStatus reads \`status.${keys.join('.')}\`, which ReflectStatus never returns, so it is nil for every cluster. ${advice(caller, reporting, keys)}`,
        range: place?.range ?? placeWriting(script, 'AggregateStatus', []),
      }
    })
}
