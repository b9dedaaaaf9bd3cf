import { expect, test } from 'vitest'
import { exitStatus, unfinished, verdictOf } from './verdict.ts'

const gap = { id: 'document-unused', message: '' }
const verdict = (severities, notChecked = []) =>
  verdictOf({ findings: severities.map((severity) => ({ severity })), notChecked }, 'No conflict')

test.each([
  [[], [], 'ok', 'No conflict', [0, 0, 0]],
  [['info'], [], 'info', '1 note', [0, 0, 0]],
  [[], [gap], 'unchecked', 'No conflict, but 1 not checked', [0, 0, 1]],
  [['warning'], [gap], 'warning', '1 warning, 1 not checked', [0, 1, 1]],
  [['error', 'warning', 'error'], [], 'error', '2 errors, 1 warning', [1, 1, 1]],
  [[], [unfinished('')], 'unchecked', 'Did not finish: 1 not checked', [2, 2, 2]],
  [['warning'], [unfinished('')], 'warning', 'Did not finish: 1 warning, 1 not checked', [2, 1, 1]],
])('%j with %j is %s', (severities, gaps, tone, headline, statuses) => {
  const given = verdict(severities, gaps)
  expect(given).toMatchObject({ tone, headline })
  expect(['error', 'warning', 'unchecked'].map((failOn) => exitStatus(given, failOn))).toEqual(statuses)
})
