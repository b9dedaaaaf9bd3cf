import wasmUrl from '@johnnymorganz/stylua/stylua_lib_bg.wasm?url'
import init, {
  Config,
  formatCode,
  IndentType,
  LuaVersion,
  OutputVerification,
} from '@johnnymorganz/stylua/web'
import { withSilencesRepeated } from '../../inspect/silence.ts'
import { parse } from '../../lua/syntax/parse.ts'

/** Leaves room for the indentation of a script in its YAML file. */
const COLUMNS = 100

export async function formatScript(script: string): Promise<{ text: string } | { problem: string }> {
  const { error } = parse(script)
  if (error) return { problem: `Mend the error on line ${error.line} first.` }
  await init({ module_or_path: wasmUrl })
  const config = Config.new()
  config.syntax = LuaVersion.Lua52
  config.indent_type = IndentType.Spaces
  config.indent_width = 2
  config.column_width = COLUMNS
  try {
    return { text: formatCode(withSilencesRepeated(script), config, undefined, OutputVerification.Full) }
  } catch (refusal) {
    return { problem: `StyLua cannot read it: ${String(refusal).slice(0, 200)}` }
  }
}
