import type { Json, JsonObject } from '../../kube/json.ts'
import { qualifiedNameErrors } from '../../kube/names.ts'
import { formatQuantity, newQuantity, parseQuantity, scaledValue } from '../../kube/quantity.ts'
import type { Container, PodSpec, ResourceList } from './pod-spec.ts'

const isBinary = (name: string): boolean => /^(memory$|ephemeral-storage$|hugepages-)/.test(name)

/** Karmada counts cpu in thousandths and everything else in whole units. */
const exponentOf = (name: string): number => (name === 'cpu' ? -3 : 0)

function isCounted(name: string): boolean {
  if (isBinary(name) || /^(cpu$|pods$|attachable-volumes-)|kubernetes\.io\//.test(name)) return true
  return (
    name.includes('/') && !name.startsWith('requests.') && !qualifiedNameErrors(`requests.${name}`).length
  )
}

const requestsOf = ({ resources }: Container): ResourceList => ({
  ...resources?.limits,
  ...resources?.requests,
})

function resourceRequest(pod: PodSpec): JsonObject | undefined {
  const totals = new Map<string, bigint>()
  const fold = (list: ResourceList, combine: (total: bigint, amount: bigint) => bigint): void => {
    for (const [name, text] of Object.entries(list)) {
      const quantity = parseQuantity(text)
      if ('error' in quantity || !isCounted(name)) continue
      totals.set(name, combine(totals.get(name) ?? 0n, scaledValue(quantity, exponentOf(name))))
    }
  }
  const sum = (total: bigint, amount: bigint): bigint => BigInt.asIntN(64, total + amount)
  const larger = (total: bigint, amount: bigint): bigint => (amount > total ? amount : total)

  for (const container of pod.containers ?? []) fold(requestsOf(container), sum)
  for (const container of pod.initContainers ?? []) fold(requestsOf(container), larger)
  fold(pod.overhead ?? {}, sum)

  const request = [...totals]
    .filter(([, total]) => total > 0n)
    .map(([name, total]) => {
      const format = isBinary(name) ? 'BinarySI' : 'DecimalSI'
      return [name, formatQuantity(newQuantity(total, format, exponentOf(name)))]
    })
  return request.length ? Object.fromEntries(request) : undefined
}

/** Karmada's `GenerateReplicaRequirements`, with default feature gates. */
export function podRequirements(pod: PodSpec): Json {
  const nodeClaim = withoutAbsent({
    hardNodeAffinity: pod.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution,
    nodeSelector: pod.nodeSelector,
    tolerations: pod.tolerations,
  })
  return withoutAbsent({ nodeClaim, resourceRequest: resourceRequest(pod) }) ?? null
}

function withoutAbsent(fields: Record<string, Json | undefined>): JsonObject | undefined {
  const present = Object.entries(fields).filter((entry): entry is [string, Json] => entry[1] !== undefined)
  return present.length ? Object.fromEntries(present) : undefined
}
