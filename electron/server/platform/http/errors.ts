import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { joinMessages } from '../../../domain/text.ts'
import { isDatabaseAway } from '../db/failures.ts'
import { BackupFailure } from '../db/refusal.ts'
import { BusyError, errorCode } from '../db/store.ts'

/** A refusal, with the body that Django REST framework would send: `{detail}` or a map of fields. */
export class ApiError extends Error {
  readonly status: number
  readonly body: Record<string, unknown>
  readonly headers: Record<string, string>

  constructor(status: number, body: Record<string, unknown>, headers: Record<string, string> = {}) {
    super(
      typeof body.detail === 'string' ? body.detail : joinMessages(Object.values(body).flat().map(String)),
    )
    this.status = status
    this.body = body
    this.headers = headers
  }
}

export function invalid(errors: FieldErrors): ApiError {
  return new ApiError(400, errors)
}

export function badRequest(detail: string, code = 'invalid'): ApiError {
  return new ApiError(400, { detail, code })
}

export function unauthorised(
  detail = 'Sessão expirada. Faça login novamente.',
  code = 'token_not_valid',
): ApiError {
  return new ApiError(401, { detail, code }, { 'www-authenticate': 'Bearer' })
}

export function forbidden(
  detail = 'Você não tem permissão para executar essa ação.',
  code = 'permission_denied',
): ApiError {
  return new ApiError(403, { detail, code })
}

export function notFound(detail = 'Não encontrado.'): ApiError {
  return new ApiError(404, { detail, code: 'not_found' })
}

export function conflict(detail: string, code: string): ApiError {
  return new ApiError(409, { detail, code })
}

/** A save over a newer version. `current` is what is stored now, for the person to compare. */
export function staleVersion(current: unknown): ApiError {
  return new ApiError(409, {
    detail: 'Este registro foi alterado depois que você o abriu. Compare as duas versões antes de salvar.',
    code: 'stale_version',
    current,
  })
}

export function diskFull(): ApiError {
  return new ApiError(507, {
    detail: 'O disco do servidor está cheio. Nada foi gravado. Libere espaço e tente novamente.',
    code: 'disk_full',
  })
}

const DISK_FULL = /^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT|53100)$/
/** PostgreSQL's refusals of a NUL character and of a number out of range. */
const BAD_VALUE = /^(22021|22P05|22003)$/

const HTTP_FAULTS: Record<number, string> = {
  413: 'O conteúdo enviado é grande demais.',
  415: 'Tipo de conteúdo não aceito nesta chamada.',
}

/** What the client is told of any failure; null for one that is a fault of ours. */
export function asApiError(error: unknown): ApiError | null {
  if (error instanceof ApiError) return error
  if (error instanceof BackupFailure) return badRequest(error.message, 'backup_failed')
  if (error instanceof BusyError) {
    return new ApiError(503, { detail: 'Aguardando importação', code: 'busy' }, { 'retry-after': '1' })
  }
  const code = errorCode(error)
  if (DISK_FULL.test(code)) return diskFull()
  if (isDatabaseAway(error)) {
    return new ApiError(503, {
      detail: 'O banco de dados do servidor está fora do ar. Tente novamente em instantes.',
      code: 'database_unavailable',
    })
  }
  if (BAD_VALUE.test(code)) return badRequest('A solicitação contém um valor inválido.')
  const status = error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500
  if (status < 400 || status >= 500) return null
  return new ApiError(status, {
    detail: HTTP_FAULTS[status] ?? 'A solicitação está malformada.',
    code: 'parse_error',
  })
}
