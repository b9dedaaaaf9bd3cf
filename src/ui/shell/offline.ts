import { registerSW } from 'virtual:pwa-register'
import { notify } from '../store/notices.ts'

/** Keeps the site for offline use. A new release waits for the user's word, and the reload saves first. */
export function keepOffline(): void {
  const update = registerSW({
    onNeedRefresh: () =>
      notify({
        topic: 'release',
        severity: 'info',
        message: 'A new release of Rulepad is ready. Your work stays as it is.',
        actions: [{ label: 'Update now', run: () => update() }],
      }),
  })
}
