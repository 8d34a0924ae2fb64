import type { referenceChannels } from '../../../preload/channels/reference.ts'
import { checklistParts } from '../../client/checklists.ts'
import {
  fetchLaboratory,
  fetchLaboratoryOptions,
  listLaboratories,
  registerContact,
  searchLaboratories,
} from '../../client/laboratories.ts'
import { listMunicipalities, listStates } from '../../client/places.ts'
import { searchPathogens, verifyPathogen } from '../../client/pathogens.ts'
import { matchTaxon, searchTaxa } from '../../client/taxonomy.ts'
import { errorMessage, hasCode } from '../../domain/app-error.ts'
import { municipalitiesOf } from '../../domain/places/municipalities.ts'
import { STATES } from '../../domain/places/states.ts'
import { log } from '../log.ts'
import type { Handlers } from './handler.ts'

/** A form must stay usable when a list of places does not load: the built-in one stands in. */
function onlyLog(error: unknown): undefined {
  if (hasCode(error, 'CANCELLED')) throw error
  log.warn(`A list of places did not load: ${errorMessage(error)}`)
}

export const referenceHandlers: Handlers<typeof referenceChannels> = {
  'places.states': async (_args, { api }) => (await listStates(api).catch(onlyLog)) ?? STATES,
  'places.municipalities': async ({ uf }, { api }) =>
    (await listMunicipalities(api, uf).catch(onlyLog)) ?? municipalitiesOf(uf).map(({ name }) => name),

  'taxonomy.search': ({ query }, { api }) => searchTaxa(api, query),
  'taxonomy.match': ({ name }, { api }) => matchTaxon(api, name),

  'pathogens.search': ({ query, category }, { api }) => searchPathogens(api, query, category),
  'pathogens.verify': ({ name }, { api }) => verifyPathogen(api, name),

  'laboratories.find': (filter, { api }) =>
    Object.values(filter).some(Boolean) ? searchLaboratories(api, filter) : listLaboratories(api),
  'laboratories.get': ({ id }, { api }) => fetchLaboratory(api, id),
  'laboratories.options': (_args, { api }) => fetchLaboratoryOptions(api),
  'laboratories.contact': ({ id }, { api }) =>
    registerContact(api, id).catch((error: unknown) => log.warn(errorMessage(error))),
  'laboratories.save': ({ id, ...values }, { api }) =>
    id ? api.call('laboratories.update', { id, ...values }) : api.call('laboratories.create', values),

  'vocabularies.added': (_args, { api, can }) => (can('vocabularies') ? api.call('vocabularies.added') : []),

  'checklists.chooseFile': (_args, { files }) =>
    files.open({
      title: 'Escolher lista taxonômica',
      filters: [{ name: 'Planilhas', extensions: ['xlsx', 'xls', 'csv', 'tsv', 'txt'] }],
    }),
  'checklists.preview': async ({ fileId, choice }, { api, files }) =>
    api.call('checklists.preview', await checklistParts(files.pathOf(fileId), choice)),
  'checklists.load': ({ fileId, choice }, { api, files, desktop }) =>
    desktop.busy.during('lista taxonômica sendo carregada', async () =>
      api.call('checklists.load', await checklistParts(files.pathOf(fileId), choice)),
    ),
}
