import type { Json } from '../../kube/json.ts'
import { approximateFloat, compareQuantities, quantityFromJson } from '../../kube/quantity.ts'
import { type Schema, schemaAt } from '../../kube/schema.ts'
import type { Check, Sighting } from '../check.ts'
import { describeChange, sameOutcome } from '../probing/difference.ts'
import { statementOn } from '../probing/failure.ts'
import {
  changed,
  describePlace,
  inObject,
  type Place,
  placesBelow,
  representatives,
} from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { quantityFixes, usesOf } from '../probing/quantity-fixes.ts'
import { spansLine } from '../source/nodes.ts'
import { writeOf } from '../source/writes.ts'

const RESOURCES = ['cpu', 'memory', 'storage', 'ephemeral-storage']
/** Maps of strings, where `storage: "2"` is a label like any other. */
const LABEL_MAPS = ['labels', 'annotations', 'nodeSelector', 'matchLabels']

export const quantityMisuse: Check = {
  *probe(lab, { schema }) {
    yield* tinyMemory(lab)
    const amounts = lab.placesRead().filter((place) => spellingsOf(place, schema).length > 0)
    for (const place of representatives(amounts)) yield* respell(lab, place, spellingsOf(place, schema))
  },
}

/** The other ways in which the API server would accept a whole-number quantity. */
function spellingsOf(place: Place, root: Schema | undefined): Json[] {
  const { path, value } = place
  const digits = typeof value === 'object' ? undefined : /^(\d{1,15})(?:000m)?$/.exec(String(value))?.[1]
  if (digits === undefined || LABEL_MAPS.includes(String(path.at(-2)))) return []
  const schema = root && schemaAt(root, inObject(place))
  const isQuantity = schema?.['x-kubernetes-int-or-string'] && schema.pattern?.includes('KMGTPE')
  if (!isQuantity && !RESOURCES.includes(String(path.at(-1)))) return []
  if (schema?.type === 'integer' || schema?.type === 'number') return []
  const spellings = [...(schema?.type === 'string' ? [] : [Number(digits)]), digits, `${digits}000m`]
  return spellings.filter((spelling) => spelling !== value)
}

function sameAmount(a: Json | undefined, b: Json | undefined): boolean {
  const [x, y] = [a, b].map((value) =>
    typeof value === 'string' || typeof value === 'number' ? quantityFromJson(value) : undefined,
  )
  return !!x && !!y && !('error' in x) && !('error' in y) && compareQuantities(x, y) === 0
}

function* respell(lab: Lab, place: Place, spellings: Json[]): Generator<Sighting> {
  const { source, operation, given } = lab
  const { holder, field } = describePlace(operation, given.args, place)
  const trials = spellings.map((spelling) =>
    lab.probe(
      `${holder} with ${field} spelled ${JSON.stringify(spelling)}`,
      changed(given.args, place.input, place.path, spelling),
    ),
  )
  const trial = trials.find(({ run }) => !sameOutcome(given.run, run, sameAmount))
  if (!trial) return

  const line = trial.run.error?.line
  const uses = usesOf(source, place)
  const lastRead = given.run.reads?.findLast(
    ({ input, path }) => input === place.input && `${path}` === `${place.path}`,
  )
  const use = line === undefined ? uses[0] : uses.find((node) => spansLine(node, line))
  const range = source.rangeFor(use ?? statementOn(source, line ?? lastRead?.line))
  yield {
    range,
    // Two amounts that meet in one expression are one fault.
    cause: `quantity on line ${range.start.line}`,
    message: `For ${trial.name} instead of ${JSON.stringify(place.value)}, ${describeChange(given.run, trial.run, sameAmount)}.`,
    fails: !!trial.run.error,
    trial,
    fix: () =>
      lab.firstSafeCure(quantityFixes(source, uses), (run) =>
        trials.every(({ args }) => sameOutcome(given.run, run(args), sameAmount)),
      ),
  }
}

function* tinyMemory({ source, given }: Lab): Generator<Sighting> {
  const { requires = null, components = null } = given.run.results ?? {}
  for (const { path, value } of placesBelow({ input: 'desired', path: [], value: [requires, components] })) {
    if (path.at(-2) !== 'resourceRequest' || path.at(-1) !== 'memory') continue
    const quantity = quantityFromJson(value)
    const bytes = 'error' in quantity ? 0 : approximateFloat(quantity)
    if (bytes <= 0 || bytes >= 1024) continue
    yield {
      range: source.rangeFor(writeOf(source, path)?.node ?? source.returnOn(given.run.returnLine)),
      message: `The memory request \`${value}\` is ${Number(bytes.toPrecision(6))} bytes, so the scheduler thinks that these replicas fit anywhere. Convert foreign units, as in \`512Mi\`.`,
    }
  }
}
