/** What a hurried user does to a text. Each takes the text and a seeded `pick`, which chooses one of a list. */

const documentsOf = (text) => text.split(/^---.*\n/m).filter((each) => /^[^#\s]/m.test(each))
const joined = (documents) => documents.join('---\n')
const indented = (text, by) => text.replace(/^(?=.)/gm, ' '.repeat(by))
const indexes = (list) => [...list.keys()]

/** Two neighbours, and what comes before and after them. A lone document is followed by a copy. */
function pairIn(text, pick) {
  const given = documentsOf(text)
  const all = given.length > 1 ? given : [text, text.replace(/name: [\w.-]+/i, '$&-2')]
  const at = pick(indexes(all.slice(1)))
  const around = (middle) => joined([...all.slice(0, at), middle, ...all.slice(at + 2)])
  return { first: all[at], second: all[at + 1], around, meant: joined(all) }
}

/** As `kubectl get -o yaml` prints several objects. */
const linesAsList = (text) =>
  [
    'apiVersion: v1\nitems:\n',
    ...documentsOf(text).map((each) => `-${indented(each.replace(/^(#.*\n|\n)+/, ''), 2).slice(1)}`),
    'kind: List\nmetadata:\n  resourceVersion: ""\n',
  ]
    .join('')
    .split(/(?<=\n)/)

const FOREIGN = 'apiVersion: v1\nkind: LimitRange\nmetadata:\n  name: stranger\n'

/** `meant` is the text that a front end may answer for instead of complaining. `word` names the place as well as a line does. */
export const slips = {
  'drops a separator'(text, pick) {
    const { first, second, around, meant } = pairIn(text, pick)
    return { text: around(first + second), meant, isJoined: true }
  },
  'indents a document'(text, pick) {
    const { first, second, around, meant } = pairIn(text, pick)
    return { text: around(first + indented(second, pick([2, 4, 6, 8]))), meant, isJoined: true }
  },
  'indents the first line of a document'(text, pick) {
    const { first, second, around, meant } = pairIn(text, pick)
    return { text: around(`${first}${' '.repeat(pick([2, 4]))}${second}`), meant, isJoined: true }
  },
  'misspells a kind'(text, pick) {
    const places = [/^kind: (\w+)/gm, /^ {2}kind: (\w+)/gm, /(clusterName)/g].map((each) => [
      ...text.matchAll(each),
    ])
    const { 0: line, 1: right, index } = pick(places.find(({ length }) => length > 0))
    const at = pick(indexes([...right]).filter((i) => i > 1 && right[i] !== right[i - 1]))
    const word = right.slice(0, at - 1) + right[at] + right[at - 1] + right.slice(at + 1)
    return { text: text.slice(0, index) + line.replace(right, word) + text.slice(index + line.length), word }
  },
  'cuts off the start'(text, pick) {
    const lines = text.split(/(?<=\n)/)
    const header = lines.findIndex((line) => /^(apiVersion|operation|(- )?clusterName):/.test(line))
    // A List is whole without its first line.
    const meant = /^items:/m.test(text) ? text : undefined
    return { text: lines.slice(header + pick([1, 2])).join(''), meant, word: 'apiVersion' }
  },
  'cuts off the end'(text, pick) {
    const documents = documentsOf(text)
    const last = documents.pop().replace(/^(#.*\n|\n)+/, '')
    return { text: joined([...documents, last.slice(0, pick([4, 8, 10]))]) }
  },
  'cuts off the start of a List': (text, pick) => ({
    text: linesAsList(text)
      .slice(-pick([3, 4, 5]))
      .join(''),
  }),
  'cuts off the end of a List': (text, pick) => ({
    text: linesAsList(text)
      .slice(0, -pick([3, 4, 5]))
      .join(''),
  }),
  'adds a foreign document': (text) => ({ text: `${text}---\n${FOREIGN}`, meant: text, word: 'LimitRange' }),
}
