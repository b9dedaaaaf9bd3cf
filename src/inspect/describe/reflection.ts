// Which fields of a member's status ReflectStatus collects.
import { formatPath, getIn, isObject } from '../../kube/json.ts'
import { inputFor } from '../search/starts.ts'
import { neverArriving } from './aggregation.ts'
import { wholeMember } from './members.ts'
import type { Row, Script, Table } from './row.ts'

export function describeReflection(script: Script): Table {
  const member = wholeMember(script)
  const whole = script.run(inputFor(script.subject, 'InterpretStatus', member))
  const runs = [whole, ...script.distinct]
  const keys = runs.flatMap(({ run }) =>
    isObject(run.results?.status) ? Object.keys(run.results.status) : [],
  )
  const collected = [...new Set(keys)].map((key): Row => {
    const shownBy = runs.find(({ run }) => getIn(run.results, ['status', key]) !== undefined) ?? whole
    return { subject: `status.${key}`, does: 'is in the report', shownBy }
  })
  const arrives = (path: (string | number)[]): boolean =>
    runs.some(({ run }) => getIn(run.results, path) !== undefined)
  const lost = whole.run.results ? neverArriving(member.status, arrives) : []
  return {
    rows: [
      ...collected,
      ...lost.map((path) => ({ subject: formatPath(path), does: 'is left out', shownBy: whole })),
    ],
    notChecked: [],
  }
}
