import { Fragment, type ReactNode } from 'react'
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels'
import { Area } from './area.tsx'
import { layoutStorage } from './layout-storage.ts'

interface Part {
  /** What the user calls it, as in "Resize the script". */
  id: string
  /** Its starting size. Parts without one share the rest. */
  percent?: number
  /** Takes only the height of its content, and gets its size back when it is unfolded. */
  folded?: boolean
  content: ReactNode
}

const panelId = ({ id }: Part): string => `part-${id.replaceAll(' ', '-')}`

/** Parts side by side or one above the other. The sizes that the user drags them to are remembered. */
export function Split({
  direction,
  parts,
}: {
  direction: 'horizontal' | 'vertical'
  parts: Part[]
}): ReactNode {
  const remembered = useDefaultLayout({
    id: direction,
    panelIds: parts.map(panelId),
    storage: layoutStorage,
    onlySaveAfterUserInteractions: true,
  })
  return (
    <Group
      orientation={direction}
      className="split"
      defaultLayout={remembered.defaultLayout}
      onLayoutChanged={remembered.onLayoutChanged}
    >
      {parts.map((part, index) => (
        <Fragment key={part.id}>
          {index > 0 && (
            <Separator className="separator" aria-label={`Resize the ${part.id}`} disabled={part.folded} />
          )}
          <Panel
            id={panelId(part)}
            defaultSize={part.percent && `${part.percent}%`}
            minSize={34}
            className="split-part"
            data-folded={part.folded || undefined}
          >
            <Area id={part.id}>{part.content}</Area>
          </Panel>
        </Fragment>
      ))}
    </Group>
  )
}

/** Messages under the work. They take the height that they need, up to a quarter of the window. */
export function Dock({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="dock">
      <Area id="messages">{children}</Area>
    </div>
  )
}
