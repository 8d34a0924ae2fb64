import { forbidden } from '../../platform/http/errors.ts'

export interface User {
  id: number
  uuid: string
  email: string
  name: string
  institution: string | null
  must_change_password: boolean
  is_staff: boolean
  is_researcher: boolean
}

/** The signed-in person behind a request. */
export interface Actor extends User {
  sessionId: number
  /** Whose records this person works on as an owner: their own, and those of their work groups' members. */
  ownerIds: number[]
}

/** Being an administrator or a researcher makes nobody an owner. */
export function owns(actor: Actor, ownerId: number): boolean {
  return actor.ownerIds.includes(ownerId)
}

export function requireOwner(
  actor: Actor,
  ownerId: number,
  detail = 'Apenas o responsável pelo registro pode alterá-lo.',
): void {
  if (!owns(actor, ownerId)) throw forbidden(detail)
}
