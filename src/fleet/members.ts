import type { Member } from '../karmada/model.ts'

export const MAX_MEMBERS = 200

export function withNewMember(members: readonly Member[]): Member[] {
  const taken = new Set(members.map(({ name }) => name))
  let number = 1
  while (taken.has(`member${number}`)) number++
  return [...members, { name: `member${number}`, state: 'healthy' }]
}

export const defaultMembers: Member[] = [
  { name: 'member1', state: 'healthy' },
  { name: 'member2', state: 'healthy' },
  { name: 'member3', state: 'healthy' },
]

/** Members with a count of their own keep it. The others share what is left; the first ones take the remainder. */
export function splitReplicas(total: number, members: readonly Member[]): number[] {
  const assigned = members.reduce((sum, { replicas = 0 }) => sum + replicas, 0)
  const left = Math.max(total - assigned, 0)
  const sharers = members.filter(({ replicas }) => replicas === undefined).length
  let served = 0
  return members.map(
    ({ replicas }) => replicas ?? Math.floor(left / sharers) + (served++ < left % sharers ? 1 : 0),
  )
}
