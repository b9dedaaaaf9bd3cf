import { dequal } from 'dequal/lite'
import { useEffect } from 'react'
import { create } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import { type CallOptions, call } from '../../worker/call.ts'
import type { Engine, Input, Method, Output } from '../../worker/engines.ts'
import type { Settled } from '../../worker/protocol.ts'
import { useWorkspaceId } from './workspaces.ts'

export interface Answer<T> {
  /** The latest answer, which may be for an earlier input. */
  value?: T
  /** Why there is no value: the engine hung, failed or could not be loaded. */
  failure?: string
  /** Whether the input has changed since. */
  stale: boolean
}

/** An answer remembers the question it was for, so no action has to mark it stale. */
interface Question {
  workspaceId: string | undefined
  input: unknown
}

interface Options {
  /** Uses the second Worker, after a pause in typing. */
  background?: boolean
  /** The key whose question goes first. */
  first?: string
}

const TYPING_PAUSE_MS = 120

const useAnswers = create<Record<string, Question & { outcome: Settled<unknown> }>>(() => ({}))
const asked = new Map<string, Question>()

async function ask<E extends Engine, M extends Method<E>>(
  engine: E,
  method: M,
  question: Question & { input: Input<E, M> },
  options: CallOptions & { channel: string },
): Promise<void> {
  const { channel } = options
  if (dequal(asked.get(channel), question)) return
  asked.set(channel, question)
  if (options.background) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS))
  if (asked.get(channel) !== question) return
  const outcome = await call(engine, method, question.input, options)
  if (outcome.status !== 'superseded') useAnswers.setState({ [channel]: { ...question, outcome } })
}

/**
 * Keeps one answer per key up to date with its input; an undefined input is not asked.
 * Components that ask the same question share one call.
 */
export function useEngineEach<E extends Engine, M extends Method<E>, K extends string>(
  engine: E,
  method: M,
  inputs: Record<K, Input<E, M> | undefined>,
  { background, first }: Options = {},
): Record<K, Answer<Output<E, M>>> {
  const workspaceId = useWorkspaceId()
  const keys = Object.keys(inputs) as K[]
  const channelOf = (key: K): string => `${engine}.${method}.${key}`
  const known = useAnswers(useShallow((answers) => keys.map((key) => answers[channelOf(key)])))

  useEffect(() => {
    for (const key of keys) {
      const input = inputs[key]
      const options = { channel: channelOf(key), background, urgent: key === first }
      if (input !== undefined) void ask(engine, method, { workspaceId, input }, options)
    }
  })

  const answerTo = (key: K, index: number): Answer<unknown> => {
    const answer = known[index]
    if (!answer || answer.workspaceId !== workspaceId) return { stale: true }
    const stale = !dequal(answer.input, inputs[key])
    const { outcome } = answer
    return outcome.status === 'done' ? { value: outcome.value, stale } : { failure: outcome.message, stale }
  }
  const answers = Object.fromEntries(keys.map((key, index) => [key, answerTo(key, index)]))
  return answers as Record<K, Answer<Output<E, M>>>
}

export const useEngine = <E extends Engine, M extends Method<E>>(
  engine: E,
  method: M,
  input: Input<E, M> | undefined,
  { background, urgent }: Pick<CallOptions, 'background' | 'urgent'> = {},
): Answer<Output<E, M>> =>
  useEngineEach(engine, method, { only: input }, { background, first: urgent ? 'only' : undefined }).only

/** Whether any engine has answered yet. */
export const useAnswered = (): boolean => useAnswers((answers) => Object.keys(answers).length > 0)
