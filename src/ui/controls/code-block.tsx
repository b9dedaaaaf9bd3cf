import { memo, type ReactNode } from 'react'
import { highlight, type Language } from './highlight.tsx'
import { usePaged } from './paged.tsx'

const Line = memo(function Line({ text, language }: { text: string; language?: Language }): ReactNode {
  return (
    <>
      {highlight(text, language)}
      {'\n'}
    </>
  )
})

export function CodeBlock({ text, language }: { text: string; language?: Language }): ReactNode {
  const { shown, more } = usePaged(text.replace(/\n$/, '').split('\n'), 400)
  return (
    <>
      <pre className="code">
        {shown.map((line, index) => (
          <Line key={index} text={line} language={language} />
        ))}
      </pre>
      {more}
    </>
  )
}
