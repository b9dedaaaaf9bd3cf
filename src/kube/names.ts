const DNS_LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?'
const DNS_SUBDOMAIN = `${DNS_LABEL}(\\.${DNS_LABEL})*`
const DNS_1035_LABEL = '[a-z]([-a-z0-9]*[a-z0-9])?'
const LABEL_NAME = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'

const ALPHANUMERIC_ENDS = 'and must start and end with an alphanumeric character'
const NAME_CHARACTERS = `consist of alphanumeric characters, '-', '_' or '.', ${ALPHANUMERIC_ENDS}`

interface Format {
  pattern: RegExp
  message: string
}

function format(pattern: string, rule: string, examples: string[]): Format {
  const shown = examples.map((example) => `'${example}', `).join(' or ')
  return {
    pattern: new RegExp(`^${pattern}$`),
    message: `${rule} (e.g. ${shown}regex used for validation is '${pattern}')`,
  }
}

const dnsLabel = format(
  DNS_LABEL,
  `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', ${ALPHANUMERIC_ENDS}`,
  ['my-name', '123-abc'],
)
const dnsSubdomain = format(
  DNS_SUBDOMAIN,
  `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', ${ALPHANUMERIC_ENDS}`,
  ['example.com'],
)
const dns1035Label = format(
  DNS_1035_LABEL,
  "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
  ['my-name', 'abc-123'],
)
const labelName = format(LABEL_NAME, `must ${NAME_CHARACTERS}`, ['MyName', 'my.name', '123-abc'])
const labelValue = format(`(${LABEL_NAME})?`, `a valid label must be an empty string or ${NAME_CHARACTERS}`, [
  'MyValue',
  'my_value',
  '12345',
])

/** Kubernetes 1.35 changed some of these messages: label checks count "bytes" where they counted "characters". */
export type Wording = 'current' | 'before-1.35'

const unitOf = (wording: Wording): string => (wording === 'current' ? 'bytes' : 'characters')

function check(value: string, { pattern, message }: Format, limit: number, unit = 'characters'): string[] {
  const tooLong = value.length * 3 > limit && new TextEncoder().encode(value).length > limit
  return [
    ...(tooLong ? [`must be no more than ${limit} ${unit}`] : []),
    ...(pattern.test(value) ? [] : [message]),
  ]
}

export function dns1123LabelErrors(value: string): string[] {
  const hasDots = dnsSubdomain.pattern.test(value)
  return check(value, hasDots ? { ...dnsLabel, message: 'must not contain dots' } : dnsLabel, 63)
}

export const dns1123SubdomainErrors = (value: string): string[] => check(value, dnsSubdomain, 253)

export const dns1035LabelErrors = (value: string): string[] => check(value, dns1035Label, 63)

export const labelValueErrors = (value: string, wording: Wording = 'current'): string[] =>
  check(value, labelValue, 63, unitOf(wording))

export function qualifiedNameErrors(value: string, wording: Wording = 'current'): string[] {
  const parts = value.split('/')
  if (parts.length > 2) {
    const subject = wording === 'current' ? 'a valid label key' : 'a qualified name'
    return [
      `${subject} ${labelName.message} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    ]
  }
  const name = parts.pop() ?? ''
  const unit = unitOf(wording)
  const prefixErrors = parts.flatMap((prefix) =>
    prefix ? check(prefix, dnsSubdomain, 253, unit) : ['must be non-empty'],
  )
  const nameErrors = [...(name ? [] : ['must be non-empty']), ...check(name, labelName, 63, unit)]
  return [
    ...prefixErrors.map((error) => `prefix part ${error}`),
    ...nameErrors.map((error) => `name part ${error}`),
  ]
}
