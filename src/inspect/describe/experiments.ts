import { getIn, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import { laggingMember, memberOnOlderTemplate } from '../../resource/members.ts'
import type { Trial } from '../search/input.ts'
import { fullInput, inputFor } from '../search/starts.ts'
import type { Observation } from './combinations.ts'
import { differingMembers, wholeMember } from './members.ts'
import type { Script } from './row.ts'

export const resultOf = ({ run }: Trial): Json | undefined => run.results?.aggregatedStatus
export const valueAt = (trial: Trial, path: Path): Json | undefined =>
  getIn(resultOf(trial), path) ?? undefined

/** A fleet's run, with the run of each of its members alone. */
export interface Fleet {
  together: Trial
  alone: Trial[]
}

/** The runs of AggregateStatus from which its table is read. */
export class Experiments {
  readonly fleets: Fleet[]
  readonly members: JsonObject[]
  readonly whole: JsonObject
  /** One member with an empty status, fleets with one member behind, and a template that has a status already. */
  readonly blank: Trial
  readonly behind: Trial[]
  readonly again: Trial
  readonly #script: Script
  readonly #template: JsonObject
  readonly #alone = new Map<string, Trial>()

  constructor(script: Script) {
    this.#script = script
    this.whole = wholeMember(script)
    this.members = differingMembers(script)
    const { status, ...template } = fullInput(script.subject, 'AggregateStatus').args.desired ?? {}
    this.#template = status === undefined ? template : { ...template, status: {} }
    const count = this.members.length
    const lineUps = this.members.flatMap((_, i) => [
      [i, i + 1],
      [i + 1, i],
      [i + 3, i],
      [i, i + 3],
      [i, i + 5, i + 2],
    ])
    this.fleets = lineUps
      .map((each) => this.#fleet(each.map((i) => i % count)))
      .filter(({ together, alone }) => [together, ...alone].every(resultOf))
    this.blank = this.run([{ ...this.whole, status: {} }])
    const late = [laggingMember(this.whole), memberOnOlderTemplate(this.whole)]
    this.behind = late.flatMap((member) => [this.run([member, this.whole]), this.run([this.whole, member])])
    this.again = this.run(this.members.slice(0, 2), { ...template, status: this.members[2]?.status ?? {} })
  }

  run(members: JsonObject[], desired = this.#template, firstNumber = 1): Trial {
    const input = inputFor(this.#script.subject, 'AggregateStatus', this.whole, members)
    const items = input.args.items?.map((item, index) => ({
      ...item,
      clusterName: `member${firstNumber + index}`,
    }))
    return this.#script.run({ ...input, args: { desired, items } })
  }

  observe(path: Path): Observation[] {
    return this.fleets.map(({ together, alone }) => ({
      together: valueAt(together, path),
      alone: alone.map((trial) => valueAt(trial, path)),
    }))
  }

  #fleet(indexes: number[]): Fleet {
    const members = indexes.map((index) => this.members[index] as JsonObject)
    const alone = members.map((member, place) => {
      const key = `${indexes[place]} ${place}`
      if (!this.#alone.has(key)) this.#alone.set(key, this.run([member], undefined, place + 1))
      return this.#alone.get(key) as Trial
    })
    return { together: this.run(members), alone }
  }
}
