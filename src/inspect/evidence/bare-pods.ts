// `kube` looks into a pod without the script reading it, so the search never changes what is inside.
import { structOf } from '../../karmada/go-types/types.ts'
import { objectInputsOf } from '../../karmada/inputs/arguments.ts'
import { getIn, isObject, type JsonObject } from '../../kube/json.ts'
import { listAt, only } from '../../kube/objects.ts'
import type { Field } from '../../resource/field.ts'
import { EACH, stepsOf } from '../../resource/steps.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import { type Change, type Trial, withChange } from '../search/input.ts'
import { changed, describePlace, placesBelow, rootOf } from '../search/places.ts'
import { representatives, wasRead } from './places-read.ts'

/** Keeps what is always set, and any field that is the resource's own and not a pod's. */
function bare(pod: JsonObject, field: Field): JsonObject {
  const kept = (map: JsonObject, holder: Field, goType: string, needed: string[]): JsonObject => {
    const isKept = (key: string): boolean =>
      needed.includes(key) ||
      !structOf(goType)?.names.includes(key) ||
      holder.child(key).presence === 'always'
    return only(map, Object.keys(map).filter(isKept))
  }
  const containers = listAt(pod, 'containers').map((container) => {
    const least = kept(container, field.at(['containers', EACH]), 'Container', ['name', 'image'])
    return least.resources ? { ...least, resources: {} } : least
  })
  return { ...kept(pod, field, 'PodSpec', []), containers }
}

/** The script's runs with a pod that refers to nothing and asks for nothing, for which `kube` gives nil. */
export function* withBarePods(script: ReviewedScript): Generator<Trial> {
  const { operation, subject } = script
  for (const start of script.starts) {
    const pods = objectInputsOf(operation)
      .flatMap((input) => [
        ...placesBelow(
          rootOf(start.args, input),
          (place) => place.path[0] === 'spec' && wasRead(start, place),
        ),
      ])
      .filter(({ path, value }) => path[0] === 'spec' && isObject(getIn(value, ['containers', 0])))
    for (const place of representatives(pods)) {
      const { input, path, value } = place
      const { holder, field } = describePlace(operation, start.args, place)
      const pod = bare(value as JsonObject, subject.kind.root.at(stepsOf(path)))
      const change: Change = {
        holder,
        words: `whose ${field} has only bare containers`,
        apply: ({ args }) => ({ args: changed(args, input, path, pod) }),
      }
      const bared = withChange(start, change)
      if (bared) yield { ...bared, run: script.run(bared.args, { recordReads: true, coverage: true }) }
    }
  }
}
