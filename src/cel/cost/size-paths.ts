// The estimate finds sizes in the schema by the path that leads to a value from a variable.
import type { Schema } from '../../kube/schema.ts'
import { type Bounds, type Declared, IMPLIED_STRING, maxSizeOf } from '../schema/schema-types.ts'

/** A Go slice: the first `length` of `steps`, an array with spare room that longer paths share. */
export interface SizePath {
  steps: string[]
  length: number
}

export const NO_PATH: SizePath = { steps: [], length: 0 }

/**
 * Go's `append`, which writes into the spare room. So in the server a later `x.b` can overwrite the path of `x.a`
 * before its size is read, and that decides the cost of some nested loops.
 */
export function extend({ steps, length }: SizePath, step: string): SizePath {
  const room = length < steps.length ? steps : [...steps, ...Array<string>(Math.max(length, 1)).fill('')]
  room[length] = step
  return { steps: room, length: length + 1 }
}

export class SchemaSizes {
  /** The nodes whose size was asked for. */
  readonly sized = new Set<Schema>()

  constructor(
    private readonly root: Declared,
    private readonly bounds?: Bounds,
  ) {}

  /** The first step is taken for `self`, whatever it is. */
  at({ steps, length }: SizePath, ...more: string[]): Size | undefined {
    if (length === 0) return undefined
    const rest = [...steps.slice(1, length), ...more]
    let node: Declared | undefined = this.root
    for (const [i, step] of rest.entries()) {
      if (step === '@keys')
        return node?.type.name === 'map' && i === rest.length - 1 ? { most: 0n } : undefined
      node = step === '@items' || step === '@values' ? node?.element : node?.field?.(step)
    }
    if (!node) return undefined
    const most = maxSizeOf(node, this.bounds)
    return most === undefined || node.schema === IMPLIED_STRING
      ? { most: most ?? 0n }
      : { most, from: node.schema }
  }

  /** The number, for a cost or another size that is worked out from it. */
  use({ most, from }: Size): bigint {
    if (from) this.sized.add(from)
    return most
  }
}

/** A size, and the schema node that it is the size of. */
export interface Size {
  most: bigint
  from?: Schema
}
