import { explainIncident } from '../../fleet/incident/explain.ts'
import * as library from '../../index.ts'
import { exportDraft } from '../../karmada/customization/export.ts'
import { readCustomizations, toDraft } from '../../karmada/customization/read.ts'
import { validate } from '../../views/crd/library.ts'
import { review as reviewCrd } from '../../views/crd/review.ts'
import { importFiles } from '../../views/import/import-files.ts'
import { runPanes } from '../../views/karmada/given-inputs.ts'
import { schedule } from '../../views/placement/library.ts'
import { review as reviewPlacement } from '../../views/placement/review.ts'
import { reviewInstalled } from '../../worker/engines/customization.ts'
import { blankWorkspaces } from '../../workspace/workspace.ts'
import { rulepad } from './run.ts'

/**
 * Every pane, command and call that takes a text. `takes` names the files of an example that go in, and `ask`
 * is given all its files by name, without `.yaml`. The test cases are `cases`.
 */

const now = '2026-01-01T00:00:00Z'
const draftIn = (files) => toDraft(readCustomizations(files.customizations).customizations[0])
const rivalOf = (files) => ({ ...draftIn(files), name: 'rival', source: undefined })
/** The reading of the other inputs does not depend on the scripts, and a review of none is quick. */
const unscripted = (files) => exportDraft({ ...rivalOf(files), scripts: {} })

const onDisk = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [
      name === 'cases' ? 'testdata/all.yaml' : `${name}.yaml`,
      text,
    ]),
  )
const command =
  (args, choose = (files) => files) =>
  (files, clean) =>
    rulepad(args, onDisk(choose(files, clean)))
const withoutScripts = (files, clean) => ({ ...files, customizations: unscripted(clean) })

const samplePanes = ({ desired, observed, status }, clean) =>
  runPanes({
    ...blankWorkspaces.karmada,
    draft: draftIn(clean),
    samples: { desired, observed, status, replicas: 1 },
  })

/** A call of an operation that the example has a script for. */
const callIn = ({ customizations, desired, observed, status }, clean) =>
  draftIn(clean).scripts.AggregateStatus
    ? { customizations, desired, status, operation: 'AggregateStatus' }
    : { customizations, desired, observed, status, operation: 'Retain' }

const textsIn = (value) =>
  typeof value === 'string'
    ? value
    : Object.values(value ?? {})
        .map(textsIn)
        .join('')

/** Import may also put all of a text into the workspace, where the panes then judge it. */
const importing = (view, takes) => ({
  takes,
  ask: (files) =>
    importFiles(
      Object.entries(onDisk(files)).map(([name, text]) => ({ name, text })),
      blankWorkspaces[view],
    ),
  handsOn: ({ workspace }, text) =>
    text.split(/^---.*\n/m).every((each) => textsIn(workspace).includes(each.trim())),
})

/** Where an object of any kind is a subject, an answer about the stranger or the misspelt kind accounts for it. */
const namesTheKind = (answer, _, word) =>
  word && word !== 'apiVersion' && JSON.stringify(answer).includes(word)

const fleet = { placement: { type: 'Duplicated', clusters: ['a'] }, steps: [] }

