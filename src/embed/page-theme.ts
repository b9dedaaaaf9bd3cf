import type { Theme } from './messages.ts'

/** Sites name their themes in many ways, but on all of them light text means a dark page. */
export function themeAround(element: Element): Theme {
  const pixel = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D
  pixel.fillStyle = getComputedStyle(element).color
  pixel.fillRect(0, 0, 1, 1)
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data
  return red + green + blue > 3 * 128 ? 'dark' : 'light'
}

/** An empty element whose colour transition tells of any change in the colour it inherits, whatever the cause. */
export function themeSensor(onChange: () => void): HTMLElement {
  const sensor = document.createElement('i')
  sensor.style.cssText = 'position:absolute;transition:color 1ms'
  sensor.addEventListener('transitionend', onChange)
  return sensor
}
