import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { sweep } from '../../../electron/server/platform/jobs/runner.ts'
import { IMPORT_JOBS } from '../../../electron/server/exchange/imports/jobs.ts'
import {
  batchesOf,
  counted,
  diagnosis,
  editByHand,
  host,
  imported,
  IMPORTS,
  previewed,
  sample,
  stage,
  tableOf,
} from '../../support/imports.ts'
import { seedRecord } from '../../support/records.ts'
import { startTestServer } from '../../support/server.ts'

let server, owner

beforeAll(async () => {
  server = await startTestServer()
  owner = await server.signIn()
})
afterAll(() => server.close())

const hostNamed = async (id) => (await tableOf(server, 'hosts', { other_catalog_numbers: id }))[0]
const stagedRows = (id, table = 'import_batches') =>
  server.ctx.db.live.read.selectFrom(table).select('number').where('job_id', '=', id).execute()

describe('conflicts', () => {
  test('over a species, a capture date or a result are held back, with what is under them, until decided', async () => {
    await imported(owner, {
      host: [host('K1'), host('K2'), host('K3')],
      sample: [sample('K3', 'K3-A')],
      diagnosis: [diagnosis('K3-A')],
    })
    const job = await previewed(owner, {
      host: [
        host('K1', { scientific_name: 'Didelphis albiventris' }),
        host('K2', { event_date: '2024-03-06', notes: 'Nova' }),
      ],
      sample: [sample('K1', 'K1-A'), sample('K2', 'K2-A')],
      diagnosis: [diagnosis('K3-A', { sample_attribute: 'positivo' })],
    })
    expect(job.counts).toEqual({ conflict: 3, skipped: 2 })
    const [species, date] = await job.rows('conflict')
    expect(date.changes).toMatchObject([
      { before: '05/03/2024', after: '06/03/2024', conflict: 'protected' },
      { after: 'Nova', conflict: null },
    ])
    expect(await job.errors()).toEqual(['Amostras!A2 parent-in-conflict', 'Amostras!A3 parent-in-conflict'])

    const { preview } = await job.preview({ accept: [species.key], keep: [date.key] })
    expect(counted(preview.total)).toEqual({ updated: 2, created: 2, conflict: 1 })
    expect((await job.rows('conflicts')).map(({ decision }) => decision)).toEqual(['accept', 'keep', null])
    await job.commit({ only_valid: false })
    expect(await hostNamed('K1')).toMatchObject({
      scientific_name: 'Didelphis albiventris',
      family: 'Didelphidae',
      original_scientific_name: 'Desmodus rotundus',
    })
    expect(await hostNamed('K2')).toMatchObject({ event_date: '2024-03-05', notes: 'Nova' })
    expect(await tableOf(server, 'diagnoses')).toMatchObject([{ sample_attribute: 'negativo' }])
  })

  test('arise over values corrected by hand, even those by which the file knows the row', async () => {
    const file = {
      host: [
        host('M1', { measurement_value_weight: 300 }),
        host('M2'),
        host('M3', { extras: { cor: 'parda' } }),
      ],
      sample: [sample('M1', null, { event_date: '2024-03-05' })],
    }
    await imported(owner, file)
    const [first, second, third] = await Promise.all(['M1', 'M2', 'M3'].map(hostNamed))
    const [{ id }] = await tableOf(server, 'samples', { host_id: first.id })
    await editByHand(server, owner, 'host', first.id, { measurement_value_weight: 30 })
    await editByHand(server, owner, 'host', second.id, { other_catalog_numbers: 'M22' })
    await editByHand(server, owner, 'host', third.id, { extras: { cor: 'cinza' } })
    await editByHand(server, owner, 'sample', id, { event_date: '2024-03-07' })

    const job = await previewed(owner, file)
    expect(job.counts).toEqual({ conflict: 4 })
    expect((await job.rows('conflict')).map(({ changes }) => changes[0].conflict)).toEqual(
      Array(4).fill('corrected'),
    )
    expect((await previewed(owner, file, { keep: 'all' })).counts).toEqual({ unchanged: 4 })
    const untouched = {
      host: [
        host('M1', { notes: 'x' }),
        host('M2', { event_date: '2023' }),
        host('M3', { extras: { dente: '1' } }),
      ],
    }
    expect((await previewed(owner, untouched)).counts).toEqual({ updated: 2, created: 1 })
  })
})

