import { Maximize2, Minimize2 } from 'lucide-react'
import { createContext, type ReactNode, use, useEffect } from 'react'
import { create } from 'zustand'
import { IconButton } from '../button.tsx'
import { Guarded } from './guarded.tsx'

const useMaximised = create<{ id?: string }>(() => ({}))
useMaximised.subscribe(({ id }) => document.body.toggleAttribute('data-maximised', id !== undefined))

const AreaId = createContext<string | undefined>(undefined)

/** Gives an area the whole view. Without `id`, every area is back in its place. */
export const maximise = (id?: string): void => useMaximised.setState({ id })

/** Brings an area back in sight, if another one covers it. */
export function uncover(id: string): void {
  if (useMaximised.getState().id !== id) maximise()
}

/** Puts an area back in its place, if it is the one that is maximised. */
export function restore(id: string): void {
  if (useMaximised.getState().id === id) maximise()
}

/** A part of a view that can be maximised. The others stay mounted beneath it, and keep their state. */
export function Area({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const maximised = useMaximised((state) => state.id === id)
  useEffect(() => () => restore(id), [id])
  return (
    <div className={maximised ? 'area maximised' : 'area'} data-area={id}>
      <AreaId value={id}>
        <Guarded>{children}</Guarded>
      </AreaId>
    </div>
  )
}

/** For the area around it. The compact layouts have no areas, and so no button. */
export function MaximiseButton(): ReactNode {
  const id = use(AreaId)
  const maximised = useMaximised((state) => state.id === id)
  if (id === undefined) return null
  return (
    <IconButton
      data-on-approach={!maximised}
      icon={maximised ? Minimize2 : Maximize2}
      label={`${maximised ? 'Restore' : 'Maximise'} the ${id}`}
      onClick={() => maximise(maximised ? undefined : id)}
    />
  )
}
