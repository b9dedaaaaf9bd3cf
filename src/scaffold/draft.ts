import { linkOf } from '../karmada/chain/links.ts'
import type { Target } from '../karmada/model.ts'
import { type Operation, operationNames } from '../karmada/operations.ts'
import { type Choices, type Decision, decide, type Written } from './decisions.ts'
import { writeHealth } from './health/write-health.ts'
import type { Kind } from './kind.ts'
import { writeGetComponents } from './spec/write-components.ts'
import { writeGetDependencies } from './spec/write-dependencies.ts'
import { writeGetReplicas, writeReviseReplica } from './spec/write-replicas.ts'
import { writeRetain } from './spec/write-retain.ts'
import { writeAggregateStatus, writeReflectStatus } from './status/write-status.ts'

/** In the order in which their decisions are shown. */
const writers: Record<Operation, (kind: Kind, choices: Choices) => Written> = {
  InterpretHealth: writeHealth,
  InterpretReplica: writeGetReplicas,
  InterpretComponent: writeGetComponents,
  ReviseReplica: writeReviseReplica,
  InterpretStatus: writeReflectStatus,
  AggregateStatus: writeAggregateStatus,
  InterpretDependency: writeGetDependencies,
  Retain: writeRetain,
}

export type Drafted = Record<Operation, Written>

const teams: Operation[][] = [
  ['InterpretReplica', 'InterpretComponent', 'ReviseReplica'],
  ['InterpretStatus', 'AggregateStatus'],
]

/** The operations that only work together with this one. A script for one alone would starve or hide another. */
export const teamOf = (operation: Operation): Operation[] =>
  teams.find((team) => team.includes(operation)) ?? [operation]

const answeredBy = (source: string, target: Target): Operation[] =>
  operationNames.filter((operation) => linkOf({ customizations: [] }, target, operation).source === source)

/** Whether to replace the scripts that Karmada bundles for the kind, if it does. */
export const bundledDecisions = (target: Target, choices: Choices): Decision[] =>
  answeredBy('bundled', target).length === 0
    ? []
    : [
        decide(choices, {
          id: 'bundled',
          topic: 'Chain',
          subject: `Karmada's bundled scripts for ${target.kind}`,
          labels: { replace: 'are replaced', keep: 'are kept' },
          guess: 'replace',
          why: 'Rulepad cannot see them, and they may well be better than these guesses',
          isKey: true,
        }),
      ]

/** Each operation, except those that are left to Karmada's own rules. */
export function writeAll(kind: Kind, choices: Choices): Drafted {
  const kept = ['built-in', ...(choices.bundled === 'keep' ? ['bundled'] : [])]
  const left = kept.flatMap((source) => answeredBy(source, kind.target)).flatMap(teamOf)
  const written = (Object.keys(writers) as Operation[]).map((operation) => [
    operation,
    left.includes(operation)
      ? { note: "It is left to Karmada's own rules for this kind." }
      : writers[operation](kind, choices),
  ])
  return Object.fromEntries(written)
}
