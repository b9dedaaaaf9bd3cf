import { Settings2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { defaultFleet, type StoredFleet, type StoryName, storyNames } from '../../../fleet/stored.ts'
import { stepsOf, stories } from '../../../fleet/stories/stories.ts'
import { operationNames } from '../../../karmada/operations.ts'
import { type Diagnostic, describeDiagnostic } from '../../../text/diagnostic.ts'
import type { StoryReport, StoryRequest } from '../../../worker/engines/fleet.ts'
import type { KarmadaWorkspace } from '../../../workspace/workspace.ts'
import { Button } from '../../controls/button.tsx'
import { Announcement, Answered } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { NotChecked } from '../../controls/messages/not-checked.tsx'
import { Paragraph } from '../../controls/messages/prose.tsx'
import { usePaged } from '../../controls/paged.tsx'
import { useEngine } from '../../store/answers.ts'
import { openDialog } from '../../store/dialogs.ts'
import { updateWithUndo } from '../../store/notices.ts'
import { updateWorkspace } from '../../store/workspaces.ts'
import { useKarmada, useReview } from '../analysis.ts'
import { Causes } from './causes.tsx'
import { Diagram } from './diagram.tsx'
import { PoliciesPane } from './policies-pane.tsx'
import { usePosition } from './position.ts'
import { Timeline } from './timeline.tsx'

/** Only what a story depends on, so that nothing else plays it again. */
const forStory = (workspace: KarmadaWorkspace): KarmadaWorkspace => ({
  ...workspace,
  operation: workspace.ownSamples
    ? workspace.operation
    : (operationNames[0] as KarmadaWorkspace['operation']),
  incident: undefined,
})

function tell(fleet: StoredFleet, story: StoryName): void {
  const change = { fleet: { ...fleet, story } }
  if (typeof fleet.story === 'string') updateWorkspace('karmada', change)
  else updateWithUndo('karmada', change, `“${stories[story].title}” took the place of your steps.`)
}

/** Problems lists them too. Here each leads to the step that shows it. */
function StoryFindings({ fleet }: { fleet: StoredFleet }): ReactNode {
  const [, move] = usePosition()
  return useReview().value?.findings.map(({ id, severity, message, story, provocation }) => {
    if (!story) return null
    const show = (): void => {
      const { name, step, componentGate } = story
      if (name) tell({ ...fleet, componentGate }, name)
      move({ step })
    }
    return (
      <Callout key={`${id} ${message}`} kind={severity}>
        <Paragraph text={message} />
        <Button variant="link" onClick={show}>
          Show {provocation ?? 'it'}
        </Button>
      </Callout>
    )
  })
}

function Toolbar({ fleet, showsPolicies }: { fleet: StoredFleet; showsPolicies: boolean }): ReactNode {
  const [, move] = usePosition()
  return (
    <div className="fleet-toolbar">
      <select
        className="field"
        aria-label="Story"
        value={typeof fleet.story === 'string' ? fleet.story : 'own'}
        onChange={({ target }) => {
          tell(fleet, target.value as StoryName)
          move({ step: undefined })
        }}
      >
        {storyNames.map((name) => (
          <option key={name} value={name}>
            {stories[name].title}
          </option>
        ))}
        {typeof fleet.story !== 'string' && (
          <option value="own" disabled>
            Your steps
          </option>
        )}
      </select>
      <Button
        icon={Settings2}
        aria-expanded={showsPolicies}
        onClick={() => move({ showsPolicies: !showsPolicies })}
      >
        Policies
      </Button>
    </div>
  )
}

const MAX_SHOWN = 3
/** The story itself tells of these, at the step where they happen. */
const toldAsCauses = ['no-cluster-fits', 'override-fails']

function PolicyProblems({ diagnostics = [] }: { diagnostics?: Diagnostic[] }): ReactNode {
  const problems = diagnostics.filter(({ id }) => !toldAsCauses.includes(id))
  const { shown, more } = usePaged(problems, MAX_SHOWN)
  return (
    <>
      {shown.map((problem, index) => (
        <Callout key={index} kind={problem.severity} text={`Policies, ${describeDiagnostic(problem)}`} />
      ))}
      {more}
    </>
  )
}

interface StoryProps {
  fleet: StoredFleet
  report: StoryReport & { diagnostics?: Diagnostic[] }
  request: StoryRequest
  stale: boolean
}

function Story({ fleet, report, request, stale }: StoryProps): ReactNode {
  const { picture, causes, refused, stopped, notChecked, diagnostics } = report
  const step = Math.min(request.step, stepsOf(fleet).length)
  const gaps = stopped ? [`The steps after ${report.stuck.length - 1} were not played. ${stopped}`] : []
  return (
    <>
      <div className="fleet-body">
        <Timeline fleet={fleet} step={step} report={report} stale={stale} />
        <section className="fleet-messages" aria-label="Where it is stuck">
          {refused && <Callout kind="warning" text={`This step changed nothing. ${refused}`} />}
          <Causes causes={causes} />
          {fleet.policies !== undefined && <PolicyProblems diagnostics={diagnostics} />}
        </section>
        <Diagram picture={picture} shown={{ story: request }} />
        <section className="fleet-messages" aria-label="Findings from the stories">
          <StoryFindings fleet={fleet} />
          <NotChecked notChecked={[...gaps.map((message) => ({ message })), ...notChecked]} />
        </section>
      </div>
      <Announcement text={causes[0]?.message ?? refused ?? ''} />
    </>
  )
}

const sharesIn = ({ picture }: StoryReport): string =>
  picture.clusters
    .map(
      ({ name, standing, replicas }) =>
        `${name} gets ${standing === 'No Work' ? 'nothing' : (replicas ?? 'a copy')}`,
    )
    .join(', ')

export function StoryView(): ReactNode {
  const workspace = forStory(useKarmada())
  const { fleet = defaultFleet } = workspace
  const [{ step = Number.MAX_SAFE_INTEGER, showsPolicies = fleet.policies !== undefined }] = usePosition()
  const request = { workspace, step }
  // Not in the background, where it would wait for the review: while this tab is open, it is the result.
  const answer = useEngine('fleet', 'story', request)
  return (
    <>
      <Toolbar fleet={fleet} showsPolicies={showsPolicies} />
      {showsPolicies && (
        <PoliciesPane
          fleet={fleet}
          shares={answer.value && 'picture' in answer.value ? sharesIn(answer.value) : undefined}
          diagnostics={answer.stale ? undefined : (answer.value?.diagnostics ?? [])}
        />
      )}
      <Answered answer={answer} slow>
        {(report) =>
          'error' in report ? (
            <EmptyState title="The fleet cannot run yet">
              <Paragraph text={report.error} />
              {!report.diagnostics && <Button onClick={() => openDialog('start')}>Paste a resource</Button>}
            </EmptyState>
          ) : (
            <Story fleet={fleet} report={report} request={request} stale={answer.stale} />
          )
        }
      </Answered>
    </>
  )
}
