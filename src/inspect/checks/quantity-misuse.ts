import type { Json } from '../../kube/json.ts'
import { approximateFloat, compareQuantities, quantityFromJson } from '../../kube/quantity.ts'
import type { Check, Sighting } from '../check.ts'
import { isAmountKey } from '../generate/guess.ts'
import type { Slot } from '../generate/slot.ts'
import { describeChange, sameOutcome } from '../probing/difference.ts'
import { statementOn } from '../probing/failure.ts'
import { changed, describePlace, type InputPlace, placesBelow, representatives } from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { quantityFixes, usesOf } from '../probing/quantity-fixes.ts'
import { literalOf, spansLine } from '../source/nodes.ts'
import { writeOf } from '../source/writes.ts'

/** Maps of strings, where `storage: "2"` is a label like any other. */
const LABEL_MAPS = ['labels', 'annotations', 'nodeSelector', 'matchLabels']

export const quantityMisuse: Check = {
  *probe(lab) {
    yield* tinyMemory(lab)
    for (const place of representatives(lab.placesRead())) {
      const spellings = spellingsOf(place, lab.kind.slotOf(place.input, place.path))
      if (spellings.length > 0 && lab.isFirst('respell', place, lab.given.lines))
        yield* respell(lab, place, spellings)
    }
  },
}

const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti']

/** The other ways in which the API server would accept a quantity. */
function spellingsOf({ path, value }: InputPlace, slot: Slot | undefined): Json[] {
  if (typeof value === 'object' || LABEL_MAPS.includes(String(path.at(-2)))) return []
  const { schema, parent, traits } = slot ?? {}
  const isDeclared = schema?.['x-kubernetes-int-or-string'] && schema.pattern?.includes('KMGTPE')
  const isQuantity = isDeclared || parent?.goType === 'ResourceList' || isAmountKey(String(path.at(-1)))
  if (!isQuantity || schema?.type === 'integer' || schema?.type === 'number') return []

  const [, digits, suffix = ''] =
    /^(\d{1,15}(?:\.\d{1,3})?)(m|[KMGT]i)?$/.exec(String(value).replace(/^(\d+)000m$/, '$1')) ?? []
  if (digits === undefined) return []
  const [amount, rank] = [Number(digits), BINARY_SUFFIXES.indexOf(suffix)]
  // Memory in thousandths is a JVM's megabytes, whose other spellings are not known.
  if (suffix === 'm') return path.at(-1) === 'memory' ? [] : [String(amount / 1000)]
  if (rank >= 0) {
    const larger = amount % 128 === 0 && BINARY_SUFFIXES[rank + 1]
    return [larger ? `${amount / 1024}${larger}` : `${amount * 1024}${BINARY_SUFFIXES[rank - 1] ?? ''}`]
  }
  // A fraction that is a number is no quantity to the API server, but a field of another type.
  if (!Number.isInteger(amount)) return typeof value === 'string' ? [`${Math.round(amount * 1000)}m`] : []
  const isText = schema?.type === 'string' || traits?.isBuiltIn
  return [...(isText ? [] : [amount]), digits, `${digits}000m`].filter((spelling) => spelling !== value)
}

function sameAmount(a: Json | undefined, b: Json | undefined): boolean {
  const [x, y] = [a, b].map((value) =>
    typeof value === 'string' || typeof value === 'number' ? quantityFromJson(value) : undefined,
  )
  return !!x && !!y && !('error' in x) && !('error' in y) && compareQuantities(x, y) === 0
}

function* respell(lab: Lab, place: InputPlace, spellings: Json[]): Generator<Sighting> {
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

function* tinyMemory({ source, given, isGuess }: Lab): Generator<Sighting> {
  const { requires = null, components = null } = given.run.results ?? {}
  for (const { path, value } of placesBelow({ input: 'desired', path: [], value: [requires, components] })) {
    if (path.at(-2) !== 'resourceRequest' || path.at(-1) !== 'memory') continue
    const quantity = quantityFromJson(value)
    const bytes = 'error' in quantity ? 0 : approximateFloat(quantity)
    // A guessed amount may be in a unit that the script does not expect.
    const isGuessed = isGuess && !source.nodes.some((node) => String(literalOf(node)) === value)
    if (bytes <= 0 || bytes >= 1024 || isGuessed) continue
    yield {
      range: source.rangeFor(writeOf(source, path)?.node ?? source.returnOn(given.run.returnLine)),
      message: `The memory request \`${value}\` is ${Number(bytes.toPrecision(6))} bytes, so the scheduler thinks that these replicas fit anywhere.`,
      advice: 'Convert foreign units, as in `512Mi`.',
    }
  }
}
