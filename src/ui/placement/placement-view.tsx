import type { ReactNode } from 'react'
import { countedWithCommas } from '../../text/words.ts'
import { MaximiseButton } from '../controls/layout/area.tsx'
import { Pane } from '../controls/layout/pane.tsx'
import { Dock, Split } from '../controls/layout/split.tsx'
import { LoneTab, Tabs } from '../controls/layout/tabs.tsx'
import { AnswersAs } from '../controls/manual-link.tsx'
import { Announcement } from '../controls/messages/answered.tsx'
import { useCompact } from '../store/environment.ts'
import { ProblemsBadge, ProblemsPanel } from './problems.tsx'
import { ResourcesEditor } from './resources-editor.tsx'
import { ResultPanel } from './result-panel.tsx'
import { useCompactTab, useReview } from './state.ts'
import { describeDecision } from './wording.ts'
import './placement.css'

const resultTab = { id: 'result', label: 'Result', content: <ResultPanel /> } as const
const problemsTab = {
  id: 'problems',
  label: 'Problems',
  badge: <ProblemsBadge />,
  content: <ProblemsPanel />,
} as const

function Inventory(): ReactNode {
  const { value } = useReview()
  return value?.chosen && `${value.chosen}, ${countedWithCommas(value.clusterCount, 'cluster')}`
}

function DecisionAnnouncement(): ReactNode {
  const { value: review } = useReview()
  const text = review?.outcome ? describeDecision(review.outcome, review) : review?.failure?.message
  return <Announcement text={text ?? ''} />
}

function WideLayout(): ReactNode {
  const resources = (
    <Pane title="Resources" note={<Inventory />} actions={<MaximiseButton />}>
      <ResourcesEditor />
    </Pane>
  )
  const result = <LoneTab label="Answers" tab={resultTab} aside={<MaximiseButton />} />
  const main = (
    <Split
      direction="horizontal"
      parts={[
        { id: 'resources', percent: 38, content: resources },
        { id: 'result', content: result },
      ]}
    />
  )
  const answersAs = <AnswersAs to="placement.html" system="Open Cluster Management" />
  return (
    <>
      {main}
      <Dock>
        <LoneTab label="Messages" tab={problemsTab} aside={answersAs} />
      </Dock>
    </>
  )
}

function CompactLayout(): ReactNode {
  return (
    <Tabs
      label="Panes"
      selected={useCompactTab(({ tab }) => tab)}
      onSelect={(tab) => useCompactTab.setState({ tab })}
      tabs={[{ id: 'resources', label: 'Resources', content: <ResourcesEditor /> }, resultTab, problemsTab]}
    />
  )
}

export function PlacementView(): ReactNode {
  return (
    <>
      {useCompact() ? <CompactLayout /> : <WideLayout />}
      <DecisionAnnouncement />
    </>
  )
}
