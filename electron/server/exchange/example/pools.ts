import { today } from '../../../domain/parse/date.ts'
import { insertPools } from '../../specimens/pools/make.ts'
import { recordPoolResults } from '../../specimens/pools/results.ts'
import type { Writer } from '../../store/changes/writer.ts'
import type { Actor } from '../../store/visibility/actor.ts'
import { liveSamples } from '../../store/visibility/find.ts'
import { laboratoryFor } from './studies.ts'

const RESULTS = ['negativo', 'negativo', 'positivo']
const SIZE = 5

/** Three fictitious pools of bats' swabs: two negative, and a positive one whose bats wait for their retest. */
export async function seedPools(writer: Writer, owner: Actor): Promise<void> {
  const tubes = await liveSamples(writer.db)
    .innerJoin('aliquots', 'aliquots.sample_id', 'samples.id')
    .innerJoin('diagnoses', 'diagnoses.aliquot_id', 'aliquots.id')
    .select([
      'aliquots.uuid',
      'individual_mark',
      'scientific_name',
      'hosts.state_province',
      'samples.event_date',
    ])
    .where('owner_id', '=', owner.id)
    .where('material_sample', '=', 'swab_oral')
    .where('individual_mark', 'is not', null)
    .orderBy('aliquots.id')
    .execute()
  // A pool of one species, state and year can be estimated in the tables by those.
  const alike = Map.groupBy(
    new Map(tubes.map((tube) => [tube.individual_mark, tube])).values(),
    (tube) => `${tube.scientific_name} ${tube.state_province} ${tube.event_date?.slice(0, 4)}`,
  )
  const largest = [...alike.values()].sort((a, b) => b.length - a.length).slice(0, RESULTS.length)
  const pools = await insertPools(
    writer,
    largest.reverse().map((group) => group.slice(0, SIZE).map(({ uuid }) => uuid)),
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
