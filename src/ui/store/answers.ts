import { dequal } from 'dequal/lite'
import { useEffect } from 'react'
import { create } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import { type CallOptions, call } from '../../worker/call.ts'
import type { Engine, Input, Method, Output } from '../../worker/engines.ts'
import type { View, WorkspaceOf } from '../../workspace/workspace.ts'
import { getOpen, getView, getWorkspace, useWorkspaceId, useWorkspaces } from './workspaces.ts'

export interface Answer<T> {
  /** The latest answer, which may be for an earlier input. */
  value?: T
  /** Why there is no value: the engine hung, failed or could not be loaded. */
  failure?: string
  /** Whether the input has changed since. */
  stale: boolean
}

/** `key` tells several questions to one method apart. A background question waits for a pause in typing. */
type Options = Omit<CallOptions, 'channel'> & { key?: string }

interface Channel {
  question: { workspaceId: string | undefined; input: unknown }
  answer: Answer<unknown>
}

const TYPING_PAUSE_MS = 120
const unanswered: Answer<never> = { stale: true }

export const useChannels = create<Record<string, Channel>>(() => ({}))
const nameOf = (engine: string, method: string, key = ''): string => `${engine}.${method}.${key}`

const useFirst = create(() => ({ answered: false }))

/** Whether any engine has answered yet. */
export const useAnswered = (): boolean => useFirst().answered

/** Brings an answer up to date. The same question is not asked twice. */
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
  if (options.background) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS))
  if (now()?.question !== question) return
  const reply = await call(engine, method, input, { ...options, channel })
  if (reply.status === 'superseded' || !isSameWorkspace()) return
  const latest = now()?.question ?? question
  const outcome = reply.status === 'done' ? { value: reply.value } : { failure: reply.message }
  useChannels.setState({
    [channel]: { question: latest, answer: { ...outcome, stale: latest !== question } },
  })
  if (!useFirst.getState().answered) useFirst.setState({ answered: true })
}

/** Calls `listener` with a view's workspace while it is on screen: now, and at each change, before anything is drawn. */
export function whileShown<V extends View>(view: V, listener: (workspace: WorkspaceOf<V>) => unknown): void {
  const tell = (): void => void (getView() === view && getOpen(view) && listener(getWorkspace(view)))
  useWorkspaces.subscribe(tell)
  tell()
}

const answerIn = (channels: Record<string, Channel>, name: string): Answer<unknown> =>
  channels[name]?.answer ?? unanswered

/** The answer to what was last asked under `key`. */
export const useAnswer = <E extends Engine, M extends Method<E>>(
  engine: E,
  method: M,
  key?: string,
): Answer<Output<E, M>> =>
  useChannels((channels) => answerIn(channels, nameOf(engine, method, key))) as Answer<Output<E, M>>

export const useAnswers = <E extends Engine, M extends Method<E>, K extends string>(
  engine: E,
  method: M,
  keys: readonly K[],
): Record<K, Answer<Output<E, M>>> =>
  useChannels(
    useShallow((channels) =>
      Object.fromEntries(keys.map((key) => [key, answerIn(channels, nameOf(engine, method, key))])),
    ),
  ) as Record<K, Answer<Output<E, M>>>

/** For questions that only a mounted component has, such as a dialog's. An undefined input is not asked. */
export function useEngineEach<E extends Engine, M extends Method<E>, K extends string>(
  engine: E,
  method: M,
  inputs: Record<K, Input<E, M> | undefined>,
  { background, first }: { background?: boolean; first?: string } = {},
): Record<K, Answer<Output<E, M>>> {
  const workspaceId = useWorkspaceId()
  const keys = Object.keys(inputs) as K[]
  const channels = useChannels(useShallow((all) => keys.map((key) => all[nameOf(engine, method, key)])))
  useEffect(() => {
    for (const [key, input] of Object.entries<Input<E, M> | undefined>(inputs)) {
      if (input !== undefined) void ask(engine, method, input, { key, background, urgent: key === first })
    }
  }, [engine, method, inputs, background, first])
  const answers = keys.map((key, index) => {
    const { question, answer } = channels[index] ?? {}
    if (!question || question.workspaceId !== workspaceId) return [key, unanswered]
    return [key, dequal(question.input, inputs[key]) ? answer : { ...answer, stale: true }]
  })
  return Object.fromEntries(answers)
}

export const useEngine = <E extends Engine, M extends Method<E>>(
  engine: E,
  method: M,
  input: Input<E, M> | undefined,
  { key = '', background, urgent }: Options = {},
): Answer<Output<E, M>> =>
  useEngineEach(engine, method, { [key]: input }, { background, first: urgent ? key : undefined })[key] ??
  unanswered
