import type { Scripts } from '../../model.ts'
import { has } from '../../releases.ts'
import { generationAnnotation } from '../kinds.ts'
import { retainReplicasLabel } from './retain.ts'
import { countsOf } from './status.ts'

const retain = (body: string, helpers = ''): string =>
  `${helpers}function Retain(desired, observed)\n${body}\n  return desired\nend\n`

const retainSpec = (why: string, ...fields: [name: string, unset?: string][]): string =>
  retain(
    [
      `  -- ${why}`,
      '  local live = observed.spec or {}',
      ...fields.map(
        ([name, unset]) => `  if live.${name} ~= nil${unset ? ` and live.${name} ~= ${unset}` : ''} then
    desired.spec.${name} = live.${name}
  end`,
      ),
    ].join('\n'),
  )

const withKube = 'local kube = require("kube")\n\n'

const replicas = (count: string, template = 'obj.spec.template', before = ''): string =>
  `${withKube}function GetReplicas(obj)
${before}  return ${count}, kube.accuratePodRequirements(${template})
end
`

const revise = (field: string): string => `function ReviseReplica(obj, count)
  if obj.spec.${field} ~= nil then
    obj.spec.${field} = count
  end
  return obj
end
`

const references = (template = 'obj.spec.template'): string => `${withKube}function GetDependencies(obj)
  return kube.getPodDependencies(${template}, obj.metadata.namespace) or {}
end
`

const health = (body: string): string =>
  `function InterpretHealth(obj)\n  local status = obj.status or {}\n${body}\nend\n`

const rollout = (wanted: string, updated: string, available: string): string =>
  health(`  local updated = status.${updated} or 0
  return status.observedGeneration == obj.metadata.generation
    and updated >= (${wanted} or 0)
    and (status.${available} or 0) >= updated`)

const address = `  for _, address in ipairs((status.loadBalancer or {}).ingress or {}) do
    if (address.ip or "") ~= "" or (address.hostname or "") ~= "" then
      return true
    end
  end`

function counted(kind: keyof typeof countsOf): Scripts {
  const faulty = kind === 'StatefulSet'
  const names = countsOf[kind]
  return {
    InterpretStatus: `function ReflectStatus(obj)
  local status = obj.status or {}
  local annotations = obj.metadata.annotations or {}
  return {
${names.map((name) => `    ${name} = status.${name},`).join('\n')}
    ${faulty ? "-- Karmada leaves this out, so the template's never advances:\n    -- " : ''}observedGeneration = status.observedGeneration,
    generation = obj.metadata.generation,
    resourceTemplateGeneration = tonumber(annotations["${generationAnnotation}"] or ""),
  }
end
`,
    AggregateStatus: `local COUNTS = {
${names.map((name) => `  "${name}",`).join('\n')}
}

function AggregateStatus(obj, items)
  local total = obj.status or {}
  for _, name in ipairs(COUNTS) do
    total[name] = 0
  end
  local current = true
  for _, item in ipairs(items or {}) do
    local status = item.status or {}
    for _, name in ipairs(COUNTS) do
      total[name] = total[name] + (status[name] or 0)
    end
${faulty ? "    -- Karmada compares with the member's generation, where obj.metadata.generation is meant.\n" : ''}    current = current
      and item.status ~= nil
      and (status.observedGeneration or 0) >= (status.generation or 0)
      and (status.resourceTemplateGeneration or 0) >= (${faulty ? 'status' : 'obj.metadata'}.generation or 0)
  end
  if current then
    total.observedGeneration = obj.metadata.generation
  end
  obj.status = total
  return obj
end
`,
  }
}

const replicated: Scripts = {
  InterpretReplica: replicas('obj.spec.replicas or 0'),
  ReviseReplica: revise('replicas'),
  InterpretDependency: references(),
}
const rolledOut = rollout('obj.spec.replicas', 'updatedReplicas', 'availableReplicas')

const mergingSecrets = (...lists: string[]): Scripts => ({
  Retain: retain(
    lists.map((list) => `  desired.${list} = merged(desired.${list}, observed.${list})`).join('\n'),
    `-- The template's entries, then those that the member has added.
local function merged(own, live)
  local all, seen = own or {}, {}
  for _, secret in ipairs(all) do
    seen[secret.name] = true
  end
  for _, secret in ipairs(live or {}) do
    if not seen[secret.name] then
      seen[secret.name] = true
      table.insert(all, secret)
    end
  end
  return #all > 0 and all or nil
end

`,
  ),
})

