import { Fragment, type ReactNode, useState } from 'react'
import type { Column } from '../../../views/placement/review.ts'
import { readOnly } from '../../store/environment.ts'
import { setWeight } from '../state.ts'

function WeightField({ name, weight, least, most }: Column): ReactNode {
  // What is being typed may be no weight yet, and the YAML follows a moment later.
  const [typed, setTyped] = useState<string>()
  return (
    <input
      type="number"
      className="field"
      aria-label={`Weight of ${name}`}
      title={`A whole number from ${least} to ${most}. 0 switches it off.`}
      required
      min={least}
      max={most}
      value={typed ?? weight}
      onChange={({ target }) => {
        setTyped(target.value)
        if (target.validity.valid) setWeight(name, target.valueAsNumber)
      }}
      onBlur={() => setTyped(undefined)}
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
