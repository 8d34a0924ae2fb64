import { hostname } from 'node:os'
import type { FastifyRequest } from 'fastify'
import {
  isOlder,
  OWN_VERSIONS,
  UPDATE_NEEDED,
  updateThisComputer,
  VERSION_HEADER,
} from '../../../domain/sharing/versions.ts'
import { ApiError, forbidden } from '../../platform/http/errors.ts'

export function appVersionOf({ headers }: Pick<FastifyRequest, 'headers'>): string | null {
  return /^\d+\.\d+\.\d+[\w.+-]{0,30}$/.exec(String(headers[VERSION_HEADER]))?.[0] ?? null
}

/** A script names no version, and is let through. */
export function requireKnownVersion(request: FastifyRequest): void {
  const version = appVersionOf(request)
  if (!version || !isOlder(version, OWN_VERSIONS.oldest_version)) return
  const detail = updateThisComputer(version, { ...OWN_VERSIONS, computer: hostname() })
  throw new ApiError(426, { detail, code: UPDATE_NEEDED })
}

export function onlyLocal(): ApiError {
  return forbidden(`Isto só pode ser feito no computador que guarda os dados, ${hostname()}.`, 'local_only')
}
