import { isBase64, isDate, isDateTime, isUuid } from '../../kube/go/strfmt.ts'
import { parseRequestUri } from '../../kube/go/url.ts'
import {
  dns1035LabelErrors,
  dns1123LabelErrors,
  dns1123SubdomainErrors,
  labelValueErrors,
  qualifiedNameErrors,
  type Wording,
} from '../../kube/names.ts'
import { type Definition, define, needing } from '../overloads.ts'
import { needs } from '../releases.ts'
import { ListValue, NONE, Optional } from '../runtime/collections.ts'
import { charge } from '../runtime/meter.ts'
import { Opaque, sizeOf } from '../runtime/values.ts'

type Check = (text: string) => string[]

/** The check, and the length of pattern that the server charges for it. */
type Format = [Check, number]

/** A prefix may end in a dash. To allow for it, the server drops the character before the dash as well. */
const asPrefix =
  (check: Check): Check =>
  (text) =>
    check(text.replace(/.-$/s, 'a'))

const failingWith =
  (message: string, isValid: (text: string) => boolean): Check =>
  (text) =>
    isValid(text) ? [] : [message]

function uriErrors(text: string): string[] {
  const url = parseRequestUri(text)
  return 'error' in url ? [url.error] : []
}

const formatsIn = (wording: Wording) =>
  new Map<string, Format>([
    ['dns1123Label', [dns1123LabelErrors, 30]],
    ['dns1123Subdomain', [dns1123SubdomainErrors, 60]],
    ['dns1035Label', [dns1035LabelErrors, 30]],
    ['dns1123LabelPrefix', [asPrefix(dns1123LabelErrors), 30]],
    ['dns1123SubdomainPrefix', [asPrefix(dns1123SubdomainErrors), 60]],
    ['dns1035LabelPrefix', [asPrefix(dns1035LabelErrors), 30]],
    ['qualifiedName', [(text) => qualifiedNameErrors(text, wording), 60]],
    ['labelValue', [(text) => labelValueErrors(text, wording), 40]],
    ['uri', [uriErrors, 1103]],
    ['uuid', [failingWith('does not match the UUID format', isUuid), 70]],
    ['byte', [failingWith('invalid base64', isBase64), 84]],
    ['date', [failingWith('invalid date', isDate), 71]],
    ['datetime', [failingWith('invalid datetime', isDateTime), 71]],
  ])

const wrap = (format: Format): Opaque<Format> => new Opaque('kubernetes.NamedFormat', format, Object.is)

function validate({ content: [check, patternLength] }: Opaque<Format>, text: string): Optional {
  charge(Math.ceil((1 + sizeOf(text)) * 0.1) * Math.ceil(patternLength * 0.25))
  const errors = check(text)
  return errors.length === 0 ? NONE : new Optional(new ListValue(errors))
}

export function namedFormats(wording: Wording): Definition[] {
  const formats = formatsIn(wording)
  return needing(needs.namedFormats, [
    ...Array.from(formats, ([name, format]) => define(`format::${name}(): NamedFormat`, () => wrap(format))),
    define('format::named(string): optional<NamedFormat>', (name: string) => {
      const format = formats.get(name)
      return format ? new Optional(wrap(format)) : NONE
    }),
    define('NamedFormat.validate(string): optional<list<string>>', validate),
  ])
}
