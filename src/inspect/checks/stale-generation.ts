import { getIn, type Json } from '../../kube/json.ts'
import type { Check, Sighting } from '../check.ts'
import { changed, placesBelow, rootOf } from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { asText } from '../probing/wording.ts'
import { guard } from '../source/edits.ts'
import { keyOf } from '../source/nodes.ts'
import { writeOf, writesIn } from '../source/writes.ts'

const GENERATION = ['metadata', 'generation']
const OBSERVED = ['status', 'observedGeneration']
const HEAD_START = 100

/** Some controllers keep a hash there, which cannot be compared with a generation. */
const isCount = (value: Json | undefined): boolean => /^\d+$/.test(asText(value))

export const staleGeneration: Check = {
  *probe(lab) {
    if (lab.given.run.results?.healthy === true) yield* staleHealth(lab)
    if (lab.operation === 'AggregateStatus') yield* foreignCounter(lab)
  },
}

function* staleHealth(lab: Lab): Generator<Sighting> {
  const { source, given } = lab
  const { observed } = given.args
  const generation = getIn(observed, GENERATION)
  const conditions = getIn(observed, ['status', 'conditions'])
  const inStatus = isCount(getIn(observed, OBSERVED))
  const inCondition =
    Array.isArray(conditions) && conditions.some((each) => isCount(getIn(each, ['observedGeneration'])))
  if (typeof generation !== 'number' || !(inStatus || inCondition)) return
  const trial = lab.probe(
    'an object whose spec has just changed',
    changed(given.args, 'observed', GENERATION, generation + 1),
  )
  if (trial.run.results?.healthy !== true) return

  const object = source.parameterName(0)
  const isBehind = `${object}.status == nil or ${object}.status.observedGeneration ~= ${object}.metadata.generation`
  const fix = guard(source, 'Answer false until the status has caught up', isBehind, 'false')
  yield {
    range: source.rangeFor(source.returnOn(trial.run.returnLine)),
    message: `The object stays healthy when its \`metadata.generation\` rises to ${generation + 1} and ${inStatus ? '`status.observedGeneration`' : "its condition's `observedGeneration`"} is still the old one.`,
    cause: 'stale health',
    trial,
    fix: () => lab.firstSafeCure([fix], (run) => run(trial.args).results?.healthy === false),
  }
}

function* foreignCounter(lab: Lab): Generator<Sighting> {
  const { source, given } = lab
  let { args } = given
  for (const { path, value } of placesBelow(rootOf(args, 'status'))) {
    const isCounter = path.at(-1) === 'generation' || path.at(-1) === 'observedGeneration'
    if (isCounter && typeof value === 'number') args = changed(args, 'status', path, value + HEAD_START)
  }
  if (args === given.args) return
  const trial = lab.probe('clusters whose generations are ahead of the template', args)
  const result = trial.run.results?.aggregatedStatus
  const [published, generation] = [getIn(result, OBSERVED), getIn(result, GENERATION)]
  if (typeof published !== 'number' || typeof generation !== 'number' || published <= generation) return
  if (published === getIn(given.run.results?.aggregatedStatus, OBSERVED)) return

  const copy = writesIn(source).find(
    ({ node, value }) =>
      ['status', 'observedGeneration'].includes(String(keyOf(node))) &&
      value &&
      source.flow.fieldsOf(value).some(({ input }) => input === 'status'),
  )
  yield {
    range: source.rangeFor((copy ?? writeOf(source, OBSERVED))?.node),
    message: `A cluster's own generation ${published} becomes the \`observedGeneration\` of a template at generation ${generation}.`,
    advice: "Publish the template's own generation once all clusters have caught up.",
    trial,
  }
}
