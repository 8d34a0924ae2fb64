import { municipalitiesOf } from '../../../domain/places/municipalities.ts'
import { parseUf, STATES } from '../../../domain/places/states.ts'
import { fold } from '../../../domain/text.ts'
import { invalid } from '../../platform/http/errors.ts'
import type { Routes } from '../../store/calls/routes.ts'

export const placeRoutes = {
  'places.states': async () => STATES,

  async 'places.municipalities'({ query }) {
    const uf = query.state_uf === undefined ? undefined : parseUf(query.state_uf)
    if (uf && !uf.ok) throw invalid({ state_uf: [uf.message] })
    const places = uf ? municipalitiesOf(uf.value) : STATES.flatMap((state) => municipalitiesOf(state.uf))
    const key = fold(query.search)
    return key === '' ? places : places.filter(({ name }) => fold(name).includes(key))
  },
} satisfies Routes