describe('a commit', () => {
  test('needs the choice of valid rows while there are errors, and a fixed batch is staged again', async () => {
    const job = await previewed(owner, { host: [host('F1'), host('F2', { state_province: 'XX' })] })
    const { digest } = (await job.status()).preview
    expect((await owner.post(`${job.path}commit/`, { digest })).body.code).toBe('has_errors')

    await owner.put(`${job.path}batches/0/`, batchesOf({ host: [host('F1'), host('F2')] })[0])
    expect((await owner.post(`${job.path}commit/`, { digest, only_valid: true })).status).toBe(409)
    await job.preview()
    expect((await owner.post(`${job.path}commit/`, { digest })).body.code).toBe('stale_preview')

    const left_out = { sample: { refused: 2, skipped: 1 } }
    await Promise.all([job.startCommit({ left_out }), job.startCommit({ left_out })])
    await job.commit()
    const { results } = (await owner.get(IMPORTS)).body
    expect(results.filter(({ id }) => id === job.id)).toMatchObject([
      {
        file_name: 'planilha.xlsx',
        user_name: owner.user.name,
        can_undo: true,
        counts: { total: { created: 2, refused: 2, skipped: 1 } },
      },
    ])
    await expect.poll(() => stagedRows(job.id)).toEqual([])
    expect((await owner.put(`${job.path}batches/0/`, batchesOf({ host: [host('F3')] })[0])).status).toBe(409)
  })

  test('goes ahead after unrelated saves, and writes nothing when the result would differ', async () => {
    const unrelated = await previewed(owner, { host: [host('G1')] })
    await seedRecord(server, owner)
    expect((await unrelated.commit()).state).toBe('completed')

    const job = await previewed(owner, { host: [host('G1', { notes: 'Do arquivo' }), host('G2')] })
    await editByHand(server, owner, 'host', (await hostNamed('G1')).id, { notes: 'À mão' })
    const { state, error, preview } = await job.commit()
    expect([state, error.code, counted(preview.total)]).toEqual([
      'previewed',
      'data_changed',
      { created: 1, conflict: 1 },
    ])
    expect(await hostNamed('G2')).toBeUndefined()
    expect((await job.commit()).state).toBe('completed')
    expect((await hostNamed('G1')).notes).toBe('À mão')
  })
})

describe('staging', () => {
  test('refuses a malformed batch, and a preview of an upload cut short', async () => {
    const job = await stage(owner, { host: [host('P1')] })
    const [batch] = batchesOf({ host: [host('P2')] })
    const put = async (changes) => (await owner.put(`${job.path}batches/2/`, { ...batch, ...changes })).status
    expect(await put({ fields: batch.fields.with(0, 'owner_id') })).toBe(400)
    expect(await put({ rows: [[1, 2, null]] })).toBe(400)
    for (const rows of [undefined, null, 'abc', { length: 0 }, [null], Array(5001).fill(batch.rows[0])])
      expect(await put({ rows })).toBe(400)
    expect(await put({})).toBe(204)
    expect((await owner.post(`${job.path}preview/`, { batches: 3 })).body.code).toBe('missing_batches')
    expect(counted((await job.preview()).preview.total)).toEqual({ created: 1 })
  })

  test('is discarded on cancel, and after a day', async () => {
    const cancelled = await previewed(owner, { host: [host('Q1')] })
    expect((await cancelled.start('cancel')).state).toBe('cancelled')
    expect([await stagedRows(cancelled.id), await stagedRows(cancelled.id, 'import_steps')]).toEqual([[], []])

    const [left, recent] = [
      await stage(owner, { host: [host('Q2')] }),
      await stage(owner, { host: [host('Q3')] }),
    ]
    const [job] = await server.ctx.db.live.read
      .selectFrom('jobs')
      .selectAll()
      .where('id', '=', left.id)
      .execute()
    const expires_at = new Date(Date.parse(job.expires_at) - 25 * 3_600_000).toISOString()
    await server.ctx.db.live.write(({ db }) =>
      db.updateTable('jobs').set({ expires_at }).where('id', '=', left.id).execute(),
    )
    await sweep(server.ctx.db, IMPORT_JOBS)
    expect([await stagedRows(left.id), await stagedRows(recent.id)]).toEqual([[], [{ number: 0 }]])
    expect((await owner.get(left.path)).status).toBe(404)
  })
})
