import { Fragment, type ReactNode } from 'react'
import { Group, Panel, Separator } from 'react-resizable-panels'
import { Guarded } from './guarded.tsx'

interface SplitProps {
  direction: 'horizontal' | 'vertical'
  /** `percent` is a part's starting size; parts without one share the rest. */
  parts: { id: string; percent?: number; content: ReactNode }[]
}

export function Split({ direction, parts }: SplitProps): ReactNode {
  return (
    <Group orientation={direction} className="split">
      {parts.map(({ id, percent, content }, index) => (
        <Fragment key={id}>
          {index > 0 && <Separator className="separator" aria-label={`Resize ${id}`} />}
          <Panel defaultSize={percent && `${percent}%`} minSize={34} className="split-part">
            <Guarded>{content}</Guarded>
          </Panel>
        </Fragment>
      ))}
    </Group>
  )
}
