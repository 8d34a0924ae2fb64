import { expect, test, vi } from 'vitest'
import { AppError, generalError } from '../../electron/domain/app-error.ts'
import { changeOwnPassword } from '../../electron/main/session/change-password.ts'

const CHANGE = { old_password: 'Temporaria#1', new_password: 'Definitiva#2' }
const TIMEOUT = generalError('TIMEOUT')
const REFUSED = generalError('AUTH_ERROR', 401)
const WRONG = new AppError('VALIDATION_ERROR', 'Senha atual incorreta', {
  status: 400,
  fields: { old_password: ['x'] },
})

/** Each answer is an error, or null for a success. */
const answering = (...answers) =>
  vi.fn(async () => {
    const error = answers.shift()
    if (error) throw error
  })

const sessionThat = (reauthenticate) => ({
  current: {},
  reauthenticate,
  notePasswordChanged: vi.fn(),
  signOut: vi.fn(),
})

test('a change that timed out is a success when the new password signs in', async () => {
  const session = sessionThat(answering(null))
  await changeOwnPassword(session, CHANGE, answering(TIMEOUT))
  expect(session.reauthenticate).toHaveBeenCalledWith(CHANGE.new_password)
})

test("while the outcome is unknown the person is told so, and a retry's 'wrong password' is not believed", async () => {
  const session = sessionThat(answering(TIMEOUT, null))
  await expect(changeOwnPassword(session, CHANGE, answering(TIMEOUT))).rejects.toThrow(
    'pode ter sido alterada',
  )
  await changeOwnPassword(session, CHANGE, answering(WRONG))
  expect(session.signOut).not.toHaveBeenCalled()
})

test('a wrong current password is otherwise reported, with no attempt to sign in', async () => {
  const session = sessionThat(answering())
  await expect(changeOwnPassword(session, CHANGE, answering(WRONG))).rejects.toBe(WRONG)
  expect(session.reauthenticate).not.toHaveBeenCalled()
})

test('after a confirmed change, silence keeps the person in, and a refusal signs them out', async () => {
  const session = sessionThat(answering(TIMEOUT, REFUSED))
  const calls = () => [session.notePasswordChanged, session.signOut].map(({ mock }) => mock.calls.length)
  await changeOwnPassword(session, CHANGE, answering(null))
  expect(calls()).toEqual([1, 0])
  await changeOwnPassword(session, CHANGE, answering(null))
  expect(calls()).toEqual([1, 1])
})
