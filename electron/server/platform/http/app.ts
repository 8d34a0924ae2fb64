import type { AddressInfo } from 'node:net'
import { Server as TlsServer } from 'node:tls'
import multipart from '@fastify/multipart'
import Fastify, { type FastifyInstance } from 'fastify'
import { type Context, describeError } from '../context.ts'
import { drainOnClose } from './drain.ts'
import { asApiError, notFound } from './errors.ts'
import { jsonTexts } from './json-text.ts'

export interface HttpOptions {
  /** PEM. Without it the server speaks plain HTTP. */
  tls?: { cert: string; key: string }
  /** The addresses of the reverse proxies whose `X-Forwarded-*` headers are believed. */
  trustProxy?: string
}

export async function buildApp(ctx: Context, { tls, trustProxy }: HttpOptions): Promise<FastifyInstance> {
  const app = Fastify({
    ...(tls && { https: tls }),
    trustProxy: trustProxy ?? false,
    bodyLimit: 4 * 1024 * 1024,
    forceCloseConnections: 'idle',
  }) as FastifyInstance
  await app.register(multipart)
  drainOnClose(app, ctx.closing)

  // Clients send a JSON content type with no body on DELETE and on POSTs that take nothing.
  const parseJson = app.getDefaultJsonParser('error', 'error')
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (request, text: string, done) => {
    jsonTexts.set(request, text)
    if (text === '') done(null, undefined)
    else void parseJson(request, text, done)
  })
  app.addHook('onRequest', async (_request, reply) => {
    reply.header('cache-control', 'no-store').header('x-content-type-options', 'nosniff')
  })
  app.setNotFoundHandler(() => {
    throw notFound()
  })
  app.setErrorHandler((error, request, reply) => {
    const known = asApiError(error)
    if (!known) ctx.log.error(`${request.method} ${request.routeOptions.url ?? ''}: ${describeError(error)}`)
    reply.removeHeader('content-disposition').removeHeader('content-length').type('application/json')
    return known
      ? reply.code(known.status).headers(known.headers).send(known.body)
      : reply.code(500).send({ detail: 'Erro interno do servidor', code: 'error' })
  })
  return app
}

/** Port 0 takes any free one. */
export async function listen(
  app: FastifyInstance,
  host: string,
  wanted: number,
): Promise<{ url: string; port: number }> {
  await app.listen({ host, port: wanted })
  const { port } = app.server.address() as AddressInfo
  const scheme = app.server instanceof TlsServer ? 'https' : 'http'
  return { url: `${scheme}://${host.includes(':') ? `[${host}]` : host}:${port}`, port }
}
