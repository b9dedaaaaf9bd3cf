import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { operationNames, operations } from '../operations.ts'
import { documented } from './documented.ts'
import { kubeFunctions } from './kube.ts'

const page = new URL('../../../docs/operations.md', import.meta.url)
const marker =
  '<!-- The rest is written from src/karmada/guides/ by `npx vitest run src/karmada/guides -u`. -->\n'

const signatureOf = ({ luaFunction, parameters }) =>
  `${luaFunction}(${parameters.map(({ name }) => name).join(', ')})`

const overviewRow = (name) => {
  const { field, results, since } = operations[name]
  const keys = results.map((key) => `\`${key}\``).join(', ')
  return [
    `[${name}](#${name.toLowerCase()})`,
    `\`${field}\``,
    `\`${signatureOf(operations[name])}\``,
    keys,
    since,
  ]
}

const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')

const operationSection = (name) => {
  const { guide, template } = documented[name]
  return `### ${name}

${guide.summary}

- **Called:** ${guide.when}
${Object.entries(guide.parameters)
  .map(([parameter, text]) => `- **\`${parameter}\`:** ${text}`)
  .join('\n')}
- **Returns:** ${guide.returns}
- **If missing:** ${guide.missing}
- **If it fails:** ${guide.failure}

\`\`\`lua
${template}\`\`\`
`
}

const kubeSection = ([name, { signature, since, description, parameters }]) => `### kube.${name}

\`${signature}\`, since Karmada ${since}.

${description}

${parameters.map((parameter) => `- **\`${parameter.name}\`:** ${parameter.description}`).join('\n')}
`

test('the manual says what the operations table says', async () => {
  const [introduction] = readFileSync(page, 'utf8').split(marker)

  await expect(`${introduction}${marker}
## The eight operations

${table(['Operation', 'Field', 'Lua function', 'Results', 'Since'], operationNames.map(overviewRow))}

${operationNames.map(operationSection).join('\n')}
## The kube module

A script loads it with \`local kube = require("kube")\`. In the playground, **Docs** has further examples.

${Object.entries(kubeFunctions).map(kubeSection).join('\n')}`).toMatchFileSnapshot(
    '../../../docs/operations.md',
  )
})
