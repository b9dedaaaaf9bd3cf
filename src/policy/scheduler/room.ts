import { type Json, type JsonObject, textAt } from '../../kube/json.ts'
import { listAt, mapAt } from '../../kube/objects.ts'
import {
  type Quantity,
  quantityFromJson,
  scaledValue,
  subtractQuantities,
  zeroQuantity,
} from '../../kube/quantity.ts'
import { oncePer } from '../../text/collections.ts'

const PODS_PER_NODE = 110

/** By resource: CPU in thousandths, the rest in units, rounded up. */
type Amounts = Map<string, number>

function quantityOf(value: Json = null): Quantity {
  const quantity = quantityFromJson(value)
  return 'error' in quantity ? zeroQuantity : quantity
}

const amountOf = (resource: string, quantity: Quantity): [string, number] => [
  resource,
  Number(scaledValue(quantity, resource === 'cpu' ? -3 : 0)),
]

const requestsOf = oncePer((requirements: JsonObject): [string, number][] =>
  Object.entries(mapAt(requirements, 'resourceRequest'))
    .map(([resource, value]) => amountOf(resource, quantityOf(value)))
    .filter(([, amount]) => amount > 0),
)

const freeIn = oncePer((cluster: JsonObject): Amounts => {
  const summary = (part: string): JsonObject => mapAt(cluster, 'status', 'resourceSummary', part)
  const free = (resource: string): Quantity =>
    ['allocatable', 'allocated', 'allocating']
      .map((part) => quantityOf(summary(part)[resource]))
      .reduce((left, taken) => subtractQuantities(left, taken))
  return new Map(Object.keys(summary('allocatable')).map((resource) => amountOf(resource, free(resource))))
})

/** The cluster's nodes by grade, each taken to have its grade's least. Absent: it has no resource model. */
const gradesIn = oncePer((cluster: JsonObject): { nodes: number; free: Amounts }[] | undefined => {
  const models = listAt(cluster, 'spec', 'resourceModels')
  const counts = listAt(cluster, 'status', 'resourceSummary', 'allocatableModelings')
  if (models.length === 0 || counts.length === 0) return undefined
  return counts.flatMap(({ grade = 0, count }) => {
    const model = models.findLast((each) => (each.grade ?? 0) === grade)
    const least = listAt(model, 'ranges').map((range) =>
      amountOf(textAt(range, 'name'), quantityOf(range.min)),
    )
    return model ? [{ nodes: typeof count === 'number' ? count : 0, free: new Map(least) }] : []
  })
})

const fitting = (free: Amounts, requests: [string, number][], most: number): number =>
  requests.reduce(
    (least, [resource, amount]) => Math.min(least, Math.floor(Math.max(free.get(resource) ?? 0, 0) / amount)),
    most,
  )

const isNodeResource = (name: string): boolean => /^(cpu|memory|ephemeral-storage)$|^hugepages-|\//.test(name)

/** How many more replicas fit, as Karmada's general estimator reckons from the Cluster's status. */
export function roomIn(cluster: JsonObject, requirements: JsonObject | null): number {
  const free = freeIn(cluster)
  const pods = Math.max(free.get('pods') ?? 0, 0)
  if (!requirements) return pods
  const requests = requestsOf(requirements)
  const grades = gradesIn(cluster)
  if (!grades) return fitting(free, requests, pods)
  const modelled = requests.filter(([resource]) => isNodeResource(resource))
  const room = grades.reduce(
    (sum, grade) => sum + grade.nodes * fitting(grade.free, modelled, PODS_PER_NODE),
    0,
  )
  return Math.min(room, pods)
}
