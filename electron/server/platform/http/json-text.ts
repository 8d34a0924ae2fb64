import type { FastifyRequest } from 'fastify'

/** Each JSON body as it came, for a route that stores a large one and need not serialise it again. */
export const jsonTexts = new WeakMap<FastifyRequest, string>()
