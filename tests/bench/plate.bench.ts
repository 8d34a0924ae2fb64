// Both sides start from a file's bytes and end with the tests stored, on a server that already holds the tubes.
import ExcelJS from 'exceljs'
import { wellNames } from '../../electron/domain/runs/layout.ts'
import { aliquot, host, imported, sample, tableOf, uploaded } from '../support/imports.ts'
import { actOn, DUPLEX, instrumentFile, loadFile, planRun, readRun, saveAssay } from '../support/runs.ts'
import { startTestServer } from '../support/server.ts'
import { judgeRatio } from './ratio.ts'

const TARGET = 3
const WELLS = wellNames('384')
const PATHOGENS = ['Alphacoronavirus', 'Betacoronavirus', 'Leptospira spp.', 'Trypanosoma cruzi']
const ctOf = (well, target) => ((well + target) % 17 === 0 ? 20 + (well % 15) : null)

async function timed(prepare) {
  const server = await startTestServer()
  try {
    const client = await server.signIn()
    await imported(client, {
      host: WELLS.map((id) => host(id)),
      sample: WELLS.map((id) => sample(id, `S-${id}`)),
      aliquot: WELLS.map((id) => aliquot(`S-${id}`, 1)),
    })
    const work = await prepare(client, await tableOf(server, 'aliquots'))
    const began = performance.now()
    await work()
    const seconds = (performance.now() - began) / 1000
    const { length } = await tableOf(server, 'diagnoses')
    if (length !== WELLS.length * PATHOGENS.length) throw new Error(`${length} tests were stored`)
    return seconds
  } finally {
    await server.close()
  }
}

async function releasing(client, tubes) {
  const targets = PATHOGENS.map((pathogen) => ({ ...DUPLEX.targets[0], name: pathogen, dye: null, pathogen }))
  const assay = await saveAssay(client, {
    targets,
    needs_positive_control: false,
    needs_negative_control: false,
  })
  const wells = tubes.map(({ uuid }, at) => ({ well: WELLS[at], kind: 'tube', uuid }))
  const run = await planRun(client, [], { assay: assay.uuid, format: '384', wells })
  const rows = tubes.map(({ tube_id }, at) => [
    WELLS[at],
    [tube_id, ...PATHOGENS.map((_, target) => ctOf(at, target))],
  ])
  const file = instrumentFile(Object.fromEntries(rows), PATHOGENS)
  return async () => {
    await loadFile(client, { run: run.uuid }, file)
    await actOn(client, await readRun(client, run), 'release')
  }
}

async function importing(client, tubes) {
  const workbook = new ExcelJS.Workbook()
  workbook.addWorksheet('Diagnósticos').addRows([
    [
      'ID da amostra',
      'Número da alíquota',
      'Patógeno alvo',
      'Resultado',
      'Ct',
      'Corrida',
      'Data do diagnóstico',
    ],
    ...tubes.flatMap(({ tube_id }, at) =>
      PATHOGENS.map((pathogen, target) => {
        const ct = ctOf(at, target)
        return [
          tube_id.replace(/-A1$/, ''),
          1,
          pathogen,
          ct ? 'Positivo' : 'Negativo',
          ct,
          'Placa 1',
          '05/04/2024',
        ]
      }),
    ),
  ])
  const bytes = await workbook.xlsx.writeBuffer()
  return () => uploaded(client, bytes)
}

await judgeRatio(
  'Reading and releasing 384 wells of four targets, against importing as many tests',
  TARGET,
  async () => {
    const [plate, sheet] = [await timed(releasing), await timed(importing)]
    console.log(`Read and release ${plate.toFixed(2)} s; import ${sheet.toFixed(2)} s`)
    return plate / sheet
  },
)
