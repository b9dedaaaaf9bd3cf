import type { ReactNode } from 'react'
import type { FleetCause } from '../../../fleet/cause.ts'
import type { Draft } from '../../../karmada/model.ts'
import { Button } from '../../controls/button.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Paragraph } from '../../controls/messages/prose.tsx'
import { usePaged } from '../../controls/paged.tsx'
import { showInScript } from '../actions.ts'
import { keepCase, useScriptActions } from './scripts.ts'

/** `pasted` are the customizations that came with an incident. */
export function Causes({ causes, pasted = [] }: { causes: FleetCause[]; pasted?: Draft[] }): ReactNode {
  const { shown, more } = usePaged(causes, 5)
  const inEditor = useScriptActions(pasted)
  return (
    <>
      {shown.map(({ severity, message, effect, customization, line, range, testCase }, index) => {
        const act = testCase && inEditor(customization, testCase)
        return (
          <Callout key={index} kind={severity}>
            <Paragraph className="fleet-cause" text={message} />
            <Paragraph text={effect} />
            {act && (
              <div className="problem-actions">
                <Button variant="link" onClick={act(() => showInScript(testCase.operation, range))}>
                  Go to {line === undefined ? 'the script' : `line ${line}`}
                </Button>
                <Button once variant="link" onClick={act(() => keepCase(testCase))}>
                  Save as test case
                </Button>
              </div>
            )}
          </Callout>
        )
      })}
      {more}
    </>
  )
}
