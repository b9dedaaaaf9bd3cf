// Finds a result that depends on how a quantity is spelled, and a memory request of less than a kibibyte.
// To Kubernetes `2`, `"2"` and `"2000m"` are one amount, and Lua's operators handle only some spellings.
//
//   return math.ceil(obj.spec.cpu / 2)
import type { Json } from '../../kube/json.ts'
import { approximateFloat, compareQuantities, quantityFromJson } from '../../kube/quantity.ts'
import type { Field } from '../../resource/field.ts'
import { isAmountKey } from '../../resource/vocabulary.ts'
import { groupBy } from '../../text/collections.ts'
import { failingCause, statementOn } from '../evidence/failures.ts'
import { placesRead } from '../evidence/places-read.ts'
import { quantityFixes, readsAmountAsText, usesOf } from '../fixes/quantity-fixes.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { describeChange, sameOutcome } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'
import { changed, describePlace, type InputPlace, placesBelow } from '../search/places.ts'
import { literalOf, spansLine, startOf } from '../source/nodes.ts'

/** Maps of strings, where `storage: "2"` is a label like any other. */
const LABEL_MAPS = ['labels', 'annotations', 'nodeSelector', 'matchLabels']

export const quantityMisuse: Law = {
  id: 'quantity-misuse',
  title: 'Quantity is misread',
  lesson: 'To Kubernetes `2`, `"2"` and `"2000m"` are one amount, and the suffix `m` means a thousandth.',
  *check(script) {
    for (const trial of script.passing) yield* tinyMemory(script, trial)
    const read = script.passing.flatMap((trial) =>
      placesRead(script, trial).map((place) => ({ trial, place })),
    )
    for (const [{ trial, place }] of groupBy(read, (each) => JSON.stringify(each.place))) {
      const spellings = spellingsOf(place, script.subject.fieldAt(place.input, place.path))
      if (spellings.length > 0) yield* respell(script, trial, place, spellings)
    }
  },
}

const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti']

/** The other ways in which the API server would accept a quantity. */
function spellingsOf({ path, value }: InputPlace, field: Field | undefined): Json[] {
  if (typeof value === 'object' || LABEL_MAPS.includes(String(path.at(-2)))) return []
  const { schema, parent, traits } = field ?? {}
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

function* respell(
  script: ReviewedScript,
  given: Trial,
  place: InputPlace,
  spellings: Json[],
): Generator<Violation> {
  const { source, operation } = script
  const { holder, field } = describePlace(operation, given.args, place)
  const trials = spellings.map((spelling) =>
    script.trial(
      `${holder} with ${field} spelled ${JSON.stringify(spelling)}`,
      changed(given.args, place.input, place.path, spelling),
    ),
  )
  const trial = trials.find(({ run }) => !sameOutcome(given.run, run, sameAmount))
  if (!trial) return

  const { line, offsets } = trial.run.error ?? {}
  const uses = usesOf(source, place)
  const lastRead = given.run.reads?.findLast(
    ({ input, path }) => input === place.input && `${path}` === `${place.path}`,
  )
  const use = line === undefined ? uses[0] : uses.find((node) => spansLine(node, line))
  const node = use ?? statementOn(source, line ?? lastRead?.line)
  yield {
    range: source.rangeFor(node),
    // Two amounts that meet in one statement are one fault.
    cause: node ? `quantity at ${startOf(source.statementOf(node))}` : failingCause(offsets ?? []),
    message: `For ${trial.name} instead of ${JSON.stringify(place.value)}, ${describeChange(given.run, trial.run, sameAmount)}.`,
    fails: !!trial.run.error,
    shownBy: trial,
    fixes: () => quantityFixes(source, uses),
    isBroken: (run, input) =>
      input === trial
        ? trials.some(({ args }) => !sameOutcome(run(given.args), run(args), sameAmount))
        : readsAmountAsText(input as Trial, [place]),
  }
}

function* tinyMemory(script: ReviewedScript, trial: Trial): Generator<Violation> {
  const { source } = script
  const { requires = null, components = null } = trial.run.results ?? {}
  for (const { path, value } of placesBelow({ input: 'desired', path: [], value: [components, requires] })) {
    if (path.at(-2) !== 'resourceRequest' || path.at(-1) !== 'memory') continue
    const quantity = quantityFromJson(value)
    const bytes = 'error' in quantity ? 0 : approximateFloat(quantity)
    if (bytes <= 0 || bytes >= 1024) continue
    // A guessed amount may be in a unit that the script does not expect.
    if (trial.origin === 'generated' && !source.nodes.some((node) => String(literalOf(node)) === value))
      continue
    const recording = script.record(trial)
    yield {
      range: source.rangeFor(recording.writeOf(path.slice(1), Number(path[0]))?.node ?? recording.exit),
      message: `The memory request \`${value}\` is ${Number(bytes.toPrecision(6))} bytes, so the scheduler thinks that these replicas fit anywhere.`,
      advice: 'Convert foreign units, as in `512Mi`.',
      shownBy: trial,
    }
  }
}
