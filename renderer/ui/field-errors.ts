import { AppError } from '../../electron/domain/app-error.ts'
import { joinMessages } from '../../electron/domain/text.ts'

/** A refusal's messages by field, as `form.setErrors` takes them. */
export function fieldErrors(error: unknown): Record<string, string> {
  const fields = error instanceof AppError ? (error.fields ?? {}) : {}
  return Object.fromEntries(Object.entries(fields).map(([name, messages]) => [name, joinMessages(messages)]))
}
