import type { Theme } from './messages.ts'

/** Sites name their themes in many ways, but on all of them light text means a dark page. */
export function themeAround(element: Element): Theme {
  const pixel = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D
  pixel.fillStyle = getComputedStyle(element).color
  pixel.fillRect(0, 0, 1, 1)
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data
  return red + green + blue > 3 * 128 ? 'dark' : 'light'
}

/** Long enough for a site's colour transition to end. */
const SETTLE_MS = 400

export function watchTheme(onChange: () => void, signal: AbortSignal): void {
  const changed = (): void => {
    onChange()
    setTimeout(onChange, SETTLE_MS)
  }
  const observer = new MutationObserver(changed)
  for (const root of [document.documentElement, document.body]) observer.observe(root, { attributes: true })
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', changed, { signal })
  signal.addEventListener('abort', () => observer.disconnect())
}
