import type { Api } from '../../client/api.ts'
import type { tubesChannels } from '../../../preload/channels/tubes.ts'
import { AppError } from '../../domain/app-error.ts'
import { A4 } from '../../domain/labels/layout.ts'
import { formatDate, today } from '../../domain/parse/date.ts'
import { pickListHtml } from '../../domain/tubes/pick-list.ts'
import { MAX_LISTED_TUBES, type Tube, type TubeQuery } from '../../domain/tubes/schemas.ts'
import type { Removed } from '../../domain/scan.ts'
import { printOrSave } from '../printing.ts'
import type { Handlers } from './handler.ts'

export async function listTubes(api: Api, query: TubeQuery): Promise<Tube[]> {
  const { results, count } = await api.call('tubes.list', query)
  if (count > MAX_LISTED_TUBES)
    throw new AppError(
      'TOO_MANY',
      `São mais de ${MAX_LISTED_TUBES.toLocaleString('pt-BR')} tubos. Use um filtro mais restrito.`,
    )
  return results
}

function unlessRemoved<T>({ results, removed }: { results: T[]; removed?: Removed }): T[] {
  if (!removed) return results
  const day = new Date(removed.at).toLocaleDateString('pt-BR')
  throw new AppError('REMOVED', `O tubo ${removed.code} foi removido em ${day}. Esta etiqueta não vale mais.`)
}

export function requireSome(tubes: Tube[]): Tube[] {
  if (tubes.length === 0) throw new AppError('NO_TUBES', 'Não há tubos para imprimir.')
  return tubes
}

export const tubesHandlers: Handlers<typeof tubesChannels> = {
  'tubes.saveBox': ({ from, ...layout }, { api }) =>
    from ? api.call('tubes.updateBox', layout, { query: from }) : api.call('tubes.createBox', layout),
  'tubes.list': (query, { api }) => listTubes(api, query),
  'tubes.find': (query, { api }) => api.call('tubes.find', query).then(unlessRemoved),
  'diagnoses.findTargets': (body, { api }) => api.call('diagnoses.findTargets', body).then(unlessRemoved),

  async 'tubes.printPickList'({ filter, output }, { api, files }) {
    const tubes = requireSome(await listTubes(api, { ...filter, which: 'stored' }))
    const html = pickListHtml(
      tubes,
      `Tubos: ${tubes.length.toLocaleString('pt-BR')}. Posições em ${formatDate(today())}.`,
    )
    return printOrSave(
      {
        title: 'Salvar a lista de retirada',
        name: 'lista_de_retirada',
        page: { width: A4.height, height: A4.width },
        html,
      },
      output,
      files,
    )
  },
}
