import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../../controls/button.tsx'
import { Prose } from '../../controls/messages/prose.tsx'
import { useEngine } from '../../store/answers.ts'
import { openSamples } from '../actions.ts'
import { useKarmada } from '../analysis.ts'
import { addCase } from './case-actions.ts'

/** Generated inputs for the lines of the operation on screen that no case runs. */
export function SuggestedCases(): ReactNode {
  const workspace = useKarmada()
  const { value = [], stale } = useEngine('inspect', 'suggestCases', workspace, { background: true })
  const suggested = value.filter(({ operation }) => operation === workspace.operation)
  if (suggested.length === 0) return null
  return (
    <section className="suggested-cases" aria-label="Suggested cases" aria-busy={stale}>
      <p className="caption">Suggested. Each expects today's answer, so add it only if that is right.</p>
      <ul>
        {suggested.map((testCase, index) => {
          const { name, operation, samples, expected } = testCase
          return (
            <li key={index} className="case-head">
              <div className="fill">
                <span>
                  <Prose text={name} />
                </span>
                {/^.+\n$/.test(expected) && <code className="caption">{expected.trim()}</code>}
              </div>
              <Button variant="link" onClick={() => openSamples(operation, samples, name)}>
                Open inputs
              </Button>
              <Button once variant="quiet" icon={Plus} disabled={stale} onClick={() => addCase(testCase)}>
                Add
              </Button>
            </li>
          )
        })}
      </ul>
    </section>
  )
}
