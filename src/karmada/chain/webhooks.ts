import { documentsIn } from '../../kube/input.ts'
import { getIn, type Json, textAt } from '../../kube/json.ts'
import type { Target } from '../model.ts'
import { type Operation, operationNames } from '../operations.ts'
import { has } from '../releases.ts'
import { type Layers, linkOf } from './links.ts'

export interface Webhook {
  /** Of the ResourceInterpreterWebhookConfiguration, then of the webhook in it. */
  name: string
  /** Those that it would answer, because no installed script does. */
  operations: Operation[]
}

function listAt(value: Json, key: string): Json[] {
  const list = getIn(value, [key])
  return Array.isArray(list) ? list : []
}

/** Rulepad calls no webhook. This says which ones in a text of manifests a control plane would call. */
export function webhooksFor(manifests: string, layers: Layers, target: Target): Webhook[] {
  if (!manifests.includes('ResourceInterpreterWebhookConfiguration')) return []
  const [version = '', group = ''] = target.apiVersion.split('/').reverse()
  const takes = (rule: Json, operation: Operation): boolean =>
    Object.entries({
      operations: operation,
      apiGroups: group,
      apiVersions: version,
      kinds: target.kind,
    }).every(([key, wanted]) => listAt(rule, key).some((entry) => entry === '*' || entry === wanted))
  const open = operationNames.filter(
    (operation) =>
      linkOf(layers, target, operation).source !== 'customization' &&
      (operation !== 'InterpretComponent' || has(layers.release, 'componentWebhooks')),
  )
  return documentsIn(manifests)
    .map(({ value }) => value)
    .filter((value) => getIn(value, ['kind']) === 'ResourceInterpreterWebhookConfiguration')
    .flatMap((configuration) =>
      listAt(configuration, 'webhooks').map((webhook) => ({
        name: `${textAt(configuration, 'metadata', 'name')}/${textAt(webhook, 'name')}`,
        operations: open.filter((operation) =>
          listAt(webhook, 'rules').some((rule) => takes(rule, operation)),
        ),
      })),
    )
    .filter(({ operations }) => operations.length > 0)
}

export const describeWebhook = ({ name, operations }: Webhook): string =>
  `The webhook ${name} takes ${operations.join(', ')} before any bundled or built-in rule. Rulepad calls no webhook, and answers as if it were not there.`
