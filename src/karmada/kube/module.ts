import { formatPath, getIn } from '../../kube/json.ts'
import {
  addQuantities,
  approximateFloat,
  formatQuantity,
  parseQuantity,
  type Quantity,
  zeroQuantity,
} from '../../kube/quantity.ts'
import type { Arguments, HostFunction } from '../../lua/arguments.ts'
import { toBytes, toText } from '../../lua/bytes.ts'
import { toLua } from '../../lua/data.ts'
import { spend } from '../../lua/meter.ts'
import { GoPanic, LuaError } from '../../lua/values.ts'
import { hasReached } from '../releases.ts'
import { convertTable } from '../results/convert.ts'
import { Rejection } from '../results/rejection.ts'
import type { KarmadaVm } from '../types.ts'
import { type KubeFunction, kubeSince } from './functions.ts'
import { podDependencies } from './pod-dependencies.ts'
import type { PodSpec } from './pod-spec.ts'
import { podRequirements } from './requirements.ts'

const MAX_DROPPED = 100

/** Karmada's `require("kube")`. `notes` gives the notes of the run in progress. */
export function createKubeModule(
  notes: () => KarmadaVm['notes'],
  release?: string,
): Record<string, HostFunction> {
  function podSpecOf(args: Arguments, name: KubeFunction, goType: string): PodSpec {
    try {
      const { value, losses } = convertTable(args.table(1), 'PodTemplateSpec', { release })
      const { dropped } = notes()
      for (const loss of losses) {
        if (loss.kind !== 'unknown-key' || dropped.size >= MAX_DROPPED) continue
        dropped.set(`${args.line} ${formatPath(loss.path)}`, {
          ...loss,
          from: `kube.${name}`,
          line: args.line,
        })
      }
      return (getIn(value, ['spec']) ?? {}) as PodSpec
    } catch (error) {
      if (!(error instanceof Rejection)) throw error
      // Karmada prints a dump of the table's Go internals after "value".
      const message = `fail to convert lua value to ${goType}: ${error.message}`
      throw new LuaError(toBytes(error.hint ? `${message}. ${error.hint}` : message))
    }
  }

  const all: Record<KubeFunction, HostFunction> = {
    resourceAdd(args) {
      const quantities = args.values.map((_, index) => quantityAt(args, index + 1))
      return [formatQuantity(quantities.reduce(addQuantities, zeroQuantity))]
    },

    getResourceQuantity(args) {
      if (args.count !== 1) throw new LuaError('getResourceQuantity only accepts one argument')
      const amount = approximateFloat(quantityAt(args, 1))
      const fault = amount < 0 ? 'a negative' : amount === Number.POSITIVE_INFINITY && 'an infinite'
      if (fault)
        throw new LuaError(`int approximation unexpectedly returned ${fault} value: ${args.string(1)}`)
      return [amount]
    },

    accuratePodRequirements(args) {
      if (args.count !== 1) throw new LuaError('getPodRequirements only accepts one argument')
      return [toLua(podRequirements(podSpecOf(args, 'accuratePodRequirements', 'PodTemplateSpec')))]
    },

    getPodDependencies(args) {
      if (args.count !== 2) throw new LuaError('getPodDependencies only accepts two argument')
      // A bad first argument is reported before a bad second one.
      args.table(1)
      const namespace = args.get(2) === undefined ? undefined : toText(args.string(2))
      const pod = podSpecOf(args, 'getPodDependencies', 'corev1.PodTemplateSpec')
      const dependencies = podDependencies(pod, namespace ?? 'default')
      if (dependencies.length === 0) return [undefined]
      if (namespace === undefined) notes().defaultNamespace ??= { line: args.line }
      return [toLua(dependencies)]
    },
  }
  if (release === undefined) return all
  return Object.fromEntries(
    Object.entries(all).filter(([name]) => hasReached(release, kubeSince[name as KubeFunction])),
  )
}

function quantityAt(args: Arguments, position: number): Quantity {
  const text = args.get(position)
  if (text === undefined) return zeroQuantity
  if (typeof text !== 'string') return args.expected(position, 'string')
  spend(text.length)
  const quantity = parseQuantity(text)
  if ('error' in quantity) throw new GoPanic(`cannot parse '${text}': ${quantity.error}`)
  return quantity
}
