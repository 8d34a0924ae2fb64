import { expect, it } from 'vitest'
import { listMunicipalities } from '../../electron/client/places.ts'
import { searchPathogens, verifyPathogen } from '../../electron/client/pathogens.ts'
import { listNames, matchTaxon } from '../../electron/client/taxonomy.ts'
import { scriptedApi } from '../support/scripted-api.ts'

/** A client of a base server that has only these paths. */
const baseServer = (replies) =>
  scriptedApi(({ pathname }) => (replies[pathname] ? [200, replies[pathname]] : [404]))

const PATHOGENS = '/api/diagnostics/patogenos/'
const names = (found) => found.map(({ scientific_name }) => scientific_name)

it('reads municipalities from a paged reply', async () => {
  const api = baseServer({ '/api/locations/municipalities/': { results: [{ name: 'Xapuri' }] } })
  expect(await listMunicipalities(api, 'AC')).toEqual(['Xapuri'])
})

it('searches pathogens by the search call, else the plain list, else the built-in one', async () => {
  const list = [
    { id: 1, scientific_name: 'Da lista', type: 'virus' },
    { id: 2, scientific_name: 'De outra categoria', type: 'Fungo' },
  ]
  const search = async (replies) => names(await searchPathogens(baseServer(replies), 'raiva', 'Vírus'))
  expect(
    await search({ [`${PATHOGENS}search/`]: [{ id: 3, scientific_name: 'Da busca' }], [PATHOGENS]: list }),
  ).toEqual(['Da busca'])
  expect(await search({ [PATHOGENS]: { results: list } })).toEqual(['Da lista'])
  expect(await search({})).toEqual(['Lyssavirus rabies'])
})

it('takes a bare yes or no for a pathogen', async () => {
  const verify = async (reply) =>
    verifyPathogen(baseServer({ [`${PATHOGENS}verify/`]: reply }), 'Tripanosoma cruzi')
  expect(await verify({ exists: true })).toMatchObject({ warning: null })
  expect(await verify({ exists: false })).toMatchObject({
    status: 'unlisted',
    suggestions: ['Trypanosoma cruzi'],
  })
})

it('judges a species by the search call, and a sheet by the starter lists', async () => {
  const api = baseServer({
    '/api/hospedeiros-taxonomia/search/': {
      results: [{ id: 1, scientific_name: 'Pavo cristatus', classe: 'Aves', order: '' }],
    },
  })
  expect(await matchTaxon(api, 'pavo cristatus')).toMatchObject({
    name: 'Pavo cristatus',
    warning: null,
    classification: { classe: 'Aves', order: null },
  })
  expect(names((await listNames(api)).taxa)).toContain('Desmodus rotundus')
})
