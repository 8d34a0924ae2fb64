/** A value as its author meant it, or a pt-BR message that says what was found and how to fix it. */
export type Parsed<T> = { ok: true; value: T } | { ok: false; code: string; message: string }

export function parsed<T>(value: T): Parsed<T> {
  return { ok: true, value }
}

/** `code` names the cause, so that an import can group like problems. */
export function refused(code: string, message: string): Parsed<never> {
  return { ok: false, code, message }
}
