import { SECOND, type Time, unixSeconds } from '../../kube/go/time.ts'
import { DURATION, TIMESTAMP } from '../checker/types.ts'
import { CelError, Composite, INT_OVERFLOW, type Value } from './values.ts'

export class Duration extends Composite {
  readonly typeName = DURATION.name

  constructor(readonly nanos: bigint) {
    super()
  }

  get seconds(): number {
    return Number(this.nanos / SECOND) + Number(this.nanos % SECOND) / 1e9
  }

  equals(other: Value): boolean {
    return other instanceof Duration && other.nanos === this.nanos
  }
}

export class Timestamp extends Composite implements Time {
  readonly typeName = TIMESTAMP.name

  constructor(
    readonly nanos: bigint,
    readonly offset: number,
  ) {
    super()
  }

  equals(other: Value): boolean {
    return other instanceof Timestamp && other.nanos === this.nanos
  }
}

/** The start of the year 1 and the end of the year 9999. */
export const FIRST_SECOND = -62_135_596_800n
const LAST_SECOND = 253_402_300_799n

export const durationOrOverflow = (nanos: bigint): Duration | CelError =>
  BigInt.asIntN(64, nanos) === nanos ? new Duration(nanos) : INT_OVERFLOW

export function timestampOrOverflow({ nanos, offset }: Time): Timestamp | CelError {
  const seconds = unixSeconds(nanos)
  return seconds < FIRST_SECOND || seconds > LAST_SECOND
    ? new CelError('timestamp overflow')
    : new Timestamp(nanos, offset)
}
