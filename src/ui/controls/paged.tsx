import { type ReactNode, useState } from 'react'
import { Button } from './button.tsx'

/** Shows a long list a page at a time, which keeps rendering short while the user types. */
export function usePaged<T>(items: readonly T[], pageSize: number): { shown: T[]; more: ReactNode } {
  const [limit, setLimit] = useState(pageSize)
  const more = items.length > limit && (
    <div className="show-more">
      <Button variant="link" onClick={() => setLimit(limit * 4)}>
        Show more ({(items.length - limit).toLocaleString('en')} left)
      </Button>
    </div>
  )
  return { shown: items.slice(0, limit), more }
}
