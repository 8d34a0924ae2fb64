export interface Tokens {
  access: string
  refresh: string
}

export interface TokenStore {
  read(): Tokens | null
  /** `read` must return the new value at once, even if storing it takes longer. */
  write(tokens: Tokens | null): Promise<void> | void
}

export function memoryTokenStore(initial: Tokens | null = null): TokenStore {
  let held = initial
  return {
    read: () => held,
    write(tokens) {
      held = tokens
    },
  }
}
