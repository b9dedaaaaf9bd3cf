import { embedded } from '../../store/environment.ts'
import { unlessBlocked } from '../../store/storage.ts'

/** Storage may be blocked or full, and a forgotten layout is no loss. An embed keeps none. */
const attempt = <T>(access: () => T): T | null => (embedded ? null : unlessBlocked(access, null))

export const layoutStorage = {
  getItem: (key: string): string | null => attempt(() => localStorage.getItem(`layout:${key}`)),
  setItem: (key: string, value: string): void =>
    void attempt(() => localStorage.setItem(`layout:${key}`, value)),
  removeItem: (key: string): void => void attempt(() => localStorage.removeItem(`layout:${key}`)),
}