/** By kind: Lua that answers as the newest built-in rules do, to start an override from. */
export const builtInScripts: Record<string, Scripts> = {
  Deployment: {
    Retain: retain(`  -- The label hands the count to each member, such as to its autoscaler.
  local labels = desired.metadata.labels or {}
  if labels["${retainReplicasLabel}"] == "true" then
    desired.spec.replicas = observed.spec.replicas
  end`),
    ...replicated,
    ...counted('Deployment'),
    InterpretHealth: rolledOut,
  },
  StatefulSet: {
    ...replicated,
    ...counted('StatefulSet'),
    InterpretHealth: rolledOut,
    InterpretDependency: `${withKube}function GetDependencies(obj)
  -- Each member makes these claims itself.
  local made = {}
  for _, claim in ipairs(obj.spec.volumeClaimTemplates or {}) do
    made[(claim.metadata or {}).name or ""] = true
  end
  local refs = {}
  for _, ref in ipairs(kube.getPodDependencies(obj.spec.template, obj.metadata.namespace) or {}) do
    if ref.kind ~= "PersistentVolumeClaim" or not made[ref.name] then
      table.insert(refs, ref)
    end
  end
  return refs
end
`,
  },
  ReplicaSet: {
    ...replicated,
    ...counted('ReplicaSet'),
    InterpretHealth: health(`  return status.observedGeneration == obj.metadata.generation
    and (status.availableReplicas or 0) >= (obj.spec.replicas or 0)`),
  },
  DaemonSet: {
    ...counted('DaemonSet'),
    InterpretHealth: rollout('status.desiredNumberScheduled', 'updatedNumberScheduled', 'numberAvailable'),
    InterpretDependency: references(),
  },
  Job: {
    Retain: retain(`  -- Each member makes up a selector and labels of its own, which cannot change.
  local selected = (observed.spec.selector or {}).matchLabels
  if selected ~= nil then
    desired.spec.selector = desired.spec.selector or {}
    desired.spec.selector.matchLabels = selected
  end
  local labels = (observed.spec.template.metadata or {}).labels
  if labels ~= nil then
    desired.spec.template.metadata = desired.spec.template.metadata or {}
    desired.spec.template.metadata.labels = labels
  end`),
    InterpretReplica: replicas(
      'math.min(count, obj.spec.completions or count)',
      undefined,
      '  local count = obj.spec.parallelism or 0\n',
    ),
    ReviseReplica: revise('parallelism'),
    InterpretDependency: references(),
  },
  CronJob: { InterpretDependency: references('obj.spec.jobTemplate.spec.template') },
  Pod: {
    Retain: retain(
      `  -- The member's scheduler and admission set these, and they cannot change.
  desired.spec.nodeName = observed.spec.nodeName
  desired.spec.serviceAccountName = observed.spec.serviceAccountName
  desired.spec.volumes = observed.spec.volumes
  retainMounts(desired.spec.containers, observed.spec.containers)
  retainMounts(desired.spec.initContainers, observed.spec.initContainers)`,
      `local function retainMounts(containers, liveContainers)
  for _, container in ipairs(containers or {}) do
    for _, live in ipairs(liveContainers or {}) do
      if live.name == container.name then
        container.volumeMounts = live.volumeMounts
      end
    end
  end
end

`,
    ),
    InterpretReplica: replicas('1', '{ spec = obj.spec }'),
    InterpretHealth: health(`  for _, condition in ipairs(status.conditions or {}) do
    if condition.type == "Ready" and status.phase == "Running" then
      return condition.status == "True"
    end
  end
  return status.phase == "Succeeded"`),
    InterpretDependency: references('{ spec = obj.spec }'),
  },
  Service: {
    Retain: retainSpec(
      'Each member assigns these, and they cannot change.',
      ['clusterIP', '""'],
      ['healthCheckNodePort', '0'],
    ),
    InterpretHealth: health(`${address}\n  return obj.spec.type ~= "LoadBalancer"`),
  },
  Ingress: { InterpretHealth: health(`${address}\n  return false`) },
  ServiceAccount: mergingSecrets('secrets', 'imagePullSecrets'),
  Secret: {
    Retain: retain(`  -- Each member fills in a token of its own.
  if desired.type == "kubernetes.io/service-account-token" and observed.data ~= nil then
    desired.data = observed.data
  end`),
  },
  PersistentVolumeClaim: {
    Retain: retainSpec('Each member binds a volume of its own.', ['volumeName', '""']),
    InterpretHealth: health('  return status.phase == "Bound"'),
  },
  PersistentVolume: { Retain: retainSpec('Each member binds a claim of its own.', ['claimRef']) },
}

/** The same for a release. Older ones have other rules, or lose parts of what a script returns, and get none. */
export function builtInScriptsFor(kind: string, release: string | undefined): Scripts {
  if (!has(release, 'tracksGenerations') || !has(release, 'skipsClaimTemplates')) return {}
  if (kind === 'ServiceAccount' && !has(release, 'retainsPullSecrets')) return mergingSecrets('secrets')
  return builtInScripts[kind] ?? {}
}
