import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { STARTER_PATHOGENS } from '../../electron/domain/pathogens/starter-pathogens.ts'
import { STARTER_TAXA } from '../../electron/domain/taxonomy/starter-taxa.ts'
import { seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

let server, member

beforeAll(async () => {
  server = await startTestServer()
  member = await server.signIn()
})
afterAll(() => server.close())

const names = ({ body }) => body.results.map(({ scientific_name }) => scientific_name)

describe('locations', () => {
  it('lists the UFs, and the municipalities of one or of all', async () => {
    const states = await server.visitor.get('/api/locations/states/')
    expect(states.body).toHaveLength(27)
    expect(states.body[0]).toMatchObject({ uf: 'AC', name: 'Acre' })
    expect((await server.visitor.get('/api/locations/municipalities/?state_uf=sp')).body).toHaveLength(645)
    expect((await server.visitor.get('/api/locations/municipalities/')).body).toHaveLength(5571)
    expect(
      (await server.visitor.get('/api/locations/municipalities/?state_uf=SP&search=mairipora')).body,
    ).toEqual([{ name: 'Mairiporã', code: '3528502', uf: 'SP' }])
  })

  it('refuses what is not a UF', async () => {
    expect(await server.visitor.get('/api/locations/municipalities/?state_uf=XX')).toMatchObject({
      status: 400,
      body: { state_uf: [expect.stringContaining('não é uma UF')] },
    })
  })
})

describe('species', () => {
  const search = (query) => member.get(`/api/hospedeiros-taxonomia/search/?${query}`)

  it('finds one with its classification', async () => {
    expect((await search('q=desmodus')).body.results).toMatchObject([
      {
        id: expect.any(Number),
        scientific_name: 'Desmodus rotundus',
        vernacular_name: 'morcego-vampiro-comum',
        classe: 'Mammalia',
        order: 'Chiroptera',
        family: 'Phyllostomidae',
        genus: 'Desmodus',
      },
    ])
  })

  it('finds by common name without accents, and by former name', async () => {
    expect(names(await search('q=ONCA%20PINTADA'))).toEqual(['Panthera onca'])
    expect((await search('q=bolomys')).body.results).toMatchObject([
      { scientific_name: 'Necromys lasiurus', matched_name: 'Bolomys lasiurus' },
    ])
  })

  it('gives ten results or the limit, and none for one letter', async () => {
    expect(names(await search('q=morcego'))).toHaveLength(10)
    expect(names(await search('q=morcego&limit=3'))).toHaveLength(3)
    expect(names(await search('q=m'))).toEqual([])
    expect((await search('q=morcego&limit=muitos')).status).toBe(400)
  })

  it('suggests for a near miss', async () => {
    expect((await member.get('/api/ext/taxonomy/match/?name=Desmodus%20rotundos')).body).toMatchObject({
      status: 'unlisted',
      suggestions: ['Desmodus rotundus'],
      classification: { order: 'Chiroptera' },
    })
  })

  it('is for members', async () => {
    expect((await server.visitor.get('/api/hospedeiros-taxonomia/search/?q=rato')).status).toBe(401)
  })
})

describe('starter lists', () => {
  it('are seeded whole and once, however many servers start on the database', async () => {
    const second = await startTestServer({ database: server.database })
    await second.close()
    const { body } = await member.get('/api/ext/taxonomy/names/')
    expect(body.taxa).toHaveLength(STARTER_TAXA.length)
    expect(body.taxa).toEqual(expect.arrayContaining([...STARTER_TAXA]))
    expect(body.pathogens).toEqual(expect.arrayContaining([...STARTER_PATHOGENS]))
  })

  it('give a pathogen the same UUID on every installation', async () => {
    const other = await startTestServer()
    const uuids = ({ ctx }) =>
      ctx.db.read.selectFrom('pathogens').select('uuid').orderBy('id').limit(5).execute()
    expect(await uuids(other)).toEqual(await uuids(server))
    await other.close()
  })
})

describe('pathogens', () => {
  const get = (rest) => member.get(`/api/diagnostics/patogenos/${rest}`)

  it('are searched within a category, by any name', async () => {
    expect((await get('search/?category=V%C3%ADrus&search=raiva&limit=10')).body.results).toMatchObject([
      { id: expect.any(Number), scientific_name: 'Lyssavirus rabies', type: 'Vírus' },
    ])
    expect(names(await get('search/?category=virus&search=yellow%20fever'))).toEqual([
      'Orthoflavivirus flavi',
    ])
    expect(names(await get('search/?category=Fungo&search=raiva'))).toEqual([])
    expect((await get('search/?category=Planta&search=raiva')).status).toBe(400)
  })

  it('are listed with a limit and a query', async () => {
    expect((await get('?limit=2&q=leishmania')).body).toMatchObject({ count: 4, results: { length: 2 } })
  })

  it('are verified by name, and one first named in a diagnosis is known from then on', async () => {
    expect((await get('verify/?scientific_name=trypanosoma%20cruzi')).body).toMatchObject({
      exists: true,
      patogeno: { type: 'Parasita' },
    })
    expect((await get('verify/')).status).toBe(400)
    expect((await get('verify/?scientific_name=Lyssavirus%20lagos')).body).toMatchObject({
      exists: false,
      patogeno: null,
    })
    await seedRecord(server, member, { diagnosis: { patogeno_scientific_name: 'Lyssavirus lagos' } })
    expect((await get('verify/?scientific_name=Lyssavirus%20lagos')).body.exists).toBe(true)
  })
})
