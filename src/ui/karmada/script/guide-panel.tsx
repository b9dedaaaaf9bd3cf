import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { documented } from '../../../karmada/guides/documented.ts'
import { kubeFunctions } from '../../../karmada/guides/kube.ts'
import { type Operation, type OperationSpec, operations } from '../../../karmada/operations.ts'
import { IconButton } from '../../controls/button.tsx'
import { CodeBlock } from '../../controls/code/code-block.tsx'
import { MaximiseButton } from '../../controls/layout/area.tsx'
import { Pane, Scrollable } from '../../controls/layout/pane.tsx'
import { ManualLink } from '../../controls/manual-link.tsx'
import { Paragraph, Prose } from '../../controls/messages/prose.tsx'
import { useWorkspace } from '../../store/workspaces.ts'
import { usePanels } from '../panels.ts'

function Topic({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <>
      <h3>{title}</h3>
      <Paragraph text={text} />
    </>
  )
}

function Parameter({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <p>
      <code>{name}:</code> <Prose text={text} />
    </p>
  )
}

function Guide({ operation }: { operation: Operation }): ReactNode {
  const { field, luaFunction, since }: OperationSpec = operations[operation]
  const { guide } = documented[operation]
  const names = { Operation: operation, 'CR field': field, 'Lua function': luaFunction }
  return (
    <Scrollable className="guide scroll">
      <Paragraph text={guide.summary} />
      <dl>
        {Object.entries(names).map(([term, name]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>
              <code>{name}</code>
            </dd>
          </div>
        ))}
        <div>
          <dt>Since</dt>
          <dd>Karmada {since}</dd>
        </div>
      </dl>
      <Topic title="When it is called" text={guide.when} />
      <h3>What it gets</h3>
      {Object.entries(guide.parameters).map(([name, text]) => (
        <Parameter key={name} name={name} text={text} />
      ))}
      <Topic title="What it must return" text={guide.returns} />
      <Topic title="If it is missing" text={guide.missing} />
      <Topic title="If it fails" text={guide.failure} />
      <h3>Example</h3>
      <CodeBlock language="lua" text={guide.example} />
      <h3>
        Helpers from <code>require("kube")</code>
      </h3>
      {Object.values(kubeFunctions).map(({ signature, description, parameters, since, example }) => (
        <details key={signature}>
          <summary>
            <code>{signature}</code>
          </summary>
          <Paragraph text={`${description} Since Karmada ${since}.`} />
          {parameters.map(({ name, description }) => (
            <Parameter key={name} name={name} text={description} />
          ))}
          <CodeBlock language="lua" text={example} />
        </details>
      ))}
      <p>
        <ManualLink to="lua.html">How Karmada's Lua differs from standard Lua</ManualLink>
      </p>
    </Scrollable>
  )
}

export function GuidePanel(): ReactNode {
  const operation = useWorkspace('karmada', (workspace) => workspace.operation)
  const close = (
    <IconButton
      icon={X}
      label="Close the documentation"
      onClick={() => usePanels.setState({ guideOpen: false })}
    />
  )
  return (
    <Pane
      title={`${operation} documentation`}
      actions={
        <>
          <MaximiseButton />
          {close}
        </>
      }
    >
      <Guide key={operation} operation={operation} />
    </Pane>
  )
}
