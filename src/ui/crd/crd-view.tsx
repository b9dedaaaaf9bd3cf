import { type ReactNode, useState } from 'react'
import { MaximiseButton } from '../controls/layout/area.tsx'
import { Split } from '../controls/layout/split.tsx'
import { LoneTab, Tabs } from '../controls/layout/tabs.tsx'
import { AnswersAs } from '../controls/manual-link.tsx'
import { embedded, useCompact } from '../store/environment.ts'
import { useWorkspace } from '../store/workspaces.ts'
import { InputPane } from './input-pane.tsx'
import { ProblemsBadge, ProblemsPanel } from './problems.tsx'
import { ResultPanel } from './result-panel.tsx'
import { RulesCount, RulesPanel } from './rules-panel.tsx'
import { usePanels } from './state.ts'
import { VerdictAnnouncement, VerdictStrip } from './verdict.tsx'
import './crd.css'

const resultTab = { id: 'result', label: 'Result', content: <ResultPanel /> } as const
const rulesTab = { id: 'rules', label: 'Rules', badge: <RulesCount />, content: <RulesPanel /> } as const
const problemsTab = {
  id: 'problems',
  label: 'Problems',
  badge: <ProblemsBadge />,
  content: <ProblemsPanel />,
} as const

function WideLayout(): ReactNode {
  const bottom = usePanels((panels) => panels.bottom)
  const objects = (
    <Split
      direction="vertical"
      parts={[
        { id: 'object', percent: 62, content: <InputPane input="object" /> },
        { id: 'old object', content: <InputPane input="old" /> },
      ]}
    />
  )
  const result = <LoneTab label="Answers" tab={resultTab} aside={<MaximiseButton />} />
  const main = (
    <Split
      direction="horizontal"
      parts={[
        { id: 'CRD', percent: 38, content: <InputPane input="crd" /> },
        { id: 'objects', percent: 31, content: objects },
        { id: 'result', content: result },
      ]}
    />
  )
  const lists = (
    <Tabs
      label="Rules and problems"
      tabs={[rulesTab, problemsTab]}
      selected={bottom}
      onSelect={(tab) => usePanels.setState({ bottom: tab })}
      aside={
        <>
          <AnswersAs to="crd.html" system="Kubernetes 1.34" />
          <MaximiseButton />
        </>
      }
    />
  )
  return (
    <Split
      direction="vertical"
      parts={[
        { id: 'work', percent: 70, content: main },
        { id: 'rules', content: lists },
      ]}
    />
  )
}

function CompactLayout(): ReactNode {
  const selected = usePanels((panels) => panels.compact)
  const hasOld = useWorkspace('crd', ({ old }) => old !== '')
  // An embed shows the old object only if it came with one, and keeps it while the reader retypes it.
  const [showsOld] = useState(!embedded || hasOld)
  const crd = (
    <>
      <InputPane input="crd" />
      <VerdictStrip />
    </>
  )
  const objects = (
    <>
      <InputPane input="object" />
      {(showsOld || hasOld) && <InputPane input="old" />}
      <VerdictStrip />
    </>
  )
  return (
    <div className="fill crd-compact">
      <Tabs
        label="Panes"
        selected={selected}
        onSelect={(tab) => usePanels.setState({ compact: tab })}
        tabs={[
          { id: 'crd', label: 'CRD', content: crd },
          { id: 'object', label: 'Object', content: objects },
          resultTab,
          rulesTab,
          problemsTab,
        ]}
      />
    </div>
  )
}

export function CrdView(): ReactNode {
  return (
    <>
      {useCompact() ? <CompactLayout /> : <WideLayout />}
      <VerdictAnnouncement />
    </>
  )
}
