import { Tabs as Radix } from 'radix-ui'
import { type ReactNode, useEffect } from 'react'
import type { Operation } from '../../karmada/operations.ts'
import { Area, MaximiseButton, maximise, restore } from '../controls/layout/area.tsx'
import { deferred, Guarded } from '../controls/layout/guarded.tsx'
import { Dock, Split } from '../controls/layout/split.tsx'
import { LoneTab, Tabs } from '../controls/layout/tabs.tsx'
import { type Command, useCommands } from '../store/commands.ts'
import { embedded, useCompact } from '../store/environment.ts'
import { useWorkspace } from '../store/workspaces.ts'
import { selectOperation } from './actions.ts'
import { IdentityFields } from './identity-fields.tsx'
import { InputPanes } from './inputs/input-panes.tsx'
import { type CompactTab, showTab, useInputsFolded, usePanels } from './panels.ts'
import { ReleasePicker } from './problems/release-picker.tsx'
import { ResultAnnouncement, ResultStrip } from './result/result-summary.tsx'
import { OperationList, StackToggle } from './script/operation-list.tsx'
import { ScriptPanes } from './script/script-panes.tsx'
import { problemsTab, resultTab, useSideTabs } from './tab-contents.tsx'
import './inputs/first-object.ts'
import './karmada.css'

const Guide = deferred(() => import('./script/guide-panel.tsx'), 'GuidePanel')
const EmbeddedTable = deferred(() => import('./compare/embedded-table.tsx'), 'EmbeddedTable')

function OperationTabs({ vertical, children }: { vertical: boolean; children: ReactNode }): ReactNode {
  const operation = useWorkspace('karmada', (workspace) => workspace.operation)
  return (
    <Radix.Root
      className={vertical ? 'operations vertical' : 'operations'}
      orientation={vertical ? 'vertical' : 'horizontal'}
      value={operation}
      onValueChange={(name) => selectOperation(name as Operation)}
    >
      {vertical ? (
        <div className="rail">
          <IdentityFields />
          <OperationList />
          <StackToggle />
        </div>
      ) : (
        <OperationList />
      )}
      <Radix.Content value={operation} className="fill" tabIndex={-1}>
        {children}
      </Radix.Content>
    </Radix.Root>
  )
}

function Answers(): ReactNode {
  const side = usePanels((panels) => panels.side)
  return (
    <Tabs
      label="Answers"
      tabs={useSideTabs()}
      selected={side}
      onSelect={showTab}
      aside={<MaximiseButton />}
    />
  )
}

function Messages(): ReactNode {
  const aside = (
    <>
      <ReleasePicker />
      <MaximiseButton />
    </>
  )
  return <LoneTab label="Messages" tab={problemsTab} aside={aside} />
}

function SideColumn(): ReactNode {
  const guideOpen = usePanels((panels) => panels.guideOpen)
  const folded = useInputsFolded() && !guideOpen
  useEffect(() => {
    if (folded) restore('inputs')
  }, [folded])
  return (
    <Split
      direction="vertical"
      parts={[
        { id: 'answers', percent: 42, content: <Answers /> },
        { id: 'inputs', folded, content: guideOpen ? <Guide /> : <InputPanes folded={folded} /> },
      ]}
    />
  )
}

const layoutCommands: Command[] = [
  ...['script', 'answers', 'messages'].map((area) => ({
    title: `Maximise the ${area}`,
    run: () => maximise(area),
  })),
  { title: 'Restore the layout', run: () => maximise() },
  {
    title: 'Stack all scripts, or show one',
    run: () => usePanels.setState(({ stacked }) => ({ stacked: !stacked })),
  },
]

function WideLayout(): ReactNode {
  useCommands(layoutCommands)
  const work = (
    <>
      <OperationTabs vertical>
        <Area id="script">
          <ScriptPanes />
        </Area>
      </OperationTabs>
      <Dock>
        <Messages />
      </Dock>
    </>
  )
  return (
    <Split
      direction="horizontal"
      parts={[
        { id: 'work', percent: 63, content: work },
        { id: 'side column', content: <SideColumn /> },
      ]}
    />
  )
}

/** The answers for which a phone's tab bar has no room. */
function MoreAnswers(): ReactNode {
  const side = usePanels((panels) => panels.side)
  return <Tabs label="Answers" tabs={useSideTabs().slice(1)} selected={side} onSelect={showTab} />
}

const ownTabs: CompactTab[] = ['script', 'input', 'result', 'problems']

function selectPane(pane: CompactTab | 'more'): void {
  const { side } = usePanels.getState()
  if (pane === 'more') showTab(side === 'result' ? 'tests' : side)
  else usePanels.setState({ compact: pane })
}

function CompactLayout(): ReactNode {
  const selected = usePanels(({ compact }) => (ownTabs.includes(compact) ? compact : 'more'))
  const guideOpen = usePanels((panels) => panels.guideOpen)
  const script = (
    <>
      <ScriptPanes />
      <Guarded>{guideOpen && <Guide />}</Guarded>
      <ResultStrip />
    </>
  )
  const input = (
    <>
      {!embedded && (
        <details className="identity-fold">
          <summary>Name, target and Karmada version</summary>
          <IdentityFields />
          <ReleasePicker />
        </details>
      )}
      <InputPanes />
      <ResultStrip />
    </>
  )
  return (
    <OperationTabs vertical={false}>
      <Tabs<CompactTab | 'more'>
        label="Panes"
        selected={selected}
        onSelect={selectPane}
        tabs={[
          { id: 'script', label: 'Script', content: script },
          { id: 'input', label: 'Input', content: input },
          resultTab,
          problemsTab,
          embedded
            ? { id: 'more', label: 'Behaviour', content: <EmbeddedTable /> }
            : { id: 'more', label: 'More', content: <MoreAnswers /> },
        ]}
      />
    </OperationTabs>
  )
}

export function KarmadaView(): ReactNode {
  return (
    <>
      {useCompact() ? <CompactLayout /> : <WideLayout />}
      <ResultAnnouncement />
    </>
  )
}
