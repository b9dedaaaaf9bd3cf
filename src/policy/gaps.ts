import { releases } from '../karmada/releases.ts'
import type { Unchecked } from '../text/diagnostic.ts'
import { listed } from '../text/words.ts'
import { CLUSTERS_COMMAND } from './kinds.ts'
import type { Outcome } from './outcome.ts'
import type { Resources } from './resources.ts'

/** Gathers what the outcomes could not check, with each reason once. */
export class Gaps {
  readonly #byMessage = new Map<string, { id: string; keys: Set<string> }>()

  add({ key, notChecked }: Outcome): void {
    for (const { id, message } of notChecked) {
      const gap = this.#byMessage.get(message) ?? { id, keys: new Set() }
      this.#byMessage.set(message, gap)
      gap.keys.add(key)
    }
  }

  list(resources: Resources, release?: string): Unchecked[] {
    const general = {
      'no-clusters':
        !resources.hasClusters &&
        resources.propagation.length > 0 &&
        `No Cluster was given, so the clusters are those that the policies name, and their APIs and taints are unknown. Add what \`${CLUSTERS_COMMAND}\` prints.`,
      'no-templates':
        resources.templates.length === 0 && 'No template was given, so the policies were only admitted.',
      'older-release':
        release !== undefined &&
        !release.startsWith(releases[0] as string) &&
        `Policies were recorded on Karmada ${releases[0]}. Of what differs in ${release}, only what the manual lists is followed.`,
    }
    return [
      ...Object.entries(general).flatMap(([id, message]) => (message ? [{ id, message }] : [])),
      ...[...this.#byMessage].map(([message, { id, keys }]) => ({
        id,
        message: `${listed([...keys], 3)}: ${message}`,
      })),
      ...resources.notChecked,
    ]
  }
}
