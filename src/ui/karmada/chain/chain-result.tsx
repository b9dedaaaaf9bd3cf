import { type ReactNode, useEffect, useRef, useState } from 'react'
import { documented } from '../../../karmada/guides/documented.ts'
import type { Operation } from '../../../karmada/operations.ts'
import type { ChainRun, ShownLink } from '../../../worker/engines/chain.ts'
import { Button } from '../../controls/button.tsx'
import { DiffView, hasChanges } from '../../controls/code/diff-view.tsx'
import { Answered } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { FixButton } from '../../controls/messages/fix-button.tsx'
import { Paragraph, Prose } from '../../controls/messages/prose.tsx'
import { type Answer, useEngine } from '../../store/answers.ts'
import { readOnly } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { fixInput } from '../actions.ts'
import { requestFor, useKarmada, useRun } from '../analysis.ts'
import { InputErrors } from '../result/input-errors.tsx'
import { ResultValues } from '../result/result-values.tsx'
import { BundledDialog } from './bundled-dialog.tsx'
import { beneathOf, useChain } from './use-chain.ts'

interface LinkProps {
  operation: Operation
  link: ShownLink
  /** The button that opens the bundled file. */
  importing: ReactNode
}

function nameOf({ source, names }: ShownLink): string {
  if (source === 'customization') return `the installed \`${names.join('`, `')}\``
  return `Karmada's ${source}${source === 'built-in' ? ' rule' : source === 'bundled' ? ' script' : ''}`
}

function useChainRun(operation: Operation, wanted: boolean): Answer<ChainRun | null> {
  const workspace = useKarmada()
  const { script, samples } = requestFor(operation, workspace)
  const request = { ...beneathOf(workspace), operation, script, samples }
  return useEngine('chain', 'runChain', wanted ? request : undefined, { key: operation })
}

function Failure({
  operation,
  error,
  stale,
}: { operation: Operation; stale: boolean } & ChainRun): ReactNode {
  if (!error) return null
  const { message, hint, mend } = error
  return (
    <Callout padded kind="error">
      <p className="verbatim">{message}</p>
      <Paragraph text={hint} />
      {mend && (
        <FixButton fix={mend.fix} stale={stale} apply={(fix) => fixInput(operation, mend.input, fix)} />
      )}
    </Callout>
  )
}

function NotImported({ importing }: Pick<LinkProps, 'importing'>): ReactNode {
  return (
    <Callout padded kind="unchecked">
      <p>Not checked: Rulepad does not ship Karmada's bundled scripts.</p>
      {importing}
    </Callout>
  )
}

function Inherited({ operation, link, importing }: LinkProps): ReactNode {
  const { source, lacking } = link
  const runs = source !== 'none' && !lacking
  const answer = useChainRun(operation, runs)
  const problems = useRun(operation).value?.inputProblems ?? []
  return (
    <>
      <div className="chain-heading">
        <strong>
          <Prose
            text={source === 'none' ? `Nothing answers ${operation}.` : `Answered by ${nameOf(link)}.`}
          />
        </strong>{' '}
        {(source === 'default' || source === 'none') && <Prose text={documented[operation].guide.missing} />}
        {source === 'bundled' && !lacking && importing}
      </div>
      {lacking && <NotImported importing={importing} />}
      {runs && (
        <Answered answer={answer}>
          {(run) =>
            run ? (
              <>
                <Failure operation={operation} stale={answer.stale} {...run} />
                <ResultValues shown={run.shown} />
              </>
            ) : (
              <InputErrors operation={operation} problems={problems} />
            )
          }
        </Answered>
      )}
    </>
  )
}

function Replaced({ operation, link, importing }: LinkProps): ReactNode {
  const [open, setOpen] = useState(false)
  const answer = useChainRun(operation, open && !link.lacking)
  const details = useRef<HTMLDetailsElement>(null)
  const isFilled = open && (link.lacking || answer.value !== undefined)
  useEffect(() => {
    // It opens below the result, often out of sight. scrollIntoView would also scroll a page that embeds this one.
    const panel = details.current?.closest('[role=tabpanel]')
    const top = details.current?.getBoundingClientRect().top ?? 0
    if (isFilled) panel?.scrollBy({ top: top - panel.getBoundingClientRect().top })
  }, [isFilled])
  return (
    <details
      ref={details}
      className="chain-replaced"
      open={open}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>Replaces {nameOf(link)}. Compare the answers</summary>
      {link.lacking ? (
        <NotImported importing={importing} />
      ) : (
        open && (
          <Answered answer={answer}>
            {(run) => {
              if (run?.error) return <Failure operation={operation} stale={answer.stale} {...run} />
              if (!run?.diff) return <p className="muted">Your script has no answer to compare.</p>
              if (!hasChanges(run.diff)) return <p className="muted">Both answer alike for this input.</p>
              return (
                <>
                  <p className="muted">− Karmada's answer, + yours</p>
                  <DiffView lines={run.diff} />
                </>
              )
            }}
          </Answered>
        )
      )}
    </details>
  )
}

/** What Karmada answers without the draft's script: in the result's place, or folded beneath it. */
export function ChainResult({ operation }: { operation: Operation }): ReactNode {
  const [isImporting, setImporting] = useState(false)
  const isSet = useWorkspace('karmada', ({ draft }) => Boolean(draft.scripts[operation]?.trim()))
  const link = useChain()?.links[operation]
  if (!link) return null
  const importing = !readOnly && (
    <Button variant="link" onClick={() => setImporting(true)}>
      {link.lacking ? 'Import the bundled file' : 'Show the file'}
    </Button>
  )
  const Shown = isSet ? Replaced : Inherited
  return (
    <>
      <Shown operation={operation} link={link} importing={importing} />
      {isImporting && <BundledDialog onClose={() => setImporting(false)} />}
    </>
  )
}
