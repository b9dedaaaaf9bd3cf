import { registerSW } from 'virtual:pwa-register'
import { notify } from '../store/notices.ts'

/** The plugin's own update does not reload a tab that is on its first visit, or one that another tab updated. */
async function updateNow(): Promise<void> {
  const { waiting } = (await navigator.serviceWorker.getRegistration()) ?? {}
  if (!waiting) return location.reload()
  waiting.addEventListener('statechange', () => waiting.state === 'activated' && location.reload())
  waiting.postMessage({ type: 'SKIP_WAITING' })
}

/** Keeps the site for offline use. A new release waits for the user's word, and the reload saves first. */
export function keepOffline(): void {
  registerSW({
    onNeedRefresh: () =>
      notify({
        topic: 'release',
        severity: 'info',
        message: 'A new release of Rulepad is ready. Your work stays as it is.',
        actions: [{ label: 'Update now', run: updateNow }],
      }),
  })
}
