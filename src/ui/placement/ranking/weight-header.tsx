import { Fragment, type ReactNode, useState } from 'react'
import type { Column } from '../../../views/placement/review.ts'
import { readOnly } from '../../store/environment.ts'
import { notify } from '../../store/notices.ts'
import { setWeight } from '../state.ts'

function WeightField({ name, weight, least, most }: Column): ReactNode {
  // Digits wait for Enter or for the focus to leave: the 1 of an unfinished 15 is no weight that anyone meant.
  const [typed, setTyped] = useState<{ text: string; over: number }>()
  const range = `a whole number from ${least} to ${most}`

  function commit({ validity, valueAsNumber }: HTMLInputElement): void {
    if (validity.valid) {
      setWeight(name, valueAsNumber)
      return
    }
    setTyped(undefined)
    notify({
      topic: 'change',
      severity: 'warning',
      message: `The weight of ${name} must be ${range}. It stays ${weight}.`,
    })
  }

  const pending = typed?.over === weight ? typed.text : undefined
  if (typed && pending === undefined) setTyped(undefined)
  return (
    <input
      type="number"
      className="field"
      aria-label={`Weight of ${name}`}
      title={`Type ${range} and press Enter. 0 switches it off.`}
      required
      min={least}
      max={most}
      value={pending ?? weight}
      onChange={({ target, nativeEvent }) => {
        setTyped({ text: target.value, over: weight })
        const isTyping = /^(insertText|insertFrom|insertComp|delete)/.test(
          (nativeEvent as InputEvent).inputType ?? '',
        )
        if (!isTyping) commit(target)
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Enter') commit(currentTarget)
        if (key === 'Escape') setTyped(undefined)
      }}
      onBlur={({ target }) => pending !== undefined && commit(target)}
    />
  )
}

export function WeightHeader({ column, series }: { column: Column; series: string }): ReactNode {
  return (
    <th scope="col" className="placement-prioritizer">
      <span className="placement-prioritizer-name">
        {column.name.split(/(?<=\/|Allocatable)/).map((part, index) => (
          <Fragment key={index}>
            {part}
            <wbr />
          </Fragment>
        ))}
        {column.isImplicit && <span className="placement-tag">unasked</span>}
      </span>
      <span className="placement-weight">
        <span className={`placement-swatch ${series}`} />
        <span aria-hidden={!readOnly}>weight</span>
        {readOnly ? column.weight : <WeightField {...column} />}
      </span>
    </th>
  )
}
