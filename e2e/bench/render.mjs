import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stringify } from 'yaml'

const range = (count) => Array.from({ length: count }, (_, n) => n)
const TEAMS = 60
const types = [
  { apiVersion: 'apps/v1', kind: 'Deployment' },
  { apiVersion: 'example.io/v1', kind: 'Widget' },
  { apiVersion: 'v1', kind: 'ConfigMap' },
]

/** Half are Deployments, and a quarter are of a kind that scripts divide. */
function template(n) {
  const type = types[[0, 0, 1, 2][Math.floor(n / TEAMS) % 4]]
  const metadata = { name: `app${n}`, namespace: 'shop', labels: { team: `t${n % TEAMS}` } }
  const container = {
    name: 'app',
    image: `shop/app${n}:1`,
    resources: { requests: { cpu: `${100 + (n % 9) * 50}m` } },
  }
  const spec = { replicas: 20 + (n % 180), template: { spec: { containers: [container] } } }
  return { ...type, metadata, ...(type.kind === 'ConfigMap' ? { data: { mode: 'calm' } } : { spec }) }
}

const cluster = (n) => ({
  apiVersion: 'cluster.karmada.io/v1alpha1',
  kind: 'Cluster',
  metadata: { name: `member${n}`, labels: { tier: `tier${n % 3}` } },
  spec: { region: `region${n % 10}` },
  status: {
    apiEnablements: types.map(({ apiVersion, kind }) => ({
      groupVersion: apiVersion,
      resources: [{ kind }],
    })),
    resourceSummary: { allocatable: { cpu: 40 + n, pods: 900 } },
  },
})

const byRoom = { weightPreference: { dynamicWeight: 'AvailableReplicas' } }
const tierWeight = (n) => ({
  targetCluster: { labelSelector: { matchLabels: { tier: `tier${n}` } } },
  weight: n + 1,
})
const placements = [
  {},
  { replicaScheduling: { weightPreference: { staticWeightList: range(3).map(tierWeight) } } },
  { replicaScheduling: byRoom },
  {
    replicaScheduling: byRoom,
    spreadConstraints: [{ spreadByField: 'region', minGroups: 2, maxGroups: 3 }, { maxGroups: 12 }],
  },
]

const policy = (kind, n, spec) => ({
  apiVersion: 'policy.karmada.io/v1alpha1',
  kind,
  metadata: { name: `policy${n}`, namespace: 'shop' },
  spec,
})

const propagation = (n) =>
  policy('PropagationPolicy', n, {
    resourceSelectors: types.map((type) => ({ ...type, labelSelector: { matchLabels: { team: `t${n}` } } })),
    placement: placements[n % placements.length],
  })

/** Every template is overridden in every cluster, in ten ways by region. */
function override(n) {
  const region = { key: 'region', operator: 'In', values: [`region${n % 10}`] }
  const overriders = {
    imageOverrider: [{ component: 'Registry', operator: 'replace', value: `r${n}.example.io` }],
    labelsOverrider: [{ operator: 'add', value: { [`mark${n}`]: 'set' } }],
  }
  const teams = range(TEAMS).filter((team) => team % 4 === Math.floor(n / 10))
  const labelSelector = {
    matchExpressions: [{ key: 'team', operator: 'In', values: teams.map((team) => `t${team}`) }],
  }
  return policy('OverridePolicy', n, {
    resourceSelectors: types.map((type) => ({ ...type, labelSelector })),
    overrideRules: [{ targetCluster: { fieldSelector: { matchExpressions: [region] } }, overriders }],
  })
}

const customization = {
  apiVersion: 'config.karmada.io/v1alpha1',
  kind: 'ResourceInterpreterCustomization',
  metadata: { name: 'widget' },
  spec: {
    target: types[1],
    customizations: {
      replicaResource: { luaScript: 'function GetReplicas(obj)\n  return obj.spec.replicas, nil\nend\n' },
      replicaRevision: {
        luaScript: 'function ReviseReplica(obj, count)\n  obj.spec.replicas = count\n  return obj\nend\n',
      },
    },
  },
}

/** 100 policies and 50 clusters. */
export const repositoryOf = (templates) =>
  [
    ...range(templates).map(template),
    ...range(TEAMS).map(propagation),
    ...range(40).map(override),
    ...range(50).map(cluster),
    customization,
  ]
    .map((object) => stringify(object, { aliasDuplicateObjects: false }))
    .join('---\n')

const reportsMemory =
  'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))'

function measure(templates, times) {
  const folder = mkdtempSync(join(tmpdir(), 'rulepad-'))
  writeFileSync(join(folder, 'all.yaml'), repositoryOf(templates))
  const runs = range(times).map(() => {
    const start = performance.now()
    const args = ['--import', reportsMemory, 'dist/lib/cli.js', 'render', folder]
    const { status, stderr } = spawnSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] })
    if (status !== 0) throw new Error(`render exited ${status}: ${stderr}`)
    return { seconds: (performance.now() - start) / 1000, mebibytes: Number(stderr) / 1024 }
  })
  rmSync(folder, { recursive: true })
  return runs
}

export async function* render() {
  const name = '`rulepad render` of 1,000 templates, 100 policies and 50 clusters'
  const runs = measure(1000, 3)
  const seconds = runs.map((run) => run.seconds)
  yield { name, samples: seconds, unit: ' s', target: 10 }
  yield {
    name: `${name}, peak memory`,
    samples: runs.map((run) => run.mebibytes),
    unit: ' MiB',
    target: 1024,
  }
  const [large] = measure(10_000, 1)
  yield {
    name: 'ten times the templates, against that time',
    samples: seconds.map((each) => large.seconds / each),
    unit: ' times',
    target: 12,
  }
  yield { name: 'ten times the templates, peak memory', samples: [large.mebibytes], unit: ' MiB' }
}
