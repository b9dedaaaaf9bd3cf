import type { ReactNode } from 'react'
import type { ShownResult } from '../../../worker/engines/shown-results.ts'
import { CodeBlock } from '../../controls/code/code-block.tsx'
import { DiffView, hasChanges } from '../../controls/code/diff-view.tsx'
import { highlight } from '../../controls/code/highlight.tsx'
import { CopyButton } from '../../controls/copy-button.tsx'
import './result.css'

/** A scalar, or an empty list or map. */
const isOneLine = (yaml: string): boolean => /^[^\s:]+\n$/.test(yaml)

function describeChange(key: string, changed: boolean): string {
  if (!changed) return 'the desired object, unchanged'
  return key === 'aggregatedStatus' ? 'only the status is stored' : 'changes to the desired object'
}

function Value({ result: { key, yaml, diff } }: { result: ShownResult }): ReactNode {
  if (isOneLine(yaml)) return <p className="result-line">{highlight(`${key}: ${yaml.trim()}`, 'yaml')}</p>
  return (
    <div className="result-value">
      <div className="result-heading">
        <h3 className="result-line token-key">{key}:</h3>
        {diff && <span className="caption">{describeChange(key, hasChanges(diff))}</span>}
        <CopyButton variant="quiet" text={yaml} />
      </div>
      {diff ? <DiffView lines={diff} /> : <CodeBlock language="yaml" text={yaml} />}
    </div>
  )
}

export function ResultValues({ shown }: { shown: ShownResult[] }): ReactNode {
  return (
    <div className="result-values">
      {shown.map((result) => (
        <Value key={result.key} result={result} />
      ))}
    </div>
  )
}
