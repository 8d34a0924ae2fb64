/** Work that a restart would lose. Each reason is a pt-BR phrase, such as 'importação em andamento'. */
export class BusyRegistry {
  readonly #holds = new Set<{ reason: string }>()
  readonly #listeners = new Set<() => void>()

  get reasons(): string[] {
    return [...new Set([...this.#holds].map((hold) => hold.reason))]
  }

  /** Returns the function that releases the hold. */
  hold(reason: string): () => void {
    const hold = { reason }
    this.#holds.add(hold)
    this.#announce()
    return () => {
      if (this.#holds.delete(hold)) this.#announce()
    }
  }

  async during<T>(reason: string, work: () => Promise<T>): Promise<T> {
    const release = this.hold(reason)
    try {
      return await work()
    } finally {
      release()
    }
  }

  onChange(listener: () => void): void {
    this.#listeners.add(listener)
  }

  #announce(): void {
    for (const listener of this.#listeners) listener()
  }
}
