import { z } from 'zod'
import { municipalitiesOf } from '../../../domain/places/municipalities.ts'
import { parseUf, STATES } from '../../../domain/places/states.ts'
import { fold } from '../../../domain/text.ts'
import type { Feature } from '../../platform/http/feature.ts'
import { invalid } from '../../platform/http/errors.ts'
import { defineRoute } from '../../platform/http/route.ts'

const states = defineRoute({
  method: 'GET',
  path: '/api/locations/states/',
  summary: 'The 27 federative units',
  access: 'public',
  returns: z.array(z.object({ uf: z.string(), name: z.string(), code: z.string() })),
  handler: async () => STATES,
})

const municipalities = defineRoute({
  method: 'GET',
  path: '/api/locations/municipalities/',
  summary: 'The municipalities of one UF, or of all, with their IBGE codes',
  access: 'public',
  query: z.object({ state_uf: z.string().max(100).optional(), search: z.string().max(200).default('') }),
  returns: z.array(z.object({ name: z.string(), code: z.string(), uf: z.string() })),
  async handler({ query }) {
    const uf = query.state_uf === undefined ? undefined : parseUf(query.state_uf)
    if (uf && !uf.ok) throw invalid({ state_uf: [uf.message] })
    const places = uf ? municipalitiesOf(uf.value) : STATES.flatMap((state) => municipalitiesOf(state.uf))
    const key = fold(query.search)
    return key === '' ? places : places.filter(({ name }) => fold(name).includes(key))
  },
})

export const locationsFeature: Feature = { routes: [states, municipalities] }
