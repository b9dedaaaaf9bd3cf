// Finds a script that walks a pod by hand and gets fewer dependencies or smaller requests than `kube` would.
// The pod then cannot start in a member cluster, or is scheduled where it does not fit.
//
//   for _, variable in ipairs(container.env or {}) do    -- and `envFrom` is forgotten
import { structOf } from '../../karmada/go-types/types.ts'
import { podDependencies } from '../../karmada/kube/pod-dependencies.ts'
import type { PodSpec } from '../../karmada/kube/pod-spec.ts'
import type { Run } from '../../karmada/types.ts'
import { getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import { listAt, mapAt, only } from '../../kube/objects.ts'
import { stepsOf } from '../../resource/steps.ts'
import { listed, listedAsCode } from '../../text/words.ts'
import { isSmaller } from '../evidence/losses.ts'
import { representatives, wasRead } from '../evidence/places-read.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import type { Trial } from '../search/input.ts'
import { changed, type InputPlace, placesBelow, rootOf } from '../search/places.ts'

/** A script that follows this many sorts of reference means to follow a pod's, and not one that it has in mind. */
const SORTS_OF_A_WALK = 2

const named = (name: string): JsonObject => ({ name })

/** A pod with each usual sort of reference. Each is named after the place where it stands. */
const REFERRING_POD: JsonObject = {
  serviceAccountName: 'serviceAccountName',
  imagePullSecrets: [named('imagePullSecrets')],
  initContainers: [
    {
      name: 'setup',
      image: 'setup',
      env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'initContainers', key: 'a' } } }],
    },
  ],
  containers: [
    {
      name: 'main',
      image: 'main',
      env: ['secretKeyRef', 'configMapKeyRef'].map((source) => ({
        name: source,
        valueFrom: { [source]: { name: `env.valueFrom.${source}`, key: 'a' } },
      })),
      envFrom: ['secretRef', 'configMapRef'].map(
        (source): Json => ({ [source]: named(`envFrom.${source}`) }),
      ),
    },
  ],
  volumes: [
    { name: 'a', secret: { secretName: 'volumes.secret' } },
    { name: 'b', configMap: named('volumes.configMap') },
    { name: 'c', persistentVolumeClaim: { claimName: 'volumes.persistentVolumeClaim' } },
    {
      name: 'd',
      projected: {
        sources: [
          { secret: named('volumes.projected.sources.secret') },
          { configMap: named('volumes.projected.sources.configMap') },
        ],
      },
    },
  ],
}

const REQUESTS = `local kube = require("kube")
function GetReplicas(pod) return 1, kube.accuratePodRequirements({ spec = pod }) end`

export const podPartMissed: Law = {
  id: 'pod-part-missed',
  title: 'Part of a pod is missed',
  lesson:
    '`kube.getPodDependencies` and `kube.accuratePodRequirements` know every part of a pod. Give them `{ spec = ... }`.',
  operations: ['InterpretDependency', 'InterpretReplica', 'InterpretComponent'],
  echoes: ['replaces-built-in', 'silently-dropped', 'wrong-level', 'near-name'],
  *check(script) {
    const look = script.operation === 'InterpretDependency' ? missedReferences : missedRequests
    for (const start of script.starts) for (const pod of podsIn(start)) yield* look(script, start, pod)
  },
}

/** The maps with a pod's containers or volumes that the script looks into by itself. */
function podsIn(trial: Trial): InputPlace[] {
  const places = [...placesBelow(rootOf(trial.args, 'desired'), (place) => wasRead(trial, place))]
  const isPod = ({ input, path, value }: InputPlace): boolean =>
    ['containers', 'volumes'].some(
      (key) => isObject(getIn(value, [key, 0])) && wasRead(trial, { input, path: [...path, key] }),
    )
  return representatives(places.filter(isPod))
}

const namesIn = ({ run }: Trial): Json[] =>
  listAt(run.results, 'dependencies').flatMap(({ name }) => name ?? [])

/** The parts of a pod that this place is known to have room for. */
function partsAt({ subject }: ReviewedScript, path: Path): string[] {
  const field = subject.kind.root.at(stepsOf(path))
  return Object.keys(REFERRING_POD).filter((key) => {
    const { exists, schema, seen, usage } = field.child(key)
    return (
      exists &&
      (field.goType === 'PodSpec' || schema !== undefined || seen.length > 0 || usage.uses.has('read'))
    )
  })
}

function* missedReferences(
  script: ReviewedScript,
  start: Trial,
  { path, value }: InputPlace,
): Generator<Violation> {
  const parts = only(REFERRING_POD, partsAt(script, path))
  const full = script.trial(
    'a pod with every sort of reference',
    changed(start.args, 'desired', path, { ...(value as JsonObject), ...parts }),
  )
  const own = only(value as JsonObject, structOf('PodSpec')?.names ?? [])
  const candidates = [{ trial: full, pod: parts, least: SORTS_OF_A_WALK }]
  // What the user's own pod refers to is needed for certain.
  if (start.origin !== 'generated' && isWellTyped(script, own))
    candidates.unshift({ trial: start, pod: own, least: 1 })
  for (const { trial, pod, least } of candidates) {
    const names = podDependencies(pod as PodSpec, '').map(({ name }) => String(name))
    const missed = names.filter((name) => !namesIn(trial).includes(name))
    if (trial.run.error || missed.length === 0 || names.length - missed.length < least) continue
    return yield {
      range: script.source.rangeFor(undefined),
      message:
        trial === full
          ? `This follows some of a pod's references, but not those in ${listedAsCode(missed, 4)}.`
          : `This follows some of the pod's references, but not the one to ${listedAsCode(missed, 4)}.`,
      shownBy: trial,
    }
  }
}

const isWellTyped = (script: ReviewedScript, pod: JsonObject): boolean =>
  !script.budget.run('InterpretReplica', REQUESTS, { desired: pod }, { release: undefined }).error

/** The greatest request of each resource: the object's, or that of any of its components. */
function requestsIn({ results }: Run): JsonObject {
  const components = listAt(results, 'components').map((each) => each.replicaRequirements)
  const entries = [results?.requires, ...components].flatMap((each) =>
    Object.entries(mapAt(each, 'resourceRequest')),
  )
  return Object.fromEntries(entries.sort(([, a], [, b]) => Number(isSmaller(b, a)) - Number(isSmaller(a, b))))
}

function* missedRequests(
  script: ReviewedScript,
  start: Trial,
  { path, value }: InputPlace,
): Generator<Violation> {
  const containers = listAt(value, 'containers')
  const [first] = containers
  if (!first || !wasRead(start, { input: 'desired', path: [...path, 'containers', 0] })) return
  const pod = { ...(value as JsonObject), containers: [...containers, { ...first, name: 'sidecar' }] }
  const trial = script.trial('a pod with a sidecar', changed(start.args, 'desired', path, pod))
  const due = script.budget.run('InterpretReplica', REQUESTS, { desired: pod }, { release: undefined })
  const [wanted, got] = [requestsIn(due), requestsIn(trial.run)]
  const short = Object.keys(got).filter((name) => isSmaller(got[name], wanted[name]))
  if (short.length === 0) return
  const recording = script.record(trial)
  const write = recording.writes.findLast(({ key }) => key === short[0] || key === 'resourceRequest')
  yield {
    range: script.source.rangeFor(
      (write && recording.writeInto(write.table, write.key)?.node) ?? recording.exit,
    ),
    message: `For ${trial.name}, the request is ${listed(short.map((name) => `${got[name]} ${name} instead of ${wanted[name]}`))}.`,
    shownBy: trial,
  }
}
