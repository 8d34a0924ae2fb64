export type FieldErrors = Record<string, string[]>

/** A failure as plain data, which is the only form that survives a trip between processes. */
export interface ErrorData {
  /** Stable: the server's own `code` where it sent one, else one of ours. */
  code: string
  /** pt-BR, ready to show. */
  message: string
  /** The HTTP status, when a server answered. */
  status?: number
  fields?: FieldErrors
  /** On a version conflict, what the server holds now. */
  current?: unknown
  /** The JSON body of the refusal, for features whose errors carry more. */
  body?: unknown
}

/** A failure that a person can be told about. Anything else thrown is a fault, and is logged. */
export class AppError extends Error implements ErrorData {
  override readonly name = 'AppError'
  readonly code: string
  readonly status?: number
  readonly fields?: FieldErrors
  readonly current?: unknown
  readonly body?: unknown

  constructor(code: string, message: string, details: Omit<ErrorData, 'code' | 'message'> = {}) {
    super(message)
    this.code = code
    this.status = details.status
    this.fields = details.fields
    this.current = details.current
    this.body = details.body
  }

  withMessage(message: string): AppError {
    return new AppError(this.code, message, this)
  }

  toData(): ErrorData {
    const { code, message, status, fields, current, body } = this
    return { code, message, status, fields, current, body }
  }
}

export const GENERAL_ERRORS = {
  NETWORK_ERROR: 'Sem conexão com a internet. Verifique sua conexão e tente novamente.',
  AUTH_ERROR: 'Sessão expirada. Faça login novamente.',
  SERVER_UNREACHABLE:
    'Não foi possível conectar ao servidor. Verifique sua conexão ou tente novamente mais tarde.',
  TIMEOUT: 'O servidor demorou demais para responder. Tente novamente.',
  UNKNOWN_ERROR: 'Ocorreu um erro inesperado. Tente novamente.',
  REQUEST_ERROR: 'Ocorreu um erro na solicitação',
  INVALID_RESPONSE: 'Resposta inválida do backend',
  CANCELLED: 'Operação cancelada.',
  LOCKED: 'A sessão está bloqueada. Digite sua senha para continuar.',
} as const

export function generalError(code: keyof typeof GENERAL_ERRORS, status?: number): AppError {
  return new AppError(code, GENERAL_ERRORS[code], { status })
}

export function hasCode(error: unknown, ...codes: string[]): error is AppError {
  return error instanceof AppError && codes.includes(error.code)
}

export function hasStatus(error: unknown, ...statuses: number[]): error is AppError {
  return error instanceof AppError && error.status !== undefined && statuses.includes(error.status)
}

/** True when no answer came, so nothing is known about the request itself. */
export function isConnectionError(error: unknown): error is AppError {
  return hasCode(error, 'NETWORK_ERROR', 'SERVER_UNREACHABLE', 'TIMEOUT')
}

export function errorMessage(error: unknown, fallback: string = GENERAL_ERRORS.UNKNOWN_ERROR): string {
  return error instanceof AppError ? error.message : fallback
}
