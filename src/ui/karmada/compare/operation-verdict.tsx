import type { ReactNode } from 'react'
import { recordCase } from '../../../karmada/cases/record.ts'
import { noSamples } from '../../../karmada/model.ts'
import { inputsOf, type Operation } from '../../../karmada/operations.ts'
import { lineDiff } from '../../../text/line-diff.ts'
import type { Comparison, Difference } from '../../../views/compare/comparison.ts'
import {
  answerAsYaml,
  describeChanges,
  describeRowChange,
  describeVerdict,
  rowHeadings,
} from '../../../views/compare/words.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { Button } from '../../controls/button.tsx'
import { CodeBlock } from '../../controls/code/code-block.tsx'
import { DiffView } from '../../controls/code/diff-view.tsx'
import { Mark, type MarkKind } from '../../controls/messages/mark.tsx'
import { NotChecked } from '../../controls/messages/not-checked.tsx'
import { useBusy } from '../../controls/messages/use-busy.ts'
import type { Answer } from '../../store/answers.ts'
import { openSamples } from '../actions.ts'
import { addCase } from '../tests/case-actions.ts'
import { Breakable } from './behaviour-table.tsx'

const ages = [
  ['before', 'old'],
  ['after', 'new'],
] as const

function DifferenceView({
  difference,
  stale,
  isOpen,
}: {
  difference: Difference
  stale: boolean
  isOpen: boolean
}): ReactNode {
  const { operation, input, before, after, changes, example } = difference
  const samples = { ...noSamples, ...input }
  // A case runs the workspace's own script, and cannot expect an error.
  const keepable = ages.filter(([side]) => after.source === 'customization' && difference[side].results)
  return (
    <details className="difference" open={isOpen}>
      <summary>
        <Breakable text={describeChanges(changes)} />
        <span className="muted">
          , for <Breakable text={example} />
        </span>
      </summary>
      {inputsOf(operation).map((name) => (
        <figure key={name}>
          <figcaption className="caption">{inputTitles[name]}</figcaption>
          <div className="framed">
            <CodeBlock text={String(input[name] ?? '# nil')} language="yaml" />
          </div>
        </figure>
      ))}
      <figure>
        <figcaption className="caption">The old answer (-) and the new (+)</figcaption>
        <div className="framed">
          <DiffView lines={lineDiff(answerAsYaml(before), answerAsYaml(after))} />
        </div>
      </figure>
      <div className="row">
        <Button variant="link" onClick={() => openSamples(operation, samples, 'the input that differs')}>
          Open this input
        </Button>
        {keepable.length > 0 && <span className="muted keep-label">Keep as a test case:</span>}
        {keepable.map(([side, age]) => (
          <Button
            key={side}
            variant="link"
            once
            aria-label={`Keep the ${age} answer as a test case`}
            disabled={stale}
            onClick={() =>
              addCase(recordCase(`the ${age} answer`, operation, samples, difference[side].results))
            }
          >
            {age} answer
          </Button>
        ))}
      </div>
    </details>
  )
}

function ChangedRows({ operation, changedRows: rows }: Comparison): ReactNode {
  if (rows.length === 0) return null
  return (
    <table className="table">
      <thead>
        <tr>
          {rowHeadings(operation).map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(describeRowChange).map(([subject, before, after]) => (
          <tr key={subject}>
            <th scope="row">
              <Breakable text={subject} />
            </th>
            <td>{before}</td>
            <td>{after}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function markOf(comparison: Comparison | undefined): MarkKind {
  if (comparison?.verdict === 'differs') return 'warning'
  return comparison?.notChecked.length === 0 ? 'ok' : 'unchecked'
}

export function OperationVerdict({
  operation,
  answer,
}: {
  operation: Operation
  answer: Answer<Comparison>
}): ReactNode {
  const { value, failure, stale } = answer
  return (
    <section className="compared answered stack" aria-label={`${operation} compared`} {...useBusy(stale)}>
      <div className="row">
        <Mark kind={markOf(value)} />
        <h3>{operation}</h3>
        <span>{value ? describeVerdict(value) : 'not checked'}</span>
      </div>
      <NotChecked notChecked={failure ? [{ message: failure }] : (value?.notChecked ?? [])} />
      {value && <ChangedRows {...value} />}
      {value?.differences.map((difference, index) => (
        <DifferenceView key={index} difference={difference} stale={stale} isOpen={index === 0} />
      ))}
      {!!value?.otherChanges.length && (
        <p className="muted">Also, with no example: {describeChanges(value.otherChanges)}.</p>
      )}
    </section>
  )
}
