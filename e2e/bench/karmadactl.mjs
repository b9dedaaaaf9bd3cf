import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { interpret } from 'rulepad'
import { parseAllDocuments, stringify } from 'yaml'
import { repeat } from './site.mjs'

const CLONE_SET =
  'pkg/resourceinterpreter/default/thirdparty/resourcecustomizations/apps.kruise.io/v1alpha1/CloneSet'
const operation = 'AggregateStatus'

/** Karmada's script for a CloneSet, and the one of its cases that has most status items. */
function realInputs(checkout) {
  const read = (file) => readFileSync(path.join(checkout, CLONE_SET, file), 'utf8')
  const [{ desiredObj, statusItems }] = parseAllDocuments(read('testdata/aggregatestatus-test.yaml'))
    .map((document) => document.toJS())
    .filter((each) => each?.statusItems)
    .sort((a, b) => b.statusItems.length - a.statusItems.length)
  return {
    customizations: read('customizations.yaml'),
    desired: stringify(desiredObj),
    status: statusItems.map((item) => stringify(item)).join('---\n'),
  }
}

async function meanOf(times, work) {
  const start = performance.now()
  await repeat(times, work)
  return (performance.now() - start) / times
}

/** Set KARMADA to a checkout, and KARMADACTL to the program. */
export async function* karmadactl() {
  const { KARMADA, KARMADACTL } = process.env
  if (!KARMADA || !KARMADACTL) return
  const inputs = realInputs(KARMADA)
  const cwd = mkdtempSync(path.join(tmpdir(), 'rulepad-bench-'))
  for (const [name, text] of Object.entries(inputs)) writeFileSync(path.join(cwd, `${name}.yaml`), text)
  const flags = '-f customizations.yaml --desired-file desired.yaml --status-file status.yaml'.split(' ')
  const theirs = () => execFileSync(KARMADACTL, ['interpret', '--operation', operation, ...flags], { cwd })

  let edits = 0
  async function ours() {
    const customizations = inputs.customizations.replace(/function AggregateStatus.*/, `$& -- ${++edits}`)
    const { error } = await interpret({ ...inputs, customizations, operation })
    if (error) throw new Error(error)
  }

  await meanOf(1500, ours)
  await meanOf(2, theirs)
  const samples = await repeat(9, async () => (100 * (await meanOf(200, ours))) / (await meanOf(5, theirs)))
  rmSync(cwd, { recursive: true })
  yield {
    name: 'warm `interpret` of a real script just edited, against one karmadactl call',
    samples,
    unit: '%',
    target: 2,
  }
}
