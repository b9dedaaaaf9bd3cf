import { kubeFunctions } from '../../karmada/guides/kube.ts'

/** In the prose, `backticks` mark code. */
export interface Guide {
  /** With its parameters in parentheses, if it is a function. */
  signature: string
  description: string
  /** By position. */
  parameters?: string[]
}

/** Each line is a signature, two spaces, and what is worth knowing in Karmada's Lua. */
const standard = `
assert(value, message) -> value  Raises \`message\` if the value is nil or false.
error(message, level)  Fails the operation. A string gets the line put before it, unless \`level\` is 0.
ipairs(list)  For a \`for\` loop: gives each position and item, up to the first nil. A nil list is an error.
next(table, key) -> key, value  The entry after \`key\`. \`next(t) == nil\` tests for an empty table.
pairs(table)  For a \`for\` loop: gives each key and value. An input's maps come in a new order on every call.
pcall(f, ...) -> ok, ...  Calls \`f\` and catches its error. A caught error detaches existing closures from their locals.
print(...)  Writes to the Output panel here, and to the controller's log in a control plane.
require(name) -> module  Loads \`"kube"\`, Karmada's one module.
select(n, ...) -> ...  The arguments from position \`n\` on, or their number for \`"#"\`.
tonumber(value, base) -> number or nil  Reads a number. It gives nil for \`"1e3"\` and for quantities such as \`"500m"\`.
tostring(value) -> string  A whole number has no \`.0\`.
type(value) -> string  One of \`"nil"\`, \`"boolean"\`, \`"number"\`, \`"string"\`, \`"table"\` and \`"function"\`.
unpack(list, first, last) -> ...  The items of a list as separate values. There is no \`table.unpack\`.
xpcall(f, handler) -> ok, ...  Calls \`f\` with no arguments, and passes its error through \`handler\`.
string.byte(s, first, last) -> ...  Byte values. Without a position it gives those of the whole string.
string.char(...) -> string  The string with these byte values.
string.find(s, pattern, start, plain) -> first, last, ...  Where a pattern matches, or nil. With \`plain\` true, \`-\` and \`.\` are ordinary characters.
string.format(format, ...) -> string  Uses Go's verbs. A wrong type is written into the result and raises nothing.
string.gmatch(s, pattern)  For a \`for\` loop: gives each match, or its captures.
string.len(s) -> number  The length in bytes.
string.lower(s) -> string  Also converts letters outside ASCII.
string.match(s, pattern, start) -> ...  The captures of the first match. A failed match gives no value, not nil, so put it in parentheses as an argument.
string.reverse(s) -> string  Reverses the bytes.
string.sub(s, first, last) -> string  The bytes from \`first\` to \`last\`. Negative positions count from the end.
string.upper(s) -> string  Also converts letters outside ASCII.
table.concat(list, separator, first, last) -> string  Joins strings and numbers. It fails beyond about 2,550 items.
table.getn(list) -> number  The same as \`#list\`.
table.insert(list, value)  Appends a value, and ignores nil. \`table.insert(list, position, value)\` inserts it.
table.maxn(list) -> number  The same as \`#list\`.
table.remove(list, position) -> value  Takes an item out, by default the last.
table.sort(list, less)  Sorts in place. Ties keep their order only in a list of up to 12 items.
math.abs(x) -> number  The size of \`x\`.
math.ceil(x) -> number  Rounds up.
math.floor(x) -> number  Rounds down. \`math.floor(a / b)\` divides whole numbers.
math.fmod(x, y) -> number  The remainder, with the sign of \`x\`.
math.huge  The largest finite number, not infinity.
math.log(x) -> number  The natural logarithm. A base is ignored.
math.max(x, ...) -> number  The largest argument. nil is an error.
math.min(x, ...) -> number  The smallest argument. nil is an error.
math.mod(x, y) -> number  The same as \`x % y\`.
math.modf(x) -> whole, fraction  Splits a number at its point.
math.pow(x, y) -> number  The same as \`x ^ y\`.
math.random(low, high) -> number  A result that depends on it changes on every sync.
math.sqrt(x) -> number  The square root.
os.date(format, time) -> string or table  \`"!%Y-%m-%dT%H:%M:%SZ"\` gives a Kubernetes timestamp. \`%T\` is not known.
os.time(date) -> number  Seconds since 1970, now or at a date. Fields given as strings are ignored.`

export const guides = new Map<string, Guide>([
  ...standard
    .trim()
    .split('\n')
    .map((line): [string, Guide] => {
      const [signature = '', description = ''] = line.split('  ')
      return [signature.replace(/\(.*/, ''), { signature, description }]
    }),
  ...Object.entries(kubeFunctions).map(([name, guide]): [string, Guide] => [
    `kube.${name}`,
    {
      signature: guide.signature,
      description: `${guide.description} Since Karmada ${guide.since}.`,
      parameters: guide.parameters.map(({ description }) => description),
    },
  ]),
])
