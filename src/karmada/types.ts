import type { Json, JsonObject, Path } from '../kube/json.ts'
import type { LuaFailure } from '../lua/failure.ts'
import type { LuaRun, RunOptions as LuaRunOptions, Vm } from '../lua/vm.ts'
import type { InputName } from './operations.ts'
import type { RejectionKind } from './results/rejection.ts'

/** An entry of a binding's `status.aggregatedStatus`. False and empty values are absent. */
export type StatusItem = {
  clusterName: string
  status?: Json
  applied?: true
  appliedMessage?: string
  health?: string
}

/** The inputs of a call, parsed. Absent `items` reach the script as nil. */
export interface Args {
  desired?: JsonObject
  observed?: JsonObject
  items?: StatusItem[]
  replicas?: number
}

/** Keyed as karmadactl names them. */
export type Results = JsonObject

export interface RunError extends Omit<LuaFailure, 'kind'> {
  /**
   * The script does not compile, lacks its function, raised an error, or returned a value that Karmada refuses.
   * `declined` is no failure: Rulepad cannot know Karmada's answer, and the message begins with "Not checked".
   */
  stage: 'syntax' | 'entry' | 'raised' | 'rejected' | 'declined'
  rejection?: RejectionKind
  timedOut?: true
}

/** A part of a table that Karmada discards without a word. List indexes in `path` start at 0. */
export type Loss =
  | { kind: 'empty-table'; path: Path }
  | {
      kind: 'unknown-key'
      path: Path
      /** The keys that the Go type has there. */
      known: string[]
    }

export type Dropped = Loss & {
  /** A result key such as `requires`, or a function such as `kube.getPodDependencies`. */
  from: string
  /** Of the `return`, or of the call. */
  line?: number
}

export interface Read {
  input: InputName
  path: Path
  line: number
}

/** One call of one script. It has either `results` or `error`. */
export interface Run extends Omit<LuaRun, 'values' | 'error'> {
  results?: Results
  error?: RunError
  milliseconds: number
  dropped: Dropped[]
  /** `kube.getPodDependencies` was given no namespace, and put what it found in `default`. */
  defaultNamespace?: { line?: number }
  /** With `recordReads`: each path that the script asked for, present or not, once per line. */
  reads?: Read[]
}

/** A Lua state with the kube module. */
export interface KarmadaVm {
  readonly lua: Vm
  /** What the module has noticed in the run in progress. Losses are keyed, since a call may sit in a loop. */
  notes: Pick<Run, 'defaultNamespace'> & { dropped: Map<string, Dropped> }
}

export interface RunOptions extends LuaRunOptions {
  /** Keeps globals from one run to the next, as Karmada's pool does. Absent: a fresh VM. */
  vm?: KarmadaVm
  /** The order in which `pairs` meets the keys of input maps, which is random in Karmada. */
  keyOrder?: 'ascending' | 'descending'
  recordReads?: boolean
  /** Such as `1.12` or `1.12.3`. Absent: the newest. A `vm` must have been made for the same one. */
  release?: string
}
