import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import path from 'node:path'
import { chromium } from 'playwright'
import { findChromium, installChromium, launchOptions } from '../../support/chromium.mjs'

export const cache = path.join(
  process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache'),
  'rulepad-integration',
)

/** `purpose` completes "Could not ...". */
export function run(purpose, [command, ...args], options = {}) {
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
    ...options,
  })
  if (status === 0) return
  const cause = error?.code === 'ENOENT' ? `${command} is not installed.` : `${stdout}${stderr}`.slice(-2000)
  throw new Error(`Could not ${purpose} with \`${command} ${args.join(' ')}\`: ${cause}`)
}

/** The command that starts geckodriver on a port, and the capabilities to ask of it. */
export function firefox() {
  const prefix = path.join(cache, 'firefox')
  const driver = path.join(prefix, 'bin/geckodriver')
  if (!existsSync(driver)) {
    run('install Firefox', [
      'micromamba',
      'create',
      '-qy',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      'firefox',
      'geckodriver',
    ])
  }
  const binary = path.join(prefix, 'bin/FirefoxApp/firefox')
  return {
    command: (port) => [driver, `--port=${port}`],
    capabilities: { 'moz:firefoxOptions': { binary, args: ['-headless'] } },
  }
}

/** WebKitGTK comes only as a system package, and has no headless mode. */
export function webKit() {
  if (!['WebKitWebDriver', 'xvfb-run'].every((name) => existsSync(`/usr/bin/${name}`))) {
    const packages = ['webkit2gtk-driver', 'xvfb', 'xauth']
    if (process.getuid?.() !== 0 || !existsSync('/usr/bin/apt-get'))
      return { missing: `install ${packages.join(', ')}` }
    run('list the packages', ['apt-get', 'update', '-qq'])
    run('install WebKit', ['apt-get', 'install', '-qy', '--no-install-recommends', ...packages])
  }
  return { command: (port) => ['xvfb-run', '-a', 'WebKitWebDriver', `--port=${port}`], capabilities: {} }
}

/** A page of a Chromium that closes with the test. */
export async function chromiumPage(test, options) {
  if (!findChromium()) installChromium()
  const browser = await chromium.launch(launchOptions())
  test.after(() => browser.close())
  return browser.newPage({ viewport: { width: 1366, height: 900 }, ...options })
}
