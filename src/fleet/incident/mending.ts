import { causesOf, type Sign } from '../cause.ts'
import type { Moment } from '../control-plane/state.ts'
import { momentOf, type Run } from './run.ts'

const isFailure = ({ kind }: Sign): boolean => kind === 'fails' || kind === 'refused'

/** Karmada retries every call that failed but InterpretHealth, so what it left behind catches up by itself. */
export function afterMending(
  { replay, recovery }: Run,
  before: Run,
): { signs: Sign[]; mended: string[]; recovered?: Moment } {
  const { signs, stored } = replay
  const stillFails = ({ call }: Sign): boolean =>
    signs.some((sign) => isFailure(sign) && sign.call?.operation === call?.operation)
  const gone = recovery ? before.replay.signs.filter((sign) => isFailure(sign) && !stillFails(sign)) : []
  const retried = gone.filter(({ call }) => call?.operation !== 'InterpretHealth')
  const mended = causesOf(gone).map(({ message }) => message)
  if (retried.length === 0) return { mended, signs }
  replay.notes.add(
    'Karmada retries a call that failed. The diagram shows the status that it will then store.',
  )
  const catchesUp = ({ kind, cluster }: Sign): boolean =>
    kind === 'stale' ||
    (kind === 'not-applied' &&
      retried.some((sign) => sign.cluster === cluster && sign.call?.operation === 'Retain'))
  return {
    mended,
    signs: signs.filter((sign) => !catchesUp(sign)),
    recovered: momentOf(replay, { ...stored, ...recovery }),
  }
}
