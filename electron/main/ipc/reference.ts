import { referenceChannels } from '../../../preload/channels/reference.ts'
import { listChecklistSources, loadChecklist, previewChecklist } from '../../client/checklists.ts'
import { listMunicipalities, listStates } from '../../client/places.ts'
import { searchPathogens, verifyPathogen } from '../../client/pathogens.ts'
import { matchTaxon, searchTaxa } from '../../client/taxonomy.ts'
import { errorMessage, hasCode } from '../../domain/app-error.ts'
import { STATES } from '../../domain/places/states.ts'
import { log } from '../log.ts'
import type { Handlers } from './handler.ts'

/** A form must stay usable when a list of places does not load: the built-in one stands in. */
function onlyLog(error: unknown): undefined {
  if (hasCode(error, 'CANCELLED')) throw error
  log.warn(`A list of places did not load: ${errorMessage(error)}`)
}

async function builtInMunicipalities(uf: string): Promise<string[]> {
  const { municipalitiesOf } = await import('../../domain/places/municipalities.ts')
  return municipalitiesOf(uf).map(({ name }) => name)
}

export const channels = referenceChannels

export const handlers: Handlers<typeof channels> = {
  'locations.states': async (_args, { api }) => (await listStates(api).catch(onlyLog)) ?? STATES,
  'locations.municipalities': async ({ uf }, { api }) =>
    (await listMunicipalities(api, uf).catch(onlyLog)) ?? builtInMunicipalities(uf),

  'taxonomy.search': ({ query }, { api }) => searchTaxa(api, query),
  'taxonomy.match': ({ name }, { api }) => matchTaxon(api, name),

  'pathogens.search': ({ query, category }, { api }) => searchPathogens(api, query, category),
  'pathogens.verify': ({ name }, { api }) => verifyPathogen(api, name),

  'checklists.sources': (_args, { api }) => listChecklistSources(api),
  'checklists.chooseFile': (_args, { files }) =>
    files.open({
      title: 'Escolher lista taxonômica',
      filters: [{ name: 'Planilhas', extensions: ['xlsx', 'xls', 'csv', 'tsv', 'txt'] }],
    }),
  'checklists.preview': ({ fileId, choice }, { api, files }) =>
    previewChecklist(api, files.pathOf(fileId), choice),
  'checklists.load': ({ fileId, choice }, { api, files, desktop }) =>
    desktop.busy.during('lista taxonômica sendo carregada', () =>
      loadChecklist(api, files.pathOf(fileId), choice),
    ),
}
