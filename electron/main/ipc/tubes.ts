import type { Api } from '../../client/api.ts'
import type { tubesChannels, TubeSource } from '../../../preload/channels/tubes.ts'
import { chosenTubes, tooManyTubes } from '../../client/tube-list.ts'
import { AppError } from '../../domain/app-error.ts'
import { A4_LANDSCAPE } from '../../domain/labels/layout.ts'
import { formatDate, today } from '../../domain/parse/date.ts'
import { comparePlaces } from '../../domain/tubes/grid.ts'
import { pickListHtml } from '../../domain/tubes/pick-list.ts'
import { MAX_LISTED_TUBES, type Tube } from '../../domain/tubes/schemas.ts'
import type { Scan, Unused } from '../../domain/scan.ts'
import { printOrSave } from '../printing.ts'
import type { Handlers } from './handler.ts'

export async function listTubes(api: Api, query: TubeSource): Promise<Tube[]> {
  if ('chosen' in query) return chosenTubes(api, query.chosen, MAX_LISTED_TUBES)
  const { results, count } = await api.call('tubes.list', query)
  if (count > MAX_LISTED_TUBES) throw tooManyTubes(MAX_LISTED_TUBES)
  return results
}

async function inFreezerOrder(api: Api, source: TubeSource): Promise<Tube[]> {
  return (await listTubes(api, source)).sort(comparePlaces)
}

function explainUnused({ animal, saved }: Unused): string {
  return saved
    ? `Esta etiqueta de campo é de uma amostra que não foi registrada como coletada de ${animal}. Se ela foi, acrescente-a na página do animal e troque a etiqueta.`
    : `As etiquetas de campo ${animal} ainda não são de nenhum animal. Leia uma delas na linha do animal, na Entrada em grade, e salve. Se isso foi feito em outro computador, sincronize.`
}

function unlessRemoved<T>({ results, removed, unused }: Scan<T>): T[] {
  if (unused) throw new AppError('UNUSED_LABEL', explainUnused(unused))
  if (!removed) return results
  const day = new Date(removed.at).toLocaleDateString('pt-BR')
  throw new AppError('REMOVED', `O tubo ${removed.code} foi removido em ${day}. Esta etiqueta não vale mais.`)
}

export function requireSome<T>(tubes: T[]): T[] {
  if (tubes.length === 0) throw new AppError('NO_TUBES', 'Não há tubos para imprimir.')
  return tubes
}

export const tubesHandlers: Handlers<typeof tubesChannels> = {
  'tubes.saveBox': ({ from, ...layout }, { api }) =>
    from ? api.call('tubes.updateBox', layout, { query: from }) : api.call('tubes.createBox', layout),
  'tubes.list': (query, { api }) => listTubes(api, query),
  'tubes.pickList': (source, { api }) => inFreezerOrder(api, source),
  'tubes.find': (query, { api }) => api.call('tubes.find', query).then(unlessRemoved),
  'diagnoses.findTargets': (body, { api }) => api.call('diagnoses.findTargets', body).then(unlessRemoved),

  async 'tubes.printPickList'({ tubes: source, output }, { api, files, signal }) {
    const tubes = requireSome(await inFreezerOrder(api, source))
    const html = pickListHtml(
      tubes,
      `Tubos: ${tubes.length.toLocaleString('pt-BR')}. Posições em ${formatDate(today())}.`,
    )
    return printOrSave(
      {
        title: 'Salvar a lista de retirada',
        name: 'lista_de_retirada',
        page: A4_LANDSCAPE,
        html,
        signal,
      },
      output,
      files,
    )
  },
}
