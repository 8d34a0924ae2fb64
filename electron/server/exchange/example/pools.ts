import { today } from '../../../domain/parse/date.ts'
import { insertPools } from '../../specimens/pools/make.ts'
import { recordPoolResults } from '../../specimens/pools/results.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { liveSamples } from '../../store/visibility/find.ts'
import { laboratoryFor } from './studies.ts'

const RESULTS = ['negativo', 'negativo', 'positivo']
const SIZE = 4

/** Three fictitious pools of bats' swabs: two negative, and a positive one whose bats wait for their retest. */
export async function seedPools(writer: Writer, owner: Actor): Promise<void> {
  const tubes = await liveSamples(writer.db)
    .innerJoin('aliquots', 'aliquots.sample_id', 'samples.id')
    .innerJoin('diagnoses', 'diagnoses.aliquot_id', 'aliquots.id')
    .select(({ fn }) => fn.min<string>('aliquots.uuid').as('uuid'))
    .where('owner_id', '=', owner.id)
    .where('material_sample', 'in', ['swab_oral', 'swab_retal'])
    .where('individual_mark', 'is not', null)
    .where('sent_date', 'is', null)
    .groupBy(['scientific_name', 'individual_mark'])
    .orderBy('scientific_name', 'desc')
    .orderBy('individual_mark')
    .limit(RESULTS.length * SIZE)
    .execute()
  const pools = await insertPools(
    writer,
    RESULTS.map((_, at) => tubes.slice(at * SIZE, (at + 1) * SIZE).map(({ uuid }) => uuid)),
    'Pool fictício.',
  )
  const { laboratorio, state_province, municipality } = laboratoryFor('Vírus')
  const test = {
    ...{ target_pathogen: 'Vírus', patogeno_scientific_name: 'Paramyxoviridae', gene: 'L' },
    ...{ diagnostic_technique: 'Molecular (PCR)', event_date: today() },
    ...{ institution_name_input: laboratorio, state_province, municipality },
  }
  await recordPoolResults(
    writer,
    owner,
    pools.map((pool_uuid, at) => ({
      pool_uuid,
      values: { ...test, sample_attribute: RESULTS[at], ct: RESULTS[at] === 'positivo' ? 29.4 : null },
    })),
  )
}