const karmada = {
  Import: importing('karmada', ['customizations', 'desired', 'observed', 'status', 'cases', 'policies']),
  Conflicts: {
    takes: ['customizations'],
    ask: (files, clean) => reviewInstalled({ draft: rivalOf(clean), installed: files.customizations }),
  },
  'the sample panes': { takes: ['desired', 'observed', 'status'], ask: samplePanes },
  'admit, existing': {
    takes: ['customizations'],
    ask: (files, clean) =>
      library.admit({ customization: unscripted(clean), existing: files.customizations }),
  },
  admit: {
    takes: ['customizations'],
    ask: (files) => library.admit({ customization: files.customizations }),
  },
  interpret: {
    takes: ['customizations', 'desired', 'status'],
    ask: (files, clean) => library.interpret(callIn(files, clean)),
  },
  inspect: {
    takes: ['customizations', 'desired'],
    ask: (files, clean) => library.inspect(callIn(files, clean)),
  },
  review: { takes: ['customizations'], ask: ({ customizations }) => library.review({ customizations }) },
  'review, inputs': {
    takes: ['observed', 'cases'],
    ask: ({ observed, cases }, clean) =>
      library.review({ customizations: unscripted(clean), samples: observed, cases }),
  },
  compare: {
    takes: ['customizations', 'observed', 'cases'],
    ask: ({ customizations, observed, cases }, clean) =>
      library.compare({ before: clean.customizations, after: customizations, samples: observed, cases }),
  },
  describe: { takes: ['customizations'], ask: ({ customizations }) => library.describe({ customizations }) },
  'describe, inputs': {
    takes: ['observed', 'cases'],
    ask: ({ observed, cases }, clean) =>
      library.describe({ customizations: unscripted(clean), samples: observed, cases }),
  },
  'rulepad describe': {
    takes: ['customizations'],
    ask: command('describe customizations.yaml', ({ customizations }) => ({ customizations })),
  },
  propagate: {
    takes: ['customizations', 'desired'],
    ask: ({ customizations, desired }) => library.propagate({ ...fleet, customizations, template: desired }),
  },
  render: {
    handsOn: namesTheKind,
    takes: ['policies', 'desired'],
    needs: 'policies',
    ask: ({ policies, desired, customizations }) =>
      library.render({ resources: [desired, customizations, policies].join('---\n') }),
  },
  scaffold: {
    handsOn: namesTheKind,
    takes: ['observed'],
    ask: ({ observed }) => library.scaffold({ object: observed }),
  },
  'rulepad render': {
    handsOn: namesTheKind,
    takes: ['policies', 'desired', 'customizations'],
    needs: 'policies',
    ask: command('render policies.yaml desired.yaml customizations.yaml'),
  },
  'rulepad check, policies': {
    takes: ['policies', 'desired'],
    needs: 'policies',
    ask: command('check policies.yaml desired.yaml --all-kinds'),
  },
  'rulepad scaffold': {
    handsOn: namesTheKind,
    takes: ['observed'],
    ask: command('scaffold observed.yaml --out new'),
  },
  'rulepad check': {
    takes: ['customizations'],
    ask: command('check customizations.yaml', ({ customizations }) => ({ customizations })),
  },
  'rulepad check, inputs': {
    takes: ['observed', 'cases'],
    ask: command('check . --samples observed.yaml', withoutScripts),
  },
  'rulepad test': { takes: ['customizations', 'cases'], ask: command('test .') },
  'rulepad diff': {
    takes: ['customizations'],
    ask: command('diff old.yaml customizations.yaml', ({ customizations }, clean) => ({
      customizations,
      old: clean.customizations,
    })),
  },
  'rulepad interpret': {
    takes: ['customizations', 'desired', 'status'],
    ask(files, clean) {
      const { operation, observed } = callIn(files, clean)
      const inputs = `--desired-file desired.yaml --status-file status.yaml${observed ? ' --observed-file observed.yaml' : ''}`
      return rulepad(`interpret -f customizations.yaml --operation ${operation} ${inputs}`, onDisk(files))
    },
  },
  'rulepad link': {
    takes: ['customizations', 'desired', 'status', 'cases'],
    ask: command(
      'link -f customizations.yaml --desired-file desired.yaml --status-file status.yaml --base https://example.com/',
    ),
  },
}

/** While the CRD is refused, no object is sent. */
const isNotSent = ({ crdErrors, verdict }, text) =>
  (crdErrors?.length > 0 || verdict === 'crd-refused') && !text.includes('openAPIV3Schema')

const crd = {
  Import: importing('crd', ['crd', 'object', 'old']),
  'the CRD panes': {
    handsOn: isNotSent,
    takes: ['crd', 'object', 'old'],
    ask: (files) => reviewCrd({ old: '', ...files }),
  },
  validate: { takes: ['crd', 'object', 'old'], ask: validate, handsOn: isNotSent },
  review: {
    takes: ['crd', 'object'],
    ask: (files) => library.review({ crd: files.crd, samples: files.object }),
  },
  'rulepad check': { takes: ['crd', 'object'], ask: command('check crd.yaml object.yaml --all-kinds') },
}

const placement = {
  Import: importing('placement', ['resources']),
  'the Placement pane': { takes: ['resources'], ask: (files) => reviewPlacement({ ...files, now }) },
  schedule: { takes: ['resources'], ask: (files) => schedule({ ...files, now }) },
  'rulepad check': { takes: ['resources'], ask: command('check . --all-kinds') },
}

const incident = {
  'the Incident pane': {
    handsOn: namesTheKind,
    takes: ['customizations', 'template', 'binding', 'works', 'member1'],
    separates: true,
    async ask(files) {
      const pasted = { path: 'pasted', text: Object.values(files).join('---\n') }
      const { errors, notChecked, explanations } = await explainIncident([pasted])
      return {
        errors,
        notChecked,
        explained: explanations.map(({ template, causes }) => [template, causes.length]),
      }
    },
  },
  'rulepad explain': {
    handsOn: namesTheKind,
    takes: ['customizations', 'template', 'binding', 'works', 'member1'],
    separates: true,
    ask: command('explain .'),
  },
}

export const entrances = { karmada, crd, placement, incident }
