// Stands in for fengari-web in the site. That is one prebuilt file, with a compiler, a standard library and a
// bridge to JavaScript, of which Rulepad uses none. This is the part that it does use.
// @ts-expect-error fengari has no types. lua/runtime/fengari-web.d.ts describes this object.
import lua from 'fengari/src/lua.js'

export default { lua }
