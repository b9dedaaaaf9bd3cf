import { type ReactNode, useEffect, useRef, useState } from 'react'
import { type Operation, operationNames } from '../../../karmada/operations.ts'
import type { Choices, Decision } from '../../../scaffold/decisions.ts'
import { counted } from '../../../text/words.ts'
import type { Preview } from '../../../worker/engines/scaffold.ts'
import { Button } from '../../controls/button.tsx'
import { CodeBlock } from '../../controls/code/code-block.tsx'
import { Scrollable } from '../../controls/layout/pane.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Paragraph } from '../../controls/messages/prose.tsx'
import { Decisions } from './decisions.tsx'

const scriptOf: Partial<Record<Decision['topic'], Operation>> = {
  Objects: 'InterpretHealth',
  Health: 'InterpretHealth',
  Replicas: 'InterpretReplica',
  Status: 'AggregateStatus',
  Dependencies: 'InterpretDependency',
  Retain: 'Retain',
}

export const firstOperation = ({ draft }: Preview): Operation =>
  ['InterpretHealth' as const, ...operationNames].find((name) => draft.scripts[name]) ?? 'InterpretHealth'

export function summaryOf({ draft: { target, scripts }, cases }: Preview): string {
  const written = Object.keys(scripts).length
  return `${target.kind}: ${written} of ${operationNames.length} operations written, with ${counted(cases.length, 'test case')}`
}

interface FoundProps {
  preview: Preview
  choices: Choices
  onChoose: (choices: Choices) => void
}

/** The decisions, beside the script that the one in focus shapes. */
export function Found({ preview, choices, onChoose }: FoundProps): ReactNode {
  const { draft, question, decisions, notes, remarks, answers } = preview
  const [picked, setPicked] = useState<Operation>()
  const operation = picked ?? firstOperation(preview)
  const script = draft.scripts[operation]
  const visit = ({ topic }: Decision): void => setPicked(scriptOf[topic] ?? operation)
  const marks = decisions.filter(({ topic }) => topic === 'Objects')
  const markAll = (option: string): void => onChoose(Object.fromEntries(marks.map(({ id }) => [id, option])))

  const lua = useRef<HTMLElement>(null)
  useEffect(() => {
    // The function that the decisions change comes after its helpers.
    if (script) lua.current?.scrollTo({ top: lua.current.scrollHeight })
  }, [script])

  return (
    <section className="stack" aria-label="What was found">
      {question && (
        <Callout kind="warning">
          <Paragraph text={question} />
          <div className="start-answers">
            <Button onClick={() => markAll('healthy')}>
              No, {marks.length > 1 ? 'they are' : 'it is'} healthy
            </Button>
            <Button onClick={() => markAll('unhealthy')}>Yes, that is right</Button>
          </div>
        </Callout>
      )}
      <h3>{summaryOf(preview)}</h3>
      {remarks
        .filter((remark) => remark !== question)
        .map((remark) => (
          <Callout key={remark} kind="info" text={remark} />
        ))}
      <div className="start-found">
        {decisions.length > 0 && (
          <Decisions
            decisions={decisions}
            choices={choices}
            onVisit={visit}
            onChoose={(decision, option) => {
              visit(decision)
              onChoose({ [decision.id]: option })
            }}
          />
        )}
        <div className="start-preview">
          <select
            className="field"
            aria-label="Script to show"
            value={operation}
            onChange={({ target }) => setPicked(target.value as Operation)}
          >
            {operationNames.map((name) => (
              <option key={name} value={name}>
                {draft.scripts[name] ? name : `${name} (no script)`}
              </option>
            ))}
          </select>
          <Paragraph className="muted" text={notes[operation]} />
          {script && (
            <>
              <Scrollable ref={lua} className="framed" aria-label="Script">
                <CodeBlock language="lua" text={script} />
              </Scrollable>
              <Scrollable className="framed start-answer" aria-label="Its answer">
                <CodeBlock language="yaml" text={answers[operation] ?? ''} />
              </Scrollable>
            </>
          )}
        </div>
      </div>
    </section>
  )
}
