import { dequal } from 'dequal/lite'
import { useState } from 'react'

/** Keeps a value's identity for as long as its content stays the same. */
export function useStable<T>(value: T): T {
  const [stable, setStable] = useState(value)
  if (dequal(stable, value)) return stable
  setStable(value)
  return value
}
