import { useEffect, useState } from 'react'

/** The delay keeps quick answers from flickering. */
const FADE_AFTER_MS = { quick: 200, slow: 600 }

/**
 * The attributes of an `.answered` element, which fades once it has been out of date for a while. A delayed CSS
 * transition would have the browser draw every frame until then.
 */
export function useBusy(stale: boolean, slow = false): { 'aria-busy': boolean; 'data-faded': boolean } {
  const [isLate, setLate] = useState(false)
  useEffect(() => {
    if (!stale) return
    const timer = setTimeout(setLate, FADE_AFTER_MS[slow ? 'slow' : 'quick'], true)
    return () => {
      clearTimeout(timer)
      setLate(false)
    }
  }, [stale, slow])
  return { 'aria-busy': stale, 'data-faded': stale && isLate }
}
