import type { Example } from './catalog.ts'

const texts = import.meta.glob<string>('./*/*/**/*.yaml', { query: '?raw', import: 'default' })

export const filesOf = ({ view, id }: Example): Promise<{ name: string; text: string }[]> =>
  Promise.all(
    Object.entries(texts)
      .filter(([name]) => name.startsWith(`./${view}/${id}/`))
      .map(async ([name, read]) => ({ name, text: await read() })),
  )
