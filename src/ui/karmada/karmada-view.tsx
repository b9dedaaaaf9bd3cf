import { Tabs as Radix } from 'radix-ui'
import { type ReactNode, useEffect } from 'react'
import type { Operation } from '../../karmada/operations.ts'
import { Area, MaximiseButton, maximise, restore } from '../controls/layout/area.tsx'
import { deferred, Guarded } from '../controls/layout/guarded.tsx'
import { Dock, Split } from '../controls/layout/split.tsx'
import { Tabs } from '../controls/layout/tabs.tsx'
import { type Command, useCommands } from '../store/commands.ts'
import { embedded, useCompact } from '../store/environment.ts'
import { useWorkspace } from '../store/workspaces.ts'
import { selectOperation } from './actions.ts'
import { IdentityFields } from './identity-fields.tsx'
import { InputPanes } from './inputs/input-panes.tsx'
import { showGuide, showTab, useInputsFolded, usePanels } from './panels.ts'
import { ReleasePicker } from './problems/release-picker.tsx'
import { OutputPanel } from './result/output-panel.tsx'
import { ResultAnnouncement, ResultStrip } from './result/result-summary.tsx'
import { OperationList, StackToggle } from './script/operation-list.tsx'
import { ScriptPanes } from './script/script-panes.tsx'
import { bottomTabs, problemsTab, resultTab, useSideTabs } from './tab-contents.tsx'
import './karmada.css'

const Guide = deferred(() => import('./script/guide-panel.tsx'), 'GuidePanel')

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
  return (
    <Tabs
      label="Messages"
      tabs={bottomTabs}
      selected={usePanels((panels) => panels.bottom)}
      onSelect={(tab) => usePanels.setState({ bottom: tab })}
      aside={
        <>
          <ReleasePicker />
          <MaximiseButton />
        </>
      }
    />
  )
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
  { title: "Show the operation's documentation", run: () => showGuide(true) },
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

function CompactLayout(): ReactNode {
  const selected = usePanels((panels) => panels.compact)
  const guideOpen = usePanels((panels) => panels.guideOpen)
  const sideTabs = useSideTabs()
  const script = (
    <>
      {!embedded && (
        <details className="identity-fold">
          <summary>Name, target and Karmada version</summary>
          <IdentityFields />
          <ReleasePicker />
        </details>
      )}
      <ScriptPanes />
      <Guarded>{guideOpen && <Guide />}</Guarded>
      <ResultStrip />
    </>
  )
  const input = (
    <>
      <InputPanes />
      <ResultStrip />
    </>
  )
  const result = (
    <>
      {resultTab.content}
      <OutputPanel inline />
    </>
  )
  return (
    <OperationTabs vertical={false}>
      <Tabs
        label="Panes"
        selected={selected}
        onSelect={(tab) => usePanels.setState({ compact: tab })}
        tabs={[
          { id: 'script', label: 'Script', content: script },
          { id: 'input', label: 'Input', content: input },
          { ...resultTab, content: result },
          problemsTab,
          ...(embedded ? [] : sideTabs.slice(1)),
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
