/* A duplex assay with fictitious cut-offs, a released plate and one that waits for its review; and a planned gel. */
import { assayRulesSchema } from '../../../domain/runs/assay.ts'
import { layOut, withControls } from '../../../domain/runs/fill.ts'
import type { WellResult } from '../../../domain/runs/instrument.ts'
import { CONTROL_CODES, holdsSubject } from '../../../domain/runs/layout.ts'
import type { DatabaseLocation } from '../../platform/db/store.ts'
import { withReceived } from '../../platform/files/stored-content.ts'
import { createAssay } from '../../specimens/runs/assays.ts'
import { loadFile } from '../../specimens/runs/load.ts'
import { savePlan } from '../../specimens/runs/plan.ts'
import { requireOpenRun } from '../../specimens/runs/read.ts'
import { release } from '../../specimens/runs/release.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { liveSamples } from '../../store/visibility/find.ts'
import { laboratoryFor } from './studies.ts'

const CUT_OFFS = { category: 'Vírus', gene: 'RdRp', positive_ct: 36, doubtful_ct: 39 }
const TARGETS = [
  { name: 'Alfa', dye: 'FAM', pathogen: 'Alphacoronavirus', ...CUT_OFFS },
  { name: 'Beta', dye: 'VIC', pathogen: 'Betacoronavirus', ...CUT_OFFS },
  { name: 'CI', dye: 'CY5', internal_control: true, positive_ct: 33 },
]

/** The three targets' Cts. */
type Shown = readonly (number | null)[]
const NEGATIVE: Shown = [null, null, 26.4]
const CONTROLS: Record<string, Shown> = { positive: [24.1, 25.3, 26], negative: [null, null, null] }
/** By the well's place in the filling. In duplicate: a positive, a doubtful Ct, a failed internal control, a disagreement. */
const FINDINGS: Record<number, Shown> = {
  2: [27.8, null, 26.9],
  3: [28.1, null, 27.2],
  8: [null, 37.6, 26.1],
  9: [null, 38.2, 26.3],
  14: [null, null, null],
  15: [null, null, 36.8],
  21: [34.9, null, 25.8],
}

/** As a CFX would export it. */
function asCsv(results: readonly WellResult[]): Buffer {
  const lines = results.map(({ well, dye, target, sample, cq }) =>
    [well, dye, target, sample, cq ?? 'NaN'].join(),
  )
  return Buffer.from(['Well,Fluor,Target,Sample,Cq', ...lines, ''].join('\r\n'))
}

export async function seedRuns(system: Writer, actor: Actor, location: DatabaseLocation): Promise<void> {
  const step = (): Writer => ({ ...system, changeSet: { kind: 'edit' } })
  const { laboratorio, state_province, municipality } = laboratoryFor('Vírus')
  const assay = await createAssay(
    step(),
    actor,
    assayRulesSchema.parse({
      name: 'Coronavírus duplex (limites fictícios)',
      measure: 'ct',
      targets: TARGETS,
      test: {
        diagnostic_technique: 'Molecular (PCR)',
        preparations: 'Congelado -80°C',
        institution_name_input: laboratorio,
        storage_location: 'Sala de PCR',
        state_province,
        municipality,
      },
    }),
  )
  const tubes = await liveSamples(system.db)
    .innerJoin('aliquots', 'aliquots.sample_id', 'samples.id')
    .select(['aliquots.uuid', 'tube_id'])
    .where((eb) => eb.and({ owner_id: actor.id, rack: 'MOR', material_entity: 1 }))
    .where('material_sample', 'like', 'swab%')
    .orderBy('aliquots.id')
    .limit(30)
    .execute()
  const codes = new Map(tubes.map(({ uuid, tube_id }) => [uuid, tube_id]))

  async function readPlate(name: string, chosen: typeof tubes): Promise<string> {
    const subjects = chosen.map(({ uuid }) => ({ kind: 'tube' as const, uuid }))
    const { wells } = layOut([], subjects, { format: '96', order: 'row', replicates: 2, start: '' })
    const plan = { name, assay: assay.uuid, format: '96' as const, amount: null, notes: 'Exemplo fictício.' }
    const all = withControls(wells, '96', assay)
    const { uuid } = await savePlan(step(), actor, { ...plan, wells: all })
    const results = all.flatMap((each, at) =>
      TARGETS.map(({ name: target, dye }, index): WellResult => {
        const sample = holdsSubject(each) ? (codes.get(each.uuid) ?? null) : CONTROL_CODES[each.kind]
        const cq = (CONTROLS[each.kind] ?? FINDINGS[at] ?? NEGATIVE)[index] ?? null
        return { well: each.well, target, dye, sample, cq, omitted: false, doubted: false, task: null }
      }),
    )
    await withReceived(location, [asCsv(results)], (received) =>
      loadFile(step(), actor, { run: uuid }, { name: `${name}.csv`, received, location, results }),
    )
    return uuid
  }

  const first = await readPlate('Placa 1 (fictícia)', tubes.slice(0, 6))
  await release(step(), actor, await requireOpenRun(system.db, actor, first))
  await readPlate('Placa 2 (fictícia)', tubes.slice(6))

  const gel = await createAssay(step(), actor, {
    ...assay,
    name: 'Coronavírus, PCR convencional (fictício)',
    measure: 'visual',
    targets: assay.targets.slice(0, 1).map((target) => ({ ...target, name: 'Banda' })),
  })
  const subjects = tubes.slice(0, 6).map(({ uuid }) => ({ kind: 'tube' as const, uuid }))
  const filling = { format: 'list', order: 'row', replicates: 1, start: '' } as const
  const { wells } = layOut(withControls([], 'list', gel), subjects, filling)
  await savePlan(step(), actor, {
    name: 'Gel 1 (fictício)',
    assay: gel.uuid,
    format: 'list',
    wells,
    amount: null,
    notes: null,
  })
}
