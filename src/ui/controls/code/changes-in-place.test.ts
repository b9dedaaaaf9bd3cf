import { expect, test } from 'vitest'
import { lineDiff } from '../../../text/line-diff.ts'
import { changesInPlace } from './changes-in-place.ts'

const pod = (image: string) => `kind: Pod
metadata:
  name: web
spec:
  containers:
  - args: []
    image: proxy
    name: sidecar
  - args: []
    env: []
    image: ${image}
    name: app
  restartPolicy: Always
`

test('a change is shown under its keys, with the name of its list item and nothing else', () => {
  expect(changesInPlace(lineDiff(pod('v1'), pod('v2'))).map(({ text }) => text)).toEqual([
    'spec:',
    '  containers:',
    '  - args: []',
    '    image: v1',
    '    image: v2',
    '    name: app',
  ])
})

test('without a change nothing is left', () => {
  expect(changesInPlace(lineDiff(pod('v1'), pod('v1')))).toEqual([])
})
