import { Tabs as Radix } from 'radix-ui'
import type { MouseEvent, ReactNode } from 'react'
import { Guarded } from './guarded.tsx'

export interface Tab<Id extends string> {
  id: Id
  label: string
  /** Shown after the label, and left out of the tab's name. */
  badge?: ReactNode
  content: ReactNode
}

interface TabsProps<Id extends string> {
  label: string
  tabs: Tab<Id>[]
  selected: Id
  onSelect: (id: Id) => void
  /** For a click on any tab, even the selected one. */
  onClick?: () => void
  /** Shows only the bar. */
  folded?: boolean
  /** Shown at the far end of the tab bar. */
  aside?: ReactNode
}

/** Radix focuses a clicked tab by script, which would draw the ring that is meant for the keyboard. */
export const focusQuietly = ({ currentTarget }: MouseEvent<HTMLElement>): void =>
  currentTarget.focus({ focusVisible: false })

export function Tabs<Id extends string>({
  label,
  tabs,
  selected,
  onSelect,
  onClick,
  folded,
  aside,
}: TabsProps<Id>): ReactNode {
  const current = tabs.some(({ id }) => id === selected) ? selected : tabs[0]?.id
  return (
    <Radix.Root
      className={folded ? 'tabs folded' : 'tabs'}
      value={current}
      onValueChange={(id) => onSelect(id as Id)}
    >
      <div className="bar">
        <Radix.List className="tab-list" aria-label={label}>
          {tabs.map(({ id, label, badge }) => (
            <Radix.Trigger
              key={id}
              value={id}
              className="tab"
              aria-label={label}
              onMouseDown={focusQuietly}
              onClick={onClick}
            >
              {label}
              {badge}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {aside && <div className="bar-actions">{aside}</div>}
      </div>
      {tabs.map(({ id, content }) => (
        <Radix.Content key={id} value={id} className="tab-panel" {...(folded && { tabIndex: -1 })}>
          <Guarded>{!folded && content}</Guarded>
        </Radix.Content>
      ))}
    </Radix.Root>
  )
}

export function Count({ of, kind = 'plain' }: { of: number; kind?: 'plain' | 'error' }): ReactNode {
  return of > 0 && <span className={`count ${kind}`}>{of}</span>
}

/** One tab by itself, so that its panel has the name and the look that it has among others. */
export const LoneTab = ({
  label,
  tab,
  aside,
}: {
  label: string
  tab: Tab<string>
  aside: ReactNode
}): ReactNode => (
  <Tabs label={label} tabs={[tab]} selected={tab.id} onSelect={() => undefined} aside={aside} />
)
