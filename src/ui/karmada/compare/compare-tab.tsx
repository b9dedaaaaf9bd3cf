import { Pin } from 'lucide-react'
import { type ReactNode, useLayoutEffect } from 'react'
import { create } from 'zustand'
import type { Draft } from '../../../karmada/model.ts'
import { operationNames } from '../../../karmada/operations.ts'
import { summaryOf } from '../../../views/compare/words.ts'
import { describedOperations } from '../../../views/describe/words.ts'
import type { KarmadaWorkspace } from '../../../workspace/workspace.ts'
import { Button } from '../../controls/button.tsx'
import { ManualLink } from '../../controls/manual-link.tsx'
import { Announcement } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { useDiskDraft } from '../../folder/state.ts'
import { ask, useAnswers, useEngine } from '../../store/answers.ts'
import { updateWithUndo } from '../../store/notices.ts'
import { updateWorkspace, useWorkspaceId } from '../../store/workspaces.ts'
import { useKarmada } from '../analysis.ts'
import { BehaviourTable } from './behaviour-table.tsx'
import { narrowedTo } from './narrowed.ts'
import { OperationVerdict } from './operation-verdict.tsx'
import './compare.css'

const bases = ['pinned', 'saved', 'installed', 'imported'] as const
type Base = (typeof bases)[number]

/** By workspace, for as long as the page is open. */
const useChoices = create<Record<string, Base | 'nothing'>>(() => ({}))

function Verdicts({
  workspace,
  base,
  before,
}: {
  workspace: KarmadaWorkspace
  base: Base
  before: Draft[]
}): ReactNode {
  const scripted = [...new Set([workspace.operation, ...operationNames])].filter((name) =>
    [workspace.draft, ...before].some(({ scripts }) => scripts[name]),
  )
  // Before the paint, so that no verdict on an earlier script shows as current. The tables are quicker, and go first.
  useLayoutEffect(() => {
    for (const key of scripted) {
      const question = { workspace: narrowedTo(key, workspace), before, isInstalled: base === 'installed' }
      void ask('compare', 'compareWorkspace', question, {
        key,
        background: true,
        after: () => Promise.resolve(),
      })
    }
  })
  const answers = useAnswers('compare', 'compareWorkspace', operationNames)
  const settled = scripted.flatMap((name) => answers[name].value ?? [])
  const changed = scripted.filter(
    (name) => answers[name].failure || (answers[name].value?.verdict ?? 'unchanged') !== 'unchanged',
  )
  const isBusy = scripted.some((name) => answers[name].stale)
  const summary = isBusy
    ? 'Comparing…'
    : settled.length < scripted.length
      ? 'Not all was compared.'
      : summaryOf(settled)
  return (
    <div className="verdicts">
      <p className="padded muted" aria-busy={isBusy}>
        {summary}
      </p>
      <Announcement text={isBusy ? '' : summary} />
      {changed.map((name) => (
        <OperationVerdict key={name} operation={name} answer={answers[name]} />
      ))}
    </div>
  )
}

/** What the scripts do, and how that differs from an earlier version. */
export function CompareTab(): ReactNode {
  const id = useWorkspaceId() ?? ''
  const workspace = useKarmada()
  const choice = useChoices((choices) => choices[id])
  const saved = useDiskDraft()
  const { scripts: _, ...draft } = workspace.draft
  const { value: held, failure } = useEngine(
    'compare',
    'earlierVersions',
    { draft, installed: workspace.installed },
    { background: true },
  )

  const versions: Partial<Record<Base, Draft[]>> = {
    ...held,
    pinned: workspace.pinned && [workspace.pinned],
    ...(saved && { saved: [saved], imported: undefined }),
  }
  const offered = bases.filter((each) => versions[each])
  const base = choice === 'nothing' ? undefined : (offered.find((each) => each === choice) ?? offered[0])
  const described = describedOperations(workspace.draft)
  const onScreen =
    described.includes(workspace.operation) || workspace.operation !== 'InterpretStatus'
      ? workspace.operation
      : 'AggregateStatus'

  function pin(): void {
    useChoices.setState({ [id]: 'pinned' })
    // The version that was pinned may be the only copy of it.
    if (workspace.pinned)
      updateWithUndo('karmada', { pinned: workspace.draft }, 'This version replaces the pinned one.')
    else updateWorkspace('karmada', { pinned: workspace.draft })
  }

  if (described.length === 0 && !base) {
    return (
      <EmptyState title="No script to describe">
        <p>Write a script, and this tab says what it does, and what an edit changes.</p>
        <ManualLink to="behaviour.html">How it works</ManualLink>
      </EmptyState>
    )
  }
  return (
    <>
      <div className="panel-head row">
        {offered.length > 0 && (
          <label className="row">
            Compare with
            <select
              className="field"
              value={base ?? 'nothing'}
              onChange={({ target }) => useChoices.setState({ [id]: target.value as Base })}
            >
              {[...offered, 'nothing'].map((each) => (
                <option key={each} value={each}>
                  {each}
                </option>
              ))}
            </select>
          </label>
        )}
        <Button icon={Pin} once title="Compare later edits with the scripts as they are now" onClick={pin}>
          Pin this version
        </Button>
      </div>
      <div className="scroll behaviours">
        {failure && (
          <Callout padded kind="error">
            {failure}
          </Callout>
        )}
        {base && <Verdicts workspace={workspace} base={base} before={versions[base] ?? []} />}
        {described
          .toSorted((a, b) => Number(b === onScreen) - Number(a === onScreen))
          .map((name) => (
            <BehaviourTable key={name} operation={name} workspace={workspace} />
          ))}
      </div>
    </>
  )
}
