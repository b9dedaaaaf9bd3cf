import type { HostMessage, Theme } from './messages.ts'
import { themeAround, themeSensor } from './page-theme.ts'

const site = new URL('.', (document.currentScript as HTMLScriptElement).src)
const TALLEST_PX = 4000

/** The text of a code block. Some highlighters end a line with `<br>` instead of a newline. */
function textOf(block: Element): string {
  const copy = (block.querySelector('code') ?? block).cloneNode(true) as Element
  for (const lineBreak of copy.querySelectorAll('br')) lineBreak.replaceWith('\n')
  return copy.textContent
}

/** `<rulepad-embed>`: shows its own content until it is near the screen and a playground has loaded in its place. */
class RulepadEmbed extends HTMLElement {
  readonly #shadow = this.attachShadow({ mode: 'open' })
  #connection?: AbortController

  connectedCallback(): void {
    this.#connection = new AbortController()
    const { signal } = this.#connection
    this.#shadow.innerHTML = '<style>:host{display:block;position:relative;margin:1em 0}</style><slot></slot>'
    const nearby = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return
        nearby.disconnect()
        this.#load(signal)
      },
      { rootMargin: '200px' },
    )
    nearby.observe(this)
    signal.addEventListener('abort', () => nearby.disconnect())
  }

  disconnectedCallback(): void {
    this.#connection?.abort()
  }

  #theme(): Theme {
    const chosen = this.getAttribute('theme')
    return chosen === 'light' || chosen === 'dark' ? chosen : themeAround(this)
  }

  /** Of a link only the fragment is used, so the frame always shows the site that served this script. */
  #address(): string {
    const address = new URL(site)
    const parameters = new URLSearchParams({ embed: '', theme: this.#theme() })
    for (const name of ['operation', 'replicas', 'readonly']) {
      const value = this.getAttribute(name)
      if (value !== null) parameters.set(name, value)
    }
    address.search = String(parameters)
    address.hash = /#.*/.exec(this.getAttribute('link') ?? '')?.[0] ?? ''
    return address.href
  }

  #load(signal: AbortSignal): void {
    const frame = Object.assign(document.createElement('iframe'), {
      title: this.title || 'Rulepad playground',
      allow: 'clipboard-write',
      src: this.#address(),
    })
    frame.style.cssText =
      'display:block;box-sizing:border-box;width:100%;border:1px solid #8885;border-radius:8px;position:absolute;top:0;opacity:0;pointer-events:none'
    const send = (message: HostMessage): void => frame.contentWindow?.postMessage(message, site.origin)
    const sendTheme = (): void => send({ rulepad: 'theme', theme: this.#theme() })

    const receive = ({ source, origin, data }: MessageEvent): void => {
      if (source !== frame.contentWindow || origin !== site.origin) return
      // The theme may have changed while the frame was loading or hidden.
      sendTheme()
      if (data?.rulepad === 'ready') {
        send({ rulepad: 'load', text: [...this.querySelectorAll('pre')].map(textOf).join('\n---\n') })
      } else if (data?.rulepad === 'height' && Number.isFinite(data.height)) {
        const height = `${Math.min(data.height, TALLEST_PX) + 2}px`
        Object.assign(frame.style, { height, position: '', opacity: '', pointerEvents: '' })
        if (!data.failed) this.#shadow.querySelector('slot')?.remove()
      }
    }
    addEventListener('message', receive, { signal })
    this.#shadow.append(frame, themeSensor(sendTheme))
  }
}

if (!customElements.get('rulepad-embed')) customElements.define('rulepad-embed', RulepadEmbed)
