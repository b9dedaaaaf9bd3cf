import { memo, type ReactNode } from 'react'
import { usePaged } from '../paged.tsx'
import { highlight, type Language } from './highlight.tsx'

const DEEPEST_WRAP = 16

/** A line that wraps continues further in than it began, so that the structure still shows. */
export const CodeLine = memo(function CodeLine({
  text,
  language,
}: {
  text: string
  language?: Language
}): ReactNode {
  const hang = Math.min(text.length - text.trimStart().length + 2, DEEPEST_WRAP)
  return (
    <span style={{ display: 'block', paddingLeft: `${hang}ch`, textIndent: `-${hang}ch` }}>
      {highlight(text, language)}
      {'\n'}
    </span>
  )
})

export function CodeBlock({ text, language }: { text: string; language?: Language }): ReactNode {
  const { shown, more } = usePaged(text.replace(/\n$/, '').split('\n'), 400)
  return (
    <>
      <pre className="code">
        {shown.map((line, index) => (
          <CodeLine key={index} text={line} language={language} />
        ))}
      </pre>
      {more}
    </>
  )
}
