import { Pin } from 'lucide-react'
import { type ReactNode, useLayoutEffect } from 'react'
import { create } from 'zustand'
import type { Draft } from '../../../karmada/model.ts'
import { type Operation, operationNames } from '../../../karmada/operations.ts'
import { summaryOf } from '../../../views/compare/words.ts'
import { type KarmadaWorkspace, samplesFor } from '../../../workspace/workspace.ts'
import { Button } from '../../controls/button.tsx'
import { ManualLink } from '../../controls/manual-link.tsx'
import { Announcement } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { useDiskDraft } from '../../folder/state.ts'
import { ask, useAnswers, useEngine } from '../../store/answers.ts'
import { updateWorkspace, useWorkspaceId } from '../../store/workspaces.ts'
import { useKarmada } from '../analysis.ts'
import { OperationVerdict } from './operation-verdict.tsx'
import './compare.css'

const bases = ['pinned', 'saved', 'installed', 'imported'] as const
type Base = (typeof bases)[number]

/** By workspace, for as long as the page is open. */
const useChoices = create<Record<string, { base: Base }>>(() => ({}))

/** Only what bears on the operation, so that an edit to another script does not start its search again. */
function narrowedTo(operation: Operation, workspace: KarmadaWorkspace): KarmadaWorkspace {
  const { draft, cases, crd, release, bundled } = workspace
  const scripts = { [operation]: draft.scripts[operation] }
  if (operation === 'AggregateStatus') scripts.InterpretStatus = draft.scripts.InterpretStatus
  return {
    view: 'karmada',
    operation,
    draft: { ...draft, scripts },
    samples: samplesFor(workspace, operation),
    cases: cases.filter((testCase) => testCase.operation === operation),
    installed: '',
    crd,
    release,
    bundled,
  }
}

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
  // Before the paint, so that no verdict on an earlier script shows as current.
  useLayoutEffect(() => {
    for (const key of scripted) {
      const question = { workspace: narrowedTo(key, workspace), before, isInstalled: base === 'installed' }
      void ask('compare', 'compareWorkspace', question, { key, background: true })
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
    <div className="scroll">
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
  if (failure)
    return (
      <Callout padded kind="error">
        {failure}
      </Callout>
    )
  if (!held) return null

  const versions: Partial<Record<Base, Draft[]>> = {
    ...held,
    pinned: workspace.pinned && [workspace.pinned],
    ...(saved && { saved: [saved], imported: undefined }),
  }
  const offered = bases.filter((each) => versions[each])
  const base = offered.find((each) => each === choice?.base) ?? offered[0]
  const pin = (
    <Button
      icon={Pin}
      title="Compare later edits with the scripts as they are now"
      onClick={() => {
        updateWorkspace('karmada', { pinned: workspace.draft })
        useChoices.setState({ [id]: { base: 'pinned' } })
      }}
    >
      Pin this version
    </Button>
  )
  if (!base) {
    return (
      <EmptyState title="No earlier version to compare with">
        <p>
          Pin this version and edit it, or paste the installed one under Conflicts. Rulepad then looks for an
          input on which the two answer differently.
        </p>
        <div className="row">
          {pin}
          <ManualLink to="cli.html#rulepad-diff">How it compares</ManualLink>
        </div>
      </EmptyState>
    )
  }
  return (
    <>
      <div className="panel-head row">
        <label className="row">
          Earlier version
          <select
            className="field"
            value={base}
            onChange={({ target }) =>
              useChoices.setState({ [id]: { ...choice, base: target.value as Base } })
            }
          >
            {offered.map((each) => (
              <option key={each} value={each}>
                {each}
              </option>
            ))}
          </select>
        </label>
        {pin}
      </div>
      <Verdicts workspace={workspace} base={base} before={versions[base] ?? []} />
    </>
  )
}
