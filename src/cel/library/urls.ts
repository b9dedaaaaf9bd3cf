import { parseRequestUri, parseUrl, queryValues, splitHost, type Url } from '../../kube/go/url.ts'
import { type Definition, define } from '../overloads.ts'
import { EntryMap, ListValue } from '../runtime/collections.ts'
import { work } from '../runtime/meter.ts'
import { CelError, Opaque, type Result } from '../runtime/values.ts'

const isSame = (a: Url, b: Url): boolean => JSON.stringify(a) === JSON.stringify(b)

function toUrl(text: string): Result {
  const url = parseUrl(text)
  if ('error' in url) return new CelError(`URL parse error during conversion from string: ${url.error}`)
  return new Opaque('kubernetes.URL', url, isSame)
}

function query({ content }: Opaque<Url>): EntryMap {
  work(content.query?.length ?? 0)
  const map = new EntryMap()
  for (const [key, values] of queryValues(content)) map.set(key, new ListValue(values))
  return map
}

const getter = (name: string, read: (url: Url) => string): Definition =>
  define(`URL.${name}(): string`, ({ content }: Opaque<Url>) => read(content))

export const urls = (): Definition[] => [
  define('url(string): URL', toUrl),
  define('isURL(string): bool', (text: string) => {
    work(text.length)
    return !('error' in parseRequestUri(text))
  }),
  getter('getScheme', (url) => url.scheme),
  getter('getHost', (url) => url.host),
  getter('getHostname', (url) => splitHost(url).hostname),
  getter('getPort', (url) => splitHost(url).port),
  getter('getEscapedPath', (url) => url.escapedPath),
  define('URL.getQuery(): map<string, list<string>>', query),
]
