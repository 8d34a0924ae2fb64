import fc from 'fast-check'
import { expect, test } from 'vitest'
import { tableOf } from '../support/imports.ts'
import { seedRecord } from '../support/records.ts'
import { startTestServer } from '../support/server.ts'

const INITIAL = [500, 300, 100, null]
const POSITIONS = ['A1', 'A2', 'A3', 'B1', 'B2', 'B3']

const amount = fc.constantFrom('50 µL', '100 µL', '0,2 mL', '300 µL', '33,3 µL')
const position = fc.constantFrom(...POSITIONS)
const action = fc.oneof(
  { weight: 4, arbitrary: fc.record({ action: fc.constant('withdraw'), amount }) },
  { weight: 2, arbitrary: fc.record({ action: fc.constant('place'), box_position: position }) },
  { weight: 2, arbitrary: fc.record({ action: fc.constant('derive'), amount, box_position: position }) },
  fc.record({ action: fc.constant('correct'), amount }),
  fc.record({ action: fc.constant('send'), sent_amount: amount, whole: fc.boolean() }),
  {
    weight: 3,
    arbitrary: fc.record({ action: fc.constantFrom('thaw', 'take-out', 'use-up', 'reinstate', 'return') }),
  },
)
const step = fc.oneof(
  {
    weight: 2,
    arbitrary: fc.record({ action, tubes: fc.array(fc.nat(20), { minLength: 1, maxLength: 2 }) }),
  },
  fc.record({ undo: fc.nat(4) }),
)
/** The steps of one round are sent at once. */
const rounds = fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 20, maxLength: 20 })

const thousandths = (value) => Math.round(value * 1000)
const sum = (rows, name) => rows.reduce((total, row) => total + thousandths(row[name] ?? 0), 0)

function checkTube(tube, events) {
  const reversed = new Set(events.map(({ reverses }) => reverses))
  const standing = events.filter(({ kind, uuid }) => kind !== 'undo' && !reversed.has(uuid))
  expect(tube.thaw_count * 1000).toBe(sum(standing, 'thaws'))
  if (tube.tube_status === 'esgotado' || tube.tube_status === 'enviado') expect(tube.box_position).toBeNull()
  if (tube.sample_size_value_volume === null) expect(tube.remaining_ul).toBeNull()
  else {
    const left = thousandths(tube.sample_size_value_volume) + sum(standing, 'change_ul')
    expect(thousandths(tube.remaining_ul)).toBe(left)
    expect(sum(events, 'change_ul')).toBe(sum(standing, 'change_ul'))
    expect(left).toBeGreaterThanOrEqual(0)
    if (left === 0) expect(tube.box_position).toBeNull()
  }
  return standing.flatMap(({ derived_tube }) => derived_tube ?? [])
}

test('through random events, undos and races, amounts add up and one position holds one tube', async () => {
  const server = await startTestServer()
  const owner = await server.signIn()
  const outcomes = new Set()
  let runs = 0

  async function run(plan) {
    const box = { freezer: 'Ultra', box: `Caixa ${++runs}` }
    await owner.post('/api/ext/storage/boxes/', { ...box, rows: 2, columns: 3 })
    const samples = new Set()
    for (const [index, value] of INITIAL.entries()) {
      const aliquot = {
        ...box,
        box_position: POSITIONS[index],
        sample_size_value_volume: value,
        sample_size_unit_volume: 'μL',
      }
      samples.add((await seedRecord(server, owner, { aliquot, diagnosis: null })).sample.id)
    }
    const read = async (table) =>
      (await tableOf(server, table)).filter(({ sample_id }) => samples.has(sample_id))
    const sets = []
    let [tubes, events] = [await read('aliquots'), []]

    async function send({ action, tubes: picks, undo }) {
      if (!action && sets.length === 0) return
      const { status, body } = action
        ? await owner.post('/api/ext/storage/actions/', {
            ...box,
            derivative: 'rna',
            derived_amount: '60 µL',
            place: action.action === 'derive' ? { ...box, box_position: action.box_position } : null,
            sent_to: 'Laboratório Fictício',
            sent_date: '2024-04-05',
            return_due_date: '',
            returned_date: '2024-04-06',
            ...action,
            tubes: [...new Set(picks.map((pick) => tubes[pick % tubes.length].id))].map((id) => ({ id })),
          })
        : await owner.post(`/api/ext/changes/${sets.at(-1 - (undo % sets.length))}/undo/`)
      expect(status, JSON.stringify(body)).toBeLessThan(500)
      outcomes.add(status === 200 ? (action?.action ?? 'undo') : body.code)
      if (status === 200 && body.id) sets.push(body.id)
    }

    for (const round of plan) {
      await Promise.all(round.map(send))
      const before = events
      tubes = await read('aliquots')
      events = await read('tube_events')
      const present = new Set(tubes.map(({ id }) => id))
      expect(events).toEqual(
        expect.arrayContaining(before.filter(({ aliquot_id }) => present.has(aliquot_id))),
      )
      const made = tubes.flatMap((tube) =>
        checkTube(
          tube,
          events.filter(({ aliquot_id }) => aliquot_id === tube.id),
        ),
      )
      expect(made.sort()).toEqual(
        tubes
          .filter(({ derived_from }) => derived_from)
          .map(({ tube_id }) => tube_id)
          .sort(),
      )
      const taken = tubes.flatMap(({ box_position }) => box_position ?? [])
      expect(new Set(taken).size).toBe(taken.length)
    }
  }

  const numRuns = Number(process.env.PROPERTY_RUNS ?? 10)
  await fc.assert(fc.asyncProperty(rounds, run), { seed: 16, numRuns, endOnFailure: true })
  expect([...outcomes]).toEqual(
    expect.arrayContaining([
      'withdraw',
      'derive',
      'correct',
      'place',
      'use-up',
      'send',
      'return',
      'undo',
      'overdraft',
    ]),
  )
  await server.close()
})
