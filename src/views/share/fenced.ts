/** A titled block of Markdown, or nothing for a blank text. No run of backticks in the text can close its fence. */
export function fenced(title: string, text: string, language = 'yaml'): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return text.trim() && `**${title}**\n\n${fence}${language}\n${text.trimEnd()}\n${fence}\n\n`
}
