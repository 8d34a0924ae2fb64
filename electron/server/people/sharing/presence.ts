import type { Workstation } from '../../../domain/sharing/status.ts'

/** An open app calls at least twice in this long. */
const CONNECTED_MS = 45_000
const MAX_COMPUTERS = 200

type Caller = Omit<Workstation, 'people'>

interface Seen extends Caller {
  at: number
  people: Map<number, { name: string; at: number }>
}

const keyOf = ({ address, computer }: Caller) => `${address} ${computer}`

/** Who is connected, told from their calls. It is kept in memory, so that an idle workstation costs no write. */
export class Presence {
  readonly #computers = new Map<string, Seen>()

  note(caller: Caller, person: { id: number; name: string } | null, now = Date.now()): void {
    this.#forgetSilent(now)
    const known = this.#computers.get(keyOf(caller))
    if (!known && !person && this.#computers.size >= MAX_COMPUTERS) return
    const people: Seen['people'] = known?.people ?? new Map()
    // A locked screen calls with no token, so its person stays until they sign out or another one calls.
    if (person) {
      for (const [id, { at }] of people) if (now - at > CONNECTED_MS) people.delete(id)
      people.set(person.id, { name: person.name, at: now })
    }
    this.#computers.set(keyOf(caller), { ...caller, at: now, people })
  }

  noteSignOut(caller: Caller): void {
    this.#computers.get(keyOf(caller))?.people.clear()
  }

  connected(now = Date.now()): Workstation[] {
    this.#forgetSilent(now)
    return [...this.#computers.values()]
      .map(({ computer, address, version, people }) => ({
        computer,
        address,
        version,
        people: [...people.values()].map(({ name }) => name),
      }))
      .sort((a, b) => a.computer.localeCompare(b.computer, 'pt-BR', { numeric: true }))
  }

  #forgetSilent(now: number): void {
    for (const [key, { at }] of this.#computers) if (now - at > CONNECTED_MS) this.#computers.delete(key)
  }
}
