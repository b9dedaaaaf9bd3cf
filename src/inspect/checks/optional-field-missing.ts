import { structOf } from '../../karmada/go-types/types.ts'
import { objectInputsOf } from '../../karmada/inputs/arguments.ts'
import type { Args } from '../../karmada/types.ts'
import { getIn, isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { append } from '../../text/collections.ts'
import type { Check, Sighting } from '../check.ts'
import { EACH, stepsOf } from '../flow/shape.ts'
import { lastKeyOf } from '../generate/coverage.ts'
import type { Slot } from '../generate/slot.ts'
import { emptyStatus, mayBeAbsent, sparseReports } from '../generate/variations.ts'
import { failureFrom } from '../probing/absence.ts'
import { failureOf } from '../probing/failure.ts'
import {
  changed,
  describePlace,
  type InputPlace,
  inObject,
  placesBelow,
  representatives,
  rootOf,
} from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { nilCounts } from '../probing/nil-counts.ts'
import { isAlwaysGuarded } from '../source/guards.ts'

export const optionalFieldMissing: Check = {
  review: (lab) => failureFrom(lab, 'field'),

  *probe(lab) {
    const { kind, given } = lab
    if (given.focus.size === 0) return
    const read = lab.placesRead()
    const linesOf = linesReading(lab)
    for (const place of representatives(
      read.filter((each) => given.focus.has(lastKeyOf(each)) && !isStatus(each)),
    )) {
      // The same lines treat the same field of another pod template, or another role, alike.
      const task = [
        given.lines,
        place.input,
        place.path.slice(-2),
        linesOf.get(`${place.input} ${place.path}`),
      ]
      if (isSafe(lab, place) || !mayBeAbsent(kind, place.input, place.path) || !lab.isFirst('drop', task))
        continue
      for (const sighting of tryWith(lab, place, undefined, (field) => `without ${field}`))
        yield { ...sighting, ...doubtAbout(lab, place) }
    }
    for (const place of representatives(read.filter(isStatus))) {
      const statuses = place.input === 'status' ? sparseReports(kind) : [emptyStatus(kind)]
      for (const status of statuses.filter((each) => each !== undefined))
        yield* tryWith(lab, place, status, () => 'with an empty status')
    }
    for (const [place, slot] of podSpecs(lab)) {
      const pod = barePod(place.value as JsonObject, slot)
      yield* tryWith(lab, place, pod, (field) => `whose ${field} has only bare containers`)
    }
    if (lab.operation === 'InterpretComponent') yield* nilCounts(lab)
  },
}

const isStatus = (place: InputPlace): boolean => inObject(place).join() === 'status'

/** The branch that is taken without such a field is reached by the search, which a lone call does not have. */
function isSafe({ source, notebook }: Lab, { input, path }: InputPlace): boolean {
  const root = source.flow.inputs[input]
  const field = root.at(stepsOf(path))
  const isWalked = field?.parent?.children.has(EACH)
  return !notebook.isAlone && !!field && !isWalked && isAlwaysGuarded(source, field)
}

function linesReading({ given }: Lab): Map<string, number[]> {
  const lines = new Map<string, number[]>()
  for (const { input, path, line } of given.run.reads ?? []) append(lines, `${input} ${path}`, line)
  return lines
}

function doubtAbout({ kind }: Lab, { input, path }: InputPlace): Pick<Sighting, 'doubtful' | 'advice'> {
  const slot = kind.slotOf(input, path)
  if (kind.schema || kind.root.traits.isBuiltIn || slot?.parent?.goType) return {}
  // A zero in a status item may be the work of ReflectStatus, so it says nothing about a member's object.
  const items = input === 'status' ? kind.context.calls.flatMap(({ args }) => args.items ?? []) : []
  const isZero = (holder: Json, steps: InputPlace['path']): boolean => getIn(holder, steps) === 0
  const doubtful =
    !!slot?.isInStatus &&
    (kind.members.some((member) => isZero(member, [...slot.steps])) ||
      items.some((item) => isZero(item, path.slice(1))))
  return {
    doubtful,
    advice: doubtful
      ? 'A sample shows this one as 0, so its controller may always write it. Add the CRD to be sure.'
      : 'If this one is always set, add the CRD: a required field is never dropped.',
  }
}

function tryWith(
  lab: Lab,
  place: InputPlace,
  value: Json | undefined,
  describe: (field: string) => string,
): Sighting[] {
  const { args } = lab.given
  const { holder, field } = describePlace(lab.operation, args, place)
  const varied: Args = changed(args, place.input, place.path, value)
  const trial = lab.probe(`${holder} ${describe(field)}`, varied)
  return [...failureOf(lab, trial)].map((sighting) => ({ ...sighting, givesWay: false }))
}

/** `kube` looks into a pod spec without the script reading it, so these are found by their shape. */
function podSpecs(lab: Lab): [InputPlace, Slot][] {
  const { operation, given, kind } = lab
  const enter = ({ input, path }: InputPlace): boolean => path[0] === 'spec' && lab.wasRead(input, path)
  const places = objectInputsOf(operation)
    .flatMap((input) => [...placesBelow(rootOf(given.args, input), enter)])
    .filter(({ path, value }) => {
      const containers = getIn(value, ['containers'])
      return path[0] === 'spec' && Array.isArray(containers) && containers.every(isObject)
    })
  return representatives(places).map((place) => [place, kind.slotOf(place.input, place.path) ?? kind.root])
}

/** Keeps what is always set, and any field that is the resource's own and not a pod's. */
function barePod(spec: JsonObject, slot: Slot): JsonObject {
  const podFields = structOf('PodSpec')?.names ?? []
  const keep = (map: JsonObject, wanted: (key: string) => boolean): JsonObject =>
    Object.fromEntries(Object.entries(map).filter(([key]) => wanted(key)))
  const isSet = (holder: Slot, key: string): boolean => holder.child(key).presence === 'always'
  const item = slot.at(['containers', 0])
  const containers = (spec.containers as JsonObject[]).map((container) => ({
    ...keep(container, (key) => key === 'name' || key === 'image' || isSet(item, key)),
    ...(item.traits.isBuiltIn && { resources: {} }),
  }))
  return { ...keep(spec, (key) => !podFields.includes(key) || isSet(slot, key)), containers }
}
