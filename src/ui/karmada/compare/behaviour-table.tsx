import { StepForward } from 'lucide-react'
import { Fragment, type ReactNode, useLayoutEffect } from 'react'
import { unusedName } from '../../../karmada/cases/record.ts'
import { noSamples, type TestCase } from '../../../karmada/model.ts'
import type { Operation } from '../../../karmada/operations.ts'
import { counted } from '../../../text/words.ts'
import type { DescribedRow } from '../../../views/describe/description.ts'
import { columnsOf } from '../../../views/describe/words.ts'
import { call } from '../../../worker/call.ts'
import type { KarmadaWorkspace } from '../../../workspace/workspace.ts'
import { Button, IconButton } from '../../controls/button.tsx'
import { NotChecked } from '../../controls/messages/not-checked.tsx'
import { useBusy } from '../../controls/messages/use-busy.ts'
import { ask, useAnswer } from '../../store/answers.ts'
import { embedded } from '../../store/environment.ts'
import { notify, updateWithUndo } from '../../store/notices.ts'
import { getOpen, getWorkspace } from '../../store/workspaces.ts'
import { debugCall } from '../debugger/store.ts'
import { showTab } from '../panels.ts'
import { narrowedTo } from './narrowed.ts'

/** A long path breaks after its dots, not inside a word. */
export const Breakable = ({ text }: { text: string }): ReactNode =>
  text.split(/(?<=\.)/).map((part, index) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ))

async function keepAsCases(operation: Operation): Promise<void> {
  const id = getOpen('karmada')?.id
  const reply = await call('compare', 'casesOfDescription', narrowedTo(operation, getWorkspace('karmada')), {
    background: true,
  })
  if (getOpen('karmada')?.id !== id) return
  if (reply.status !== 'done')
    return notify({ topic: 'change', severity: 'error', message: `No case was saved. ${reply.message}` })
  const { cases } = getWorkspace('karmada')
  const own = cases.filter((each) => each.operation === operation)
  const isKnown = ({ samples }: TestCase): boolean =>
    own.some((each) => JSON.stringify(each.samples) === JSON.stringify(samples))
  const added: TestCase[] = []
  for (const each of reply.value)
    if (!isKnown(each)) added.push({ ...each, name: unusedName(each.name, [...own, ...added]) })
  if (added.length === 0)
    return notify({ topic: 'change', severity: 'info', message: 'The rows give no new case.' })
  updateWithUndo(
    'karmada',
    { cases: [...cases, ...added] },
    `Added ${counted(added.length, 'test case')} for ${operation}.`,
  )
  showTab('tests')
}

function RowView({ operation, subject, does, detail, input }: DescribedRow): ReactNode {
  return (
    <tr>
      <th scope="row">
        <Breakable text={subject} />
      </th>
      <td>
        <span className="does" data-does={does}>
          <Breakable text={does} />
        </span>
        {detail && (
          <span className="muted detail">
            <Breakable text={detail} />
          </span>
        )}
      </td>
      <td>
        {!embedded && (
          <IconButton
            icon={StepForward}
            label={`Step through the example for ${subject}`}
            onClick={() =>
              debugCall(operation, { ...noSamples, ...input }, { origin: `the example for ${subject}` })
            }
          />
        )}
      </td>
    </tr>
  )
}

/** What one script does. */
export function BehaviourTable({
  operation,
  workspace,
}: {
  operation: Operation
  workspace: KarmadaWorkspace
}): ReactNode {
  // Before the paint, so that no table of an earlier script shows as current.
  useLayoutEffect(() => {
    void ask('compare', 'describeWorkspace', narrowedTo(operation, workspace), {
      key: operation,
      background: true,
    })
  })
  const { value, failure, stale } = useAnswer('compare', 'describeWorkspace', operation)
  const rows = value?.rows ?? []
  const notChecked = failure ? [{ message: failure }] : (value?.notChecked ?? [])
  const [subject, does] = columnsOf(operation)
  return (
    <section className="behaviour answered" aria-label={`What ${operation} does`} {...useBusy(stale, true)}>
      <div className="row">
        <h3>{operation}</h3>
        {rows.length > 0 && !embedded && (
          <Button variant="link" once disabled={stale} onClick={() => void keepAsCases(operation)}>
            Keep as test cases
          </Button>
        )}
      </div>
      {rows.length > 0 && (
        <table className="table">
          <thead>
            <tr>
              <th scope="col">{subject}</th>
              <th scope="col">{does}</th>
              <th scope="col">
                <span className="visually-hidden">Example</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <RowView key={`${row.subject} ${row.does}`} {...row} />
            ))}
          </tbody>
        </table>
      )}
      {rows.length + notChecked.length === 0 && (
        <p className="muted">{value ? 'It gives nothing.' : 'Running the script…'}</p>
      )}
      <NotChecked notChecked={notChecked} />
    </section>
  )
}
