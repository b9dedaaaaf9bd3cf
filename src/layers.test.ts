import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'

const frontEnds = ['main.tsx', 'index.ts', 'ui', 'embed', 'cli', 'site', 'worker']
const told = ['views', 'examples', 'workspace', 'scaffold', 'inspect', 'fleet', 'resource']
const layers = [...frontEnds, ...told, 'policy', 'karmada', 'placement', 'crd', 'cel', 'kube', 'lua', 'text']

const imports = new Map(
  readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll(path.sep, '/'))
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.|testing\//.test(file))
    .map((file) => {
      const text = readFileSync(path.join(import.meta.dirname, file), 'utf8')
      const names = [...text.matchAll(/(?:^import |^(?:import|export|\}) .*from |\bimport\()'([^']+)'/gm)]
      const resolve = (name) => (name.startsWith('.') ? path.posix.join(file, '..', name) : `npm:${name}`)
      return [file, names.map(([, name]) => resolve(name))]
    }),
)
const edges = [...imports].flatMap(([from, targets]) => targets.map((to) => ({ from, to })))
const rank = (file) => layers.indexOf(file.split('/')[0])

test('every file is in a layer', () => {
  expect([...imports.keys()].filter((file) => rank(file) < 0)).toEqual([])
})

test('no import points up the layers', () => {
  expect(edges.filter(({ from, to }) => imports.has(to) && rank(to) < rank(from))).toEqual([])
})

test('engines import no React or Node, and only the editor imports Monaco', () => {
  const misplaced = ({ from, to }) =>
    to.startsWith('npm:monaco')
      ? !from.startsWith('ui/editor/')
      : /^npm:(node:|react|zustand|radix)/.test(to) && rank(from) >= frontEnds.length
  expect(edges.filter(misplaced)).toEqual([])
})

test('imports form no circle, not even of types', () => {
  const circles = []
  const seen = new Set()
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push(trail.slice(trail.indexOf(file)).join(' > '))
    if (seen.has(file)) return
    seen.add(file)
    for (const next of imports.get(file) ?? []) visit(next, [...trail, file])
  }
  for (const file of imports.keys()) visit(file, [])
  expect(circles).toEqual([])
})

test('the library and the command import only packages that are installed with them', () => {
  const { dependencies } = JSON.parse(readFileSync(path.join(import.meta.dirname, '../package.json'), 'utf8'))
  const shipped = new Set([
    'index.ts',
    'cli/main.ts',
    'cli/thread.ts',
    'views/crd/library.ts',
    'views/placement/library.ts',
  ])
  for (const file of shipped) for (const next of imports.get(file) ?? []) shipped.add(next)
  const packages = [...shipped].flatMap((name) => /^npm:(?!node:)([^/]+)/.exec(name)?.[1] ?? [])
  expect(packages.filter((name) => !(name in dependencies || `@types/${name}` in dependencies))).toEqual([])
})
