import type { Expression } from 'luaparse'
import { type Schema, schemaAt } from '../../crd/schema.ts'
import { inputsOf } from '../../karmada/operations.ts'
import type { Fix } from '../../kube/diagnostic.ts'
import type { Json } from '../../kube/json.ts'
import { approximateFloat, compareQuantities, quantityFromJson } from '../../kube/quantity.ts'
import { argumentsOf, isCall } from '../../lua/syntax/tree.ts'
import type { Check, Problem } from '../check.ts'
import { describeChange, sameOutcome } from '../probing/difference.ts'
import { statementOn } from '../probing/failure.ts'
import {
  changed,
  describePlace,
  type Place,
  placesBelow,
  representatives,
  rootOf,
} from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { prepend, REQUIRE_KUBE, replace, replaceWhole } from '../source/edits.ts'
import { calleeOf, isAccess, spansLine, withoutDefault } from '../source/nodes.ts'
import { comesFrom } from '../source/origins.ts'
import type { Source } from '../source/source.ts'
import { writeOf } from '../source/writes.ts'

const RESOURCES = ['cpu', 'memory', 'storage', 'ephemeral-storage']
/** Maps of strings, where `storage: "2"` is a label like any other. */
const LABEL_MAPS = ['labels', 'annotations', 'nodeSelector', 'matchLabels']

export const quantityMisuse: Check = {
  *probe(lab, { schema }) {
    yield* tinyMemory(lab)
    const read = inputsOf(lab.operation).flatMap((input) => [
      ...placesBelow(rootOf(lab.given.args, input), ({ path }) => lab.wasRead(input, path)),
    ])
    const amounts = read.filter(
      (place) => lab.wasRead(place.input, place.path) && spellingsOf(place, schema).length > 0,
    )
    for (const place of representatives(amounts)) yield* respell(lab, place, spellingsOf(place, schema))
  },
}

/** The other ways in which the API server would accept a whole-number quantity. */
function spellingsOf({ input, path, value }: Place, root: Schema | undefined): Json[] {
  const digits = typeof value === 'object' ? undefined : /^(\d{1,15})(?:000m)?$/.exec(String(value))?.[1]
  if (digits === undefined || LABEL_MAPS.includes(String(path.at(-2)))) return []
  const schema = root && schemaAt(root, input === 'status' ? path.slice(1) : path)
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

function* respell(lab: Lab, place: Place, spellings: Json[]): Generator<Problem> {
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
  const onLine = uses.filter((node) => spansLine(node, line))
  const readLine = given.run.reads?.findLast(
    (read) => read.input === place.input && `${read.path}` === `${place.path}`,
  )?.line
  yield {
    range: source.rangeFor(
      onLine[0] ?? (line ? undefined : uses[0]) ?? statementOn(source, line ?? readLine),
    ),
    message: `For ${trial.name} instead of ${JSON.stringify(place.value)}, ${describeChange(given.run, trial.run, sameAmount)}.`,
    fails: !!trial.run.error,
    trial,
    fix: () =>
      lab.firstSafeCure(conversions(source, uses), (run) =>
        trials.every(({ args }) => sameOutcome(given.run, run(args), sameAmount)),
      ),
  }
}

/** Where the value is computed with or passed on, each with its `or` default if it has one. */
function usesOf(source: Source, { input, path }: Place): Expression[] {
  return source.nodes
    .flatMap((node): Expression[] => {
      if (
        node.type === 'BinaryExpression' &&
        node.left.type !== 'NilLiteral' &&
        node.right.type !== 'NilLiteral'
      ) {
        return [node.left, node.right]
      }
      return isCall(node) ? argumentsOf(node) : []
    })
    .filter((node) => {
      const read = withoutDefault(node)
      return (isAccess(read) || read.type === 'Identifier') && comesFrom(source, read, input, path)
    })
}

function* conversions(source: Source, uses: Expression[]): Generator<Fix> {
  const module = source.scopes.variables.find(
    ({ declaration, owner }) =>
      owner === source.chunk && declaration && source.libraryOf(declaration) === 'kube',
  )
  const kube = module?.name ?? 'kube'
  let needsKube = false
  const edits = uses.flatMap((node) => {
    const parent = source.parentOf(node)
    const callee = parent && isCall(parent) ? calleeOf(parent) : undefined
    const text = `tostring(${source.textOf(node)}${node.type === 'LogicalExpression' ? '' : ' or 0'})`
    if (callee === 'resourceAdd' || callee === 'getResourceQuantity') return replace(node, text)
    if (!parent || (callee !== undefined && callee !== 'tonumber')) return []
    needsKube = true
    return replaceWhole(source, callee ? parent : node, `${kube}.getResourceQuantity(${text})`)
  })
  if (edits.length === 0) return
  yield {
    title: needsKube ? 'Read it with kube.getResourceQuantity' : 'Pass it as a string',
    edits: needsKube && !module ? [prepend(source, undefined, [REQUIRE_KUBE]), ...edits] : edits,
  }
}

function* tinyMemory({ source, given }: Lab): Generator<Problem> {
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
