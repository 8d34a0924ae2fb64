import { z } from 'zod'
import { AppError, GENERAL_ERRORS, generalError } from '../domain/app-error.ts'
import type { Reply } from './transport.ts'

const STALL_MS = 120_000

export function parseReply<S extends z.ZodType>(schema: S, body: unknown): z.output<S> {
  const parsed = schema.safeParse(body)
  if (parsed.success) return parsed.data
  const mismatches = parsed.error.issues.slice(0, 5).map((issue) => `${issue.path.join('.')}: ${issue.code}`)
  throw new AppError('INVALID_RESPONSE', GENERAL_ERRORS.INVALID_RESPONSE, { body: { mismatches } })
}

/** A list, whether the server sends a bare array or `{results}`. */
export function listOf<S extends z.ZodType>(item: S) {
  const paged = z.object({ results: z.array(z.unknown()) })
  return z.preprocess((body) => paged.safeParse(body).data?.results ?? body, z.array(item))
}

const linkedSchema = z.object({ next: z.string().min(1) })

export function hasNextPage(body: unknown): boolean {
  return linkedSchema.safeParse(body).success
}

export interface Download {
  /** Fails with an `AppError` if the transfer is cut, stalls or is cancelled. */
  stream: AsyncIterable<Uint8Array>
  contentType: string
  fileName: string | null
  size: number | null
  header(name: string): string | undefined
}

function fileNameOf(disposition = ''): string | null {
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1]
  const name = encoded
    ? new URLSearchParams(`name=${encoded.replaceAll('+', '%2B')}`).get('name')
    : /filename="?([^";]+)/i.exec(disposition)?.[1]
  return name?.split(/[\\/]/).pop() || null
}

async function* chunksOf(stream: ReadableStream<Uint8Array>, signal?: AbortSignal) {
  const reader = stream.getReader()
  const stop = () => void reader.cancel().catch(() => undefined)
  let stalled = false
  signal?.addEventListener('abort', stop)
  try {
    while (!signal?.aborted) {
      const timer = setTimeout(() => {
        stalled = true
        stop()
      }, STALL_MS)
      const { done, value } = await reader.read().finally(() => clearTimeout(timer))
      if (done) break
      yield value
    }
  } catch {
    if (!signal?.aborted)
      throw new AppError('SERVER_UNREACHABLE', 'A conexão com o servidor caiu durante a transferência.')
  } finally {
    signal?.removeEventListener('abort', stop)
    stop()
  }
  if (signal?.aborted) throw generalError('CANCELLED')
  if (stalled) throw generalError('TIMEOUT')
}

export function toDownload({ stream, header }: Reply, signal?: AbortSignal): Download {
  if (!stream) throw generalError('INVALID_RESPONSE')
  return {
    stream: chunksOf(stream, signal),
    contentType: header('content-type') ?? '',
    fileName: fileNameOf(header('content-disposition')),
    size: Number(header('content-length')) || null,
    header,
  }
}

/** Reads a download into memory. It stops just past `maxBytes`, so the caller can tell that it was too large. */
export async function readDownload({ stream }: Download, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of stream) {
    chunks.push(chunk)
    if ((size += chunk.length) > maxBytes) break
  }
  return Buffer.concat(chunks)
}
