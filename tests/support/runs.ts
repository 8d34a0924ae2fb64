import { asUpload } from './imports.ts'

export const RUNS = '/api/ext/runs/'
export const ASSAYS = '/api/ext/assays/'

const CUT_OFFS = { category: 'Vírus', positive_ct: 36, doubtful_ct: 39 }

/** Its cut-offs are made up. */
export const DUPLEX = {
  measure: 'ct',
  targets: [
    { name: 'Alfa', dye: 'FAM', pathogen: 'Alphacoronavirus', gene: 'RdRp', ...CUT_OFFS },
    { name: 'Beta', dye: 'VIC', pathogen: 'Betacoronavirus', gene: 'E', ...CUT_OFFS },
    { name: 'CI', dye: 'CY5', internal_control: true, positive_ct: 33 },
  ],
  test: {
    diagnostic_technique: 'Molecular (PCR)',
    preparations: 'Congelado',
    institution_name_input: 'Laboratório Fictício',
    storage_location: 'Sala de PCR',
    state_province: 'SP',
    municipality: 'Campinas',
  },
}

export const CONTROLS = [
  { well: 'H11', kind: 'negative' },
  { well: 'H12', kind: 'positive' },
]
export const GOOD_CONTROLS = { H11: ['CN', null, null, null], H12: ['CP', 24, 25, 26] }

let made = 0

export async function saveAssay(client, changes = {}) {
  const reply = await client.post(ASSAYS, { ...DUPLEX, name: `Duplex ${++made}`, ...changes })
  if (reply.status !== 201) throw new Error(JSON.stringify(reply.body))
  return reply.body
}

/** A synthetic QuantStudio export, from `{ A1: [name, ...each target's Ct] }`. No two have the same bytes. */
export function instrumentFile(wells, targets = ['Alfa', 'Beta', 'CI']) {
  const rows = Object.entries(wells).flatMap(([well, [name, ...cts]]) =>
    targets.flatMap((target, at) =>
      cts[at] === undefined ? [] : [well, name, target, cts[at] ?? 'Undetermined'].join('\t'),
    ),
  )
  return [
    `* Experiment Name = ${crypto.randomUUID()}`,
    '',
    '[Results]',
    'Well Position\tSample Name\tTarget Name\tCT',
    ...rows,
    '',
  ].join('\r\n')
}

export function loadFile(client, query, content, name = 'placa.txt') {
  return client.post(`${RUNS}files/?${new URLSearchParams(query)}`, asUpload(content, name))
}

export async function readRun(client, { uuid }) {
  return (await client.get(`${RUNS}${uuid}/`)).body.run
}

/** A plate with these tubes from A1 on, and both controls. */
export async function planRun(client, tubes, changes = {}) {
  const wells = [...tubes.map(({ uuid }, at) => ({ well: `A${at + 1}`, kind: 'tube', uuid })), ...CONTROLS]
  const assay = changes.assay ?? (await saveAssay(client)).uuid
  return (await client.post(RUNS, { format: '96', wells, ...changes, assay })).body
}

/** The same plate, read with these Cts for each tube. */
export async function runWith(client, tubes, cts, changes = {}, controls = GOOD_CONTROLS) {
  const run = await planRun(client, tubes, changes)
  const wells = Object.fromEntries(cts.map((each, at) => [`A${at + 1}`, ['', ...each]]))
  const reply = await loadFile(client, { run: run.uuid }, instrumentFile({ ...wells, ...controls }))
  if (!reply.body.run) throw new Error(JSON.stringify(reply.body))
  return readRun(client, run)
}

export function actOn(client, { uuid, version }, action, body = {}) {
  return client.post(`${RUNS}${uuid}/${action}/`, { version, ...body })
}
