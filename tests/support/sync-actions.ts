/* What people do in the sync simulation. Each goes through the real routes, and may be refused like any request. */
import { CONFLICTS, LOAN, newCatch, save } from './field.ts'
import { ALIQUOT, DIAGNOSIS, SAMPLE } from './records.ts'

/** So few that two sites often choose the same. */
const POSITIONS = ['A1', 'A2', 'A3', 'A4', 'A5', 'B1', 'B2', 'B3']
const LAB_IDS = 12

const place = ({ pick }) => ({ freezer: 'F1', box: pick(['1', '2']), box_position: pick(POSITIONS) })
const act = ({ person, pick, rows }, body) =>
  person.post(`/api/ext/storage/tubes/${pick(rows.aliquots)?.id}/`, body)

function edit(entity, table, values) {
  return (turn) => {
    const row = turn.pick(turn.rows[table])
    return (
      row &&
      turn.person.post('/api/ext/changes/', {
        changes: [{ entity, uuid: row.uuid, values: values(turn) }],
        reason: 'Correção',
      })
    )
  }
}

function add(entity, table, values) {
  return (turn) => {
    const parent = turn.pick(turn.rows[table])
    return (
      parent &&
      save(turn.person, {
        entity,
        uuid: turn.uuid(),
        values: { notes: turn.mark(), ...values(turn, parent) },
      })
    )
  }
}

/** Each with its weight. `mark()` gives a text that nothing else has, by which the change is looked for at the end. */
export const ACTIONS: Record<string, [number, (turn) => unknown]> = {
  catch: [
    5,
    (turn) => {
      const { person, pick, below, mark, uuid } = turn
      const host = {
        other_catalog_numbers: `M-${below(LAB_IDS)}`,
        project: pick(['Norte', 'Norte', 'Sul']),
        notes: mark(),
      }
      const sample = { notes: mark(), mesmo_captura: true }
      return save(
        person,
        ...newCatch({ host, sample, tube: { notes: mark(), ...(below(2) ? place(turn) : {}) } }, uuid)
          .changes,
      )
    },
  ],
  hostNotes: [5, edit('host', 'hosts', ({ mark }) => ({ notes: mark() }))],
  hostPlace: [3, edit('host', 'hosts', ({ mark, below }) => ({ place_name: below(4) ? mark() : null }))],
  hostPoint: [
    1,
    edit('host', 'hosts', ({ pick, below }) =>
      pick([{ decimal_latitude: -22 - below(9) / 10 }, { decimal_longitude: -47 - below(9) / 10 }]),
    ),
  ],
  hostDate: [1, edit('host', 'hosts', ({ below }) => ({ event_date: `2024-03-0${1 + below(5)}` }))],
  labId: [2, edit('host', 'hosts', ({ below }) => ({ other_catalog_numbers: `M-${below(LAB_IDS)}` }))],
  project: [1, edit('host', 'hosts', ({ pick }) => ({ project: pick(['Norte', 'Sul']) }))],
  sampleNotes: [2, edit('sample', 'samples', ({ mark }) => ({ notes: mark() }))],
  tubeNotes: [2, edit('aliquot', 'aliquots', ({ mark }) => ({ notes: mark() }))],
  move: [4, edit('aliquot', 'aliquots', place)],
  renumber: [1, edit('aliquot', 'aliquots', ({ below }) => ({ material_entity: 1 + below(4) }))],
  result: [
    1,
    edit('diagnosis', 'diagnoses', ({ mark, pick }) => ({
      notes: mark(),
      sample_attribute: pick(['positivo', 'negativo']),
    })),
  ],
  addSample: [2, add('sample', 'hosts', (_, host) => ({ ...SAMPLE, host: host.uuid }))],
  addTube: [
    2,
    add('aliquot', 'samples', ({ below }, sample) => ({
      ...ALIQUOT,
      material_entity: 1 + below(4),
      sample: sample.uuid,
    })),
  ],
  addTest: [
    2,
    add('diagnosis', 'aliquots', ({ pick }, tube) => ({
      ...DIAGNOSIS,
      patogeno_scientific_name: pick(['Raiva', 'Vírus fictício']),
      aliquot: tube.uuid,
    })),
  ],
  withdraw: [
    5,
    (turn) => act(turn, { action: 'withdraw', amount: `${turn.pick([20, 50, 60])} μL`, notes: turn.mark() }),
  ],
  correct: [
    1,
    (turn) => act(turn, { action: 'correct', amount: `${turn.pick([30, 90])} μL`, notes: turn.mark() }),
  ],
  useUp: [1, (turn) => act(turn, { action: 'use-up', notes: turn.mark() })],
  derive: [1, (turn) => act(turn, { action: 'derive', amount: '20 μL', derivative: 'rna' })],
  // Only the lab may.
  send: [2, (turn) => act(turn, { action: 'send', ...LOAN })],
  place: [2, (turn) => act(turn, { action: 'place', ...place(turn) })],
  removeTube: [2, ({ person, pick, rows }) => person.delete(`/api/aliquotas/${pick(rows.aliquots)?.id}/`)],
  removeTest: [
    1,
    ({ person, pick, rows }) => person.delete(`/api/diagnostics/diagnosticos/${pick(rows.diagnoses)?.id}/`),
  ],
  binSample: [1, ({ person, pick, rows }) => person.delete(`/api/registros/${pick(rows.samples)?.id}/`)],
  binHost: [1, ({ person, pick, rows }) => person.delete(`/api/hospedeiros/${pick(rows.hosts)?.id}/`)],
  unbin: [
    2,
    ({ person, pick, rows }) =>
      person.post(`/api/ext/records/${pick(rows.samples.filter((row) => row.deleted_at))?.id}/restore/`),
  ],
  merge: [
    2,
    ({ person, pick, rows }) =>
      person.post('/api/ext/corrections/merge/', {
        kept: pick(rows.hosts)?.uuid,
        merged: pick(rows.hosts)?.uuid,
      }),
  ],
  moveSample: [
    1,
    ({ person, pick, rows }) =>
      person.post('/api/ext/corrections/move/', {
        sample_id: pick(rows.samples)?.id,
        host: pick(rows.hosts)?.uuid,
      }),
  ],
  undo: [
    3,
    async ({ person, pick }) => {
      const set = pick((await person.get('/api/ext/changes/?page_size=3')).body.results)
      return set && person.post(`/api/ext/changes/${set.id}/undo/`)
    },
  ],
  settle: [
    4,
    async ({ person, pick, decided }) => {
      const conflict = pick((await person.get(CONFLICTS)).body.results)
      if (!conflict) return undefined
      const keep = pick(['lab', 'field'])
      const reply = await person.post(`${CONFLICTS}${conflict.uuid}/`, { keep, version: conflict.version })
      if (reply.status < 300) await decided(conflict, keep)
      return reply
    },
  ],
}
