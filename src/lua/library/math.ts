import type { Arguments, HostFunction, Library } from '../arguments.ts'
import { frexp, ldexp, modulo, olderModulo, power } from '../numbers.ts'
import { GoPanic, LuaError } from '../values.ts'

const unary =
  (compute: (x: number) => number): HostFunction =>
  (args) => [compute(args.number(1))]

const binary =
  (compute: (x: number, y: number) => number): HostFunction =>
  (args) => [compute(args.number(1), args.number(2))]

const extreme =
  (beats: (candidate: number, best: number) => boolean): HostFunction =>
  (args) => {
    if (args.count === 0) throw new LuaError('wrong number of arguments')
    const numbers = args.values.map((_, index) => args.number(index + 1))
    return [numbers.reduce((best, candidate) => (beats(candidate, best) ? candidate : best))]
  }

/** Each VM gives the same sequence, so that a result can be repeated. Karmada's differs on every run. */
function nextRandom({ host: { environment } }: Arguments): number {
  environment.randomState = (Math.imul(environment.randomState, 1664525) + 1013904223) >>> 0
  return environment.randomState / 2 ** 32
}

export const math: Library = {
  abs: unary(Math.abs),
  acos: unary(Math.acos),
  asin: unary(Math.asin),
  atan: unary(Math.atan),
  atan2: binary(Math.atan2),
  ceil: unary(Math.ceil),
  cos: unary(Math.cos),
  cosh: unary(Math.cosh),
  deg: unary((x) => (x * 180) / Math.PI),
  exp: unary(Math.exp),
  floor: unary(Math.floor),
  fmod: binary((x, y) => x % y),
  frexp: (args) => frexp(args.number(1)),
  ldexp: (args) => [ldexp(args.number(1), args.integer(2))],
  log: unary(Math.log),
  // Go's way, which is not exact for every power of ten.
  log10: unary((x) => Math.log(x) * Math.LOG10E),
  max: extreme((candidate, best) => candidate > best),
  min: extreme((candidate, best) => candidate < best),
  mod: (args) => binary(args.host.environment.dialect.isOlder ? olderModulo : modulo)(args),
  modf: (args) => [Math.trunc(args.number(1)), args.number(1) % 1],
  pow: binary(power),
  rad: unary((x) => (x * Math.PI) / 180),
  random(args) {
    if (args.count === 0) return [nextRandom(args)]
    const low = args.count === 1 ? 1 : args.integer(1)
    const high = args.integer(Math.min(args.count, 2))
    if (high < low) throw new GoPanic('invalid argument to Intn')
    return [low + Math.floor(nextRandom(args) * (high - low + 1))]
  },
  randomseed(args) {
    args.host.environment.randomState = args.integer(1) >>> 0
    return []
  },
  sin: unary(Math.sin),
  sinh: unary(Math.sinh),
  sqrt: unary(Math.sqrt),
  tan: unary(Math.tan),
  tanh: unary(Math.tanh),
}
