import { embedded } from '../store/environment.ts'

/** Storage may be blocked or full, and a forgotten layout is no loss. An embed keeps none. */
function attempt<T>(access: () => T): T | null {
  try {
    return embedded ? null : access()
  } catch {
    return null
  }
}

export const layoutStorage = {
  getItem: (key: string): string | null => attempt(() => localStorage.getItem(`layout:${key}`)),
  setItem: (key: string, value: string): void =>
    void attempt(() => localStorage.setItem(`layout:${key}`, value)),
  removeItem: (key: string): void => void attempt(() => localStorage.removeItem(`layout:${key}`)),
}
