import { recordCase } from '../../karmada/cases/record.ts'
import type { Source } from '../../karmada/chain/links.ts'
import { documented } from '../../karmada/guides/documented.ts'
import type { TestCase } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { formatPath, type JsonObject } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { changesIn, type History, printedManifest } from '../../policy/changes.ts'
import { type DiffLine, lineDiff } from '../../text/line-diff.ts'
import type { Range } from '../../text/positions.ts'
import { failedAt, failureOf, type Moment, objectIn } from '../control-plane/state.ts'
import { samplesOf } from '../step-samples.ts'
import { showValue } from '../words.ts'
import { type Arrow, outcomeOf } from './picture.ts'

/** An arrow of the diagram. Without `operation`, a cluster's object. */
export type Address = { operation: Operation; cluster?: string } | { operation?: undefined; cluster: string }

export interface CallDetail {
  outcome: Arrow['outcome']
  source?: Source
  customization?: string
  /** The step at which the call was made. */
  step?: number
  /** When it is called, or what Karmada does when it is unset or fails. */
  explanation?: string
  /** The call's inputs and result, ready to keep. Absent when there was no call. */
  testCase?: TestCase
  /** The object before and after: of a call that returns it, or of a cluster from one step to the next. */
  diff?: DiffLine[]
  /** Of a cluster: its Work's manifest as YAML, and who changed each field of the template. */
  manifest?: { text: string; changes: { change: string; by: string }[] }
  /** As YAML, also if it was refused. */
  result?: string
  failure?: string
  range?: Range
  output: string
}

const diffOf = (before: JsonObject | undefined, after: JsonObject | undefined): DiffLine[] =>
  lineDiff(
    ...([before, after].map((object) => (object ? toYaml(object, { sortKeys: true }) : '')) as [
      string,
      string,
    ]),
  )

const manifestOf = (sent: JsonObject, history: History | undefined): CallDetail['manifest'] => ({
  text: toYaml(printedManifest(sent)),
  changes: (history ? changesIn(history) : []).map(({ path, before, after, by }) => {
    const line = by.script?.line ?? by.place?.policy.origin.document.rangeOf(by.place.path).start.line
    return {
      change: `${formatPath(path)}: ${showValue(before)} → ${showValue(after)}`,
      by: line ? `${by.name}, line ${line}` : by.name,
    }
  }),
})

export function detailOf(moment: Moment, before: Moment, { operation, cluster }: Address): CallDetail {
  if (!operation) {
    const { object, history, work } = moment.clusters.get(cluster) ?? {}
    const sent = history?.object ?? work?.manifest
    return {
      outcome: 'ran',
      diff: diffOf(before.clusters.get(cluster)?.object ?? object, object),
      manifest: sent?.kind ? manifestOf(sent, history) : undefined,
      output: '',
    }
  }
  const call = (cluster === undefined ? moment : moment.clusters.get(cluster))?.calls[operation]
  const { guide } = documented[operation]
  if (!call) return { outcome: 'idle', explanation: guide.when, output: '' }
  const { source, customization, step, args, results, runs } = call
  const outcome = outcomeOf(call)
  const unchecked = 'Karmada runs a bundled script here, which was not imported.'
  const after = objectIn(call)
  return {
    outcome,
    source,
    customization,
    step,
    explanation: { ran: undefined, idle: undefined, unset: guide.missing, failed: guide.failure, unchecked }[
      outcome
    ],
    // A result that is refused is no result to expect.
    testCase: recordCase(
      `as in ${cluster ?? 'the fleet'}`,
      operation,
      samplesOf(args),
      outcome === 'failed' ? {} : results,
    ),
    result: results && toYaml(results),
    diff: after && diffOf(args.desired, after),
    failure: failureOf(call) ?? call.memberDenial?.message,
    range: failedAt(call),
    output: runs.flatMap(({ output }) => output.map(({ text }) => text)).join('\n'),
  }
}
