import { AppError, isConnectionError } from '../../domain/app-error.ts'
import type { PasswordChange } from '../../domain/accounts/schemas.ts'
import type { Session, SignedIn } from './session.ts'

const UNKNOWN_OUTCOME =
  'O servidor não respondeu, e a senha pode ter sido alterada ou não. Tente novamente com os mesmos dados. Se a senha antiga for recusada depois, use a nova.'

/** Those who asked for a change and got no answer. To their next try, a server may say that the old password is wrong. */
const unanswered = new WeakSet<SignedIn>()

/** `send` makes the request. When its answer is lost, signing in with the new password tells whether it was applied. */
export async function changeOwnPassword(
  session: Pick<Session, 'current' | 'reauthenticate' | 'notePasswordChanged' | 'signOut'>,
  { old_password, new_password }: PasswordChange,
  send: () => Promise<unknown>,
): Promise<void> {
  const stay = session.current
  if (!stay) return
  try {
    await send()
  } catch (error) {
    if (isConnectionError(error)) unanswered.add(stay)
    const unclear =
      isConnectionError(error) ||
      (unanswered.has(stay) && error instanceof AppError && error.fields?.old_password)
    if (!unclear || new_password === old_password || session.current !== stay) throw error
    await session.reauthenticate(new_password).catch(() => {
      throw isConnectionError(error) ? error.withMessage(UNKNOWN_OUTCOME) : error
    })
    unanswered.delete(stay)
    return
  }
  unanswered.delete(stay)
  // The password has changed whatever happens now. If the server refuses the new one, the sign-in page is the way on.
  await session.reauthenticate(new_password).catch(async (error: unknown) => {
    if (session.current !== stay) return
    if (isConnectionError(error)) session.notePasswordChanged()
    else await session.signOut()
  })
}
