import { describe, expect, onTestFinished, test } from 'vitest'
import { fetchCheckLists } from '../../electron/client/import-lists.ts'
import { openSession } from '../../electron/client/session.ts'
import { boxKey } from '../../electron/domain/catalogue/identifiers.ts'
import { MIGRATIONS } from '../../electron/server/platform/db/migrations/index.ts'
import { tableOf, uploaded } from '../support/imports.ts'
import { seedRecord } from '../support/records.ts'
import { PASSWORD, startTestServer } from '../support/server.ts'
import { fileOf, hostRows, table } from '../support/sheets.ts'
import { boxKeys } from '../../electron/server/platform/db/migrations/0012-box-keys.ts'

const BOXES = '/api/ext/storage/boxes/'

async function start() {
  const server = await startTestServer()
  onTestFinished(() => server.close())
  const owner = await server.signIn()
  const tube = async (box, box_position) =>
    (await seedRecord(server, owner, { aliquot: { freezer: 'F1', box, box_position } })).aliquot
  const boxes = async () =>
    (await owner.get(BOXES)).body.results.map(
      ({ box, used, rows, columns }) => `${box}: ${used} in ${rows}x${columns}`,
    )
  return { server, owner, tube, boxes }
}

test('boxes 01 and 1 are one box', async () => {
  const { owner, tube, boxes } = await start()
  await tube('01', 'A1')
  const { id } = await tube('1', 'A2')
  const moved = await owner.post(`/api/ext/storage/tubes/${id}/`, {
    action: 'place',
    freezer: 'F01',
    box: '001',
    box_position: 'A1',
  })
  expect(moved.body.box_position[0]).toContain('já tem outro tubo')
  expect(await boxes()).toEqual(['01: 2 in 9x9'])
})

test("a numbered position is counted in the box's stated grid, and in no guessed one", async () => {
  const { server, owner, tube } = await start()
  await owner.post(BOXES, { freezer: 'F1', box: '01', rows: 10, columns: 10 })
  await tube('2', 'A1')
  const numbered = (box) => ({ Amostra: 'S1', Alíquota: Number(box), Freezer: 'F1', Caixa: box, Posição: 37 })
  const { data } = await fileOf('xlsx', {
    Hospedeiros: hostRows({}),
    Amostras: table({ Hospedeiro: 'H1', 'ID da amostra': 'S1', 'Tipo de amostra': 'Sangue' }),
    Alíquotas: table(numbered('1'), numbered('2')),
  })
  const { results } = await uploaded(owner, data)
  expect(results.aliquotas.errors).toEqual([expect.stringContaining('depende do tamanho da caixa')])
  expect((await tableOf(server, 'aliquots')).at(-1)).toMatchObject({ box: '1', box_position: 'D7' })

  const session = await openSession({ server: server.url, email: owner.user.email, password: PASSWORD })
  const { grids } = await fetchCheckLists(session.api, session.server.capabilities)
  expect(grids).toMatchObject([['f1\t\t1', { rows: 10, columns: 10 }]])
})

describe('boxes that were stored apart for their leading zeros', () => {
  /** Stores each box with the key that it had, and migrates. A box is its name, its positions and any stated side. */
  async function migrated(...stored) {
    const { server, owner, tube, boxes } = await start()
    for (const [index, [, positions, side]] of stored.entries()) {
      if (side) await owner.post(BOXES, { freezer: 'F1', box: `x${index}`, rows: side, columns: side })
      for (const position of positions) await tube(`x${index}`, position)
    }
    const before = await tableOf(server, 'aliquots')
    await server.ctx.db.write(async (tx) => {
      for (const [index, [box]] of stored.entries())
        for (const name of ['aliquots', 'boxes'])
          await tx.db
            .updateTable(name)
            .set({ box, box_key: `f1\t\t${box}` })
            .where('box', '=', `x${index}`)
            .execute()
      await boxKeys.main(tx)
    })
    const after = await tableOf(server, 'aliquots')
    expect(after.map(({ box_position }) => box_position)).toEqual(
      before.map(({ box_position }) => box_position),
    )
    expect(after.map(({ box_key }) => box_key)).toEqual(after.map(boxKey))
    return boxes()
  }

  test('are migrated', () => expect(MIGRATIONS).toContain(boxKeys))

  test('become one, in a grid that holds every tube', async () => {
    expect(
      await migrated(['1', ['A1'], 5], ['01', ['A2'], 6], ['001', ['H3', null]], ['02', ['A1']]),
    ).toEqual(['1: 3 in 8x6', '02: 1 in 9x9'])
  })

  test('stay apart, with every tube in its place, where both hold one position', async () => {
    expect(await migrated(['1', ['A1', 'A2']], ['01', ['A1', 'B1'], 5], ['1 (2)', ['A1']])).toEqual([
      '1: 2 in 9x9',
      '1 (2): 1 in 9x9',
      '01 (3): 2 in 5x5',
    ])
  })
})
