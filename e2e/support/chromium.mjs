import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright'

/** The shell comes first, because it has no window of its own to start and draw for each test. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
]

/** The CHROMIUM setting, then PATH, then Playwright's own download. */
export function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM
  const folders = (process.env.PATH ?? '').split(path.delimiter)
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)))
  return [...onPath, chromium.executablePath()].find((file) => existsSync(file))
}

/** Debian's package where it can be had, since Playwright's download does not work everywhere. */
export function installChromium() {
  if (process.getuid?.() === 0 && existsSync('/usr/bin/apt-get')) {
    const install = 'apt-get update -qq && apt-get install -y -qq chromium-headless-shell fonts-liberation'
    spawnSync('sh', ['-c', install], { stdio: 'inherit' })
  }
  if (findChromium()) return
  console.log('Downloading Chromium. If that fails, install it with your package manager or set CHROMIUM.')
  execFileSync('npx playwright install chromium', { stdio: 'inherit', shell: true })
}

// Chromium would load the address bar's two pop-up pages for every test. Naming any feature replaces Playwright's
// own list, so those of it that bear on these tests follow.
const DISABLED = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'MediaRouter',
  'PaintHolding',
  'ThirdPartyStoragePartitioning',
]

export const launchOptions = () => ({
  executablePath: findChromium(),
  args: ['--disable-gpu', '--disable-quic', `--disable-features=${DISABLED}`],
})
