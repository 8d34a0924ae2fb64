import type { Item } from './schemas.ts'

type Member = Item<'member'>

const SEATS = [
  ['coordinator', 1],
  ['advisor', 7],
  ['consultant', 1],
] as const

export interface Seat {
  role: Member['role']
  member?: Member
}

/** The nine seats by role, filled with the members that are named. A role with more members gets more seats. */
export function councilSeats(members: Member[]): Seat[] {
  return SEATS.flatMap(([role, seats]) => {
    const named = members.filter((member) => member.role === role)
    return Array.from({ length: Math.max(seats, named.length) }, (_, index) => ({
      role,
      member: named[index],
    }))
  })
}
