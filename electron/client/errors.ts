import { z } from 'zod'
import { AppError, GENERAL_ERRORS, generalError, type FieldErrors } from '../domain/app-error.ts'

const objectSchema = z.record(z.string(), z.unknown())
const NOT_FIELDS = new Set(['detail', 'error', 'message', 'code', 'current'])
const STATUS_CODES: Record<number, string> = {
  400: 'VALIDATION_ERROR',
  401: 'AUTH_ERROR',
  403: 'FORBIDDEN',
  404: 'NOT_FOUND',
  409: 'CONFLICT',
  413: 'FILE_TOO_LARGE',
  429: 'TOO_MANY_REQUESTS',
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== ''
}

/** Flattens a field map; a nested one gives dotted names, such as `colecao.status`. */
function collectFields(value: unknown, name: string, fields: FieldErrors): void {
  if (isText(value)) (fields[name] ??= []).push(value)
  else if (Array.isArray(value))
    value.forEach((item, index) => collectFields(item, isText(item) ? name : `${name}.${index}`, fields))
  else
    for (const [key, inner] of Object.entries(objectSchema.safeParse(value).data ?? {}))
      collectFields(inner, `${name}.${key}`, fields)
}

/** Reads a refusal, which may be `{detail}`, a field map, a list of messages or a page of HTML. */
export function responseError(status: number, body: unknown): AppError {
  const object = objectSchema.safeParse(body).data
  const fields: FieldErrors = {}
  for (const [name, value] of Object.entries(object ?? {}))
    if (!NOT_FIELDS.has(name) || (Array.isArray(value) && name !== 'current'))
      collectFields(value, name, fields)

  const fieldLines = Object.entries(fields).map(([name, [first]]) =>
    name === 'non_field_errors' ? first : `${name}: ${first}`,
  )
  const listed = Array.isArray(body) ? body.filter(isText) : []
  const message =
    [object?.detail, object?.error, object?.message, [...listed, ...fieldLines].join('\n')].find(isText) ??
    GENERAL_ERRORS.REQUEST_ERROR
  const code = isText(object?.code)
    ? object.code
    : (STATUS_CODES[status] ?? (status >= 500 ? 'SERVER_ERROR' : 'REQUEST_ERROR'))

  return new AppError(code, message, {
    status,
    fields: fieldLines.length > 0 ? fields : undefined,
    current: object?.current,
    body: object,
  })
}

function causesOf(error: unknown, depth = 4): string {
  if (!(error instanceof Error) || depth === 0) return ''
  return `${error.message} ${'code' in error ? String(error.code) : ''} ${causesOf(error.cause, depth - 1)}`
}

/** The message with which a fetch rejects when a proxy wants a password that it lacks. */
export const PROXY_NEEDS_PASSWORD = 'ERR_PROXY_AUTH_REQUESTED'

/** Explains a request that got no answer. The original holds the token and the body, so it is never kept. */
export function transportError(error: unknown): AppError {
  const causes = causesOf(error)
  if (causes.includes(PROXY_NEEDS_PASSWORD))
    return new AppError(
      'SERVER_UNREACHABLE',
      'O proxy da rede pede usuário e senha. Informe-os e tente de novo.',
    )
  if (/ERR_(PROXY|TUNNEL)_CONNECTION_FAILED/.test(causes))
    return new AppError(
      'SERVER_UNREACHABLE',
      'O proxy da rede não respondeu, ou não deixou chegar ao servidor. Confira o endereço, ou fale com a equipe de TI.',
    )
  if (/CERT|SSL|TLS|UNABLE_TO_VERIFY/.test(causes))
    return new AppError(
      'CERTIFICATE_ERROR',
      'Não foi possível estabelecer uma conexão segura: o servidor não usa HTTPS ou este computador não confia no certificado dele.',
    )
  if (/redirect/i.test(causes))
    return new AppError(
      'REDIRECTED',
      'O servidor redirecionou para outro endereço. Informe o endereço final nas configurações.',
    )
  return generalError('SERVER_UNREACHABLE')
}

/** Rewords a call's failure and keeps its code, status and fields: `promise.catch(reword(…))`. */
export function reword(message: (error: AppError) => string | undefined): (error: unknown) => never {
  return (error) => {
    throw error instanceof AppError ? error.withMessage(message(error) ?? error.message) : error
  }
}

/** Says what failed and then, where the server told, why. A conflict already says both. */
export function failure(what: string) {
  return reword(({ message, status }) => {
    if (status === 409) return undefined
    if (message === GENERAL_ERRORS.REQUEST_ERROR) return what
    return `${what}${what.endsWith('.') ? '' : ':'} ${message}`
  })
}
