import { z } from 'zod'

const text = z.string().catch('')
const flag = z.boolean().catch(false)

/** The signed-in person. Lenient, because a base server promises only a few of these fields. */
export const sessionUserSchema = z.object({
  id: z.number().nullable().catch(null),
  uuid: text,
  name: text,
  first_name: text,
  username: text,
  email: text,
  institution: text,
  must_change_password: flag,
  is_staff: flag,
  profile: z.object({ is_researcher: flag }).catch({ is_researcher: false }),
})

export type SessionUser = z.infer<typeof sessionUserSchema>

export function displayName(user: SessionUser): string {
  return user.name || user.first_name || user.email || 'Usuário'
}

/** The first letters of a name's first and last words, leaving out a remark in brackets and an address's domain. */
export function initialsOf(name: string): string {
  const words = name.replace(/\(.*?\)|@.*/g, '').match(/\p{L}[\p{L}\p{M}]*/gu) ?? []
  const [first, ...rest] = words.map(([letter]) => letter)
  return `${first ?? ''}${rest.at(-1) ?? ''}`.toUpperCase()
}

/** What tells one person from another on a server. An address can pass to someone else; a UUID cannot. */
export function userKey(user: SessionUser): string {
  return user.uuid || user.email.toLowerCase()
}

/** The user as the API sends it. */
export const userReplySchema = z.object({
  id: z.number(),
  uuid: z.string(),
  name: z.string(),
  first_name: z.string(),
  username: z.string(),
  email: z.string(),
  institution: z.string().nullable(),
  must_change_password: z.boolean(),
  is_staff: z.boolean(),
  profile: z.object({ is_researcher: z.boolean() }),
})
