import { dequal } from 'dequal/lite'
import { useEffect } from 'react'
import { create } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import { type CallOptions, callOnChannel } from '../../worker/call.ts'
import type { Engine, Input, Method, Output } from '../../worker/engines.ts'
import type { View, WorkspaceOf } from '../../workspace/workspace.ts'
import { getOpen, getView, getWorkspace, useWorkspaceId, useWorkspaces } from './workspaces.ts'

export interface Answer<T> {
  /** The latest answer, which may be for an earlier input. */
  value?: T
  /** Why there is no value: the engine hung, failed or could not be loaded. */
  failure?: string
  /** Asks again, after a failure. */
  retry?: () => void
  /** Whether the input has changed since. */
  stale: boolean
}

interface Options extends CallOptions {
  /** Tells several questions to one method apart. */
  key?: string
  /** The answer is stale at once, but the question waits for this. */
  after?: () => Promise<unknown>
  /** How long a question in the background waits for the next key, in milliseconds. */
  pause?: number
}

interface Channel {
  question: { workspaceId: string | undefined; input: unknown }
  answer: Answer<unknown>
}

const TYPING_PAUSE_MS = 120
const unanswered: Answer<never> = { stale: true }

export const useChannels = create<Record<string, Channel>>(() => ({}))
const nameOf = (engine: string, method: string, key = ''): string => `${engine}.${method}.${key}`

/** Resolves once the first answer is in the page. */
export const firstAnswer: Promise<void> = new Promise((resolve) => {
  const stop = useChannels.subscribe((all) => {
    if (Object.values(all).every(({ answer }) => answer.stale)) return
    stop()
    setTimeout(resolve)
  })
})

/** Brings an answer up to date. The same question is not asked twice, and one in the background waits for a pause. */
export async function ask<E extends Engine, M extends Method<E>>(
  engine: E,
  method: M,
  input: Input<E, M>,
  options: Options = {},
): Promise<void> {
  const channel = nameOf(engine, method, options.key)
  const now = (): Channel | undefined => useChannels.getState()[channel]
  const question = { workspaceId: getOpen(getView())?.id, input }
  const isSameWorkspace = (): boolean => now()?.question.workspaceId === question.workspaceId
  if (dequal(now()?.question, question)) return
  useChannels.setState({
    [channel]: { question, answer: { ...(isSameWorkspace() && now()?.answer), stale: true } },
  })
  if (options.after) await options.after()
  if (options.background)
    await new Promise((resolve) => setTimeout(resolve, options.pause ?? TYPING_PAUSE_MS))
  if (now()?.question !== question) return
  const reply = await callOnChannel(channel, engine, method, input, options)
  if (reply.status === 'superseded' || !isSameWorkspace()) return
  const latest = now()?.question ?? question
  const retry = (): void => {
    if (now()?.question !== question) return
    useChannels.setState({ [channel]: { question: { ...question, input: undefined }, answer: unanswered } })
    void ask(engine, method, input, options)
  }
  const outcome = reply.status === 'done' ? { value: reply.value } : { failure: reply.message, retry }
  useChannels.setState({
    [channel]: { question: latest, answer: { ...outcome, stale: latest !== question } },
  })
}

/** Calls `listener` with a view's workspace while it is on screen: now, and at each change, before anything is drawn. */
export function whileShown<V extends View>(
  view: V,
  listener: (workspace: WorkspaceOf<V>) => unknown,
  ...alsoWatched: { subscribe(listener: () => void): unknown }[]
): void {
  const tell = (): void => void (getView() === view && getOpen(view) && listener(getWorkspace(view)))
  for (const store of [useWorkspaces, ...alsoWatched]) store.subscribe(tell)
  tell()
}

/** The answer to what was last asked under `key`. */
export const getAnswer = <E extends Engine, M extends Method<E>>(
  engine: E,
  method: M,
  key?: string,
): Answer<Output<E, M>> =>
  (useChannels.getState()[nameOf(engine, method, key)]?.answer ?? unanswered) as Answer<Output<E, M>>

export const useAnswer: typeof getAnswer = (engine, method, key) =>
  useChannels(() => getAnswer(engine, method, key))

export const useAnswers = <E extends Engine, M extends Method<E>, K extends string>(
  engine: E,
  method: M,
  keys: readonly K[],
): Record<K, Answer<Output<E, M>>> =>
  useChannels(
    useShallow(() => Object.fromEntries(keys.map((key) => [key, getAnswer(engine, method, key)]))),
  ) as Record<K, Answer<Output<E, M>>>

/** For a question that only one mounted component has, such as a dialog's. An undefined input is not asked. */
export function useEngine<E extends Engine, M extends Method<E>>(
  engine: E,
  method: M,
  input: Input<E, M> | undefined,
  options: Options = {},
): Answer<Output<E, M>> {
  const workspaceId = useWorkspaceId()
  const asked = useChannels((all) => all[nameOf(engine, method, options.key)]?.question)
  const answer = useAnswer(engine, method, options.key)
  useEffect(() => void (input !== undefined && ask(engine, method, input, options)))
  if (asked?.workspaceId !== workspaceId) return unanswered
  return dequal(asked?.input, input) ? answer : { ...answer, stale: true }
}
